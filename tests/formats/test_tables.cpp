#include "core/base/text.h"
#include "core/evaluation/dataset.h"
#include "core/formats/argument_counts.h"
#include "core/formats/matrix_format.h"
#include "core/formats/pair_table.h"
#include "core/formats/table_format.h"
#include "core/report/scored_table_report.h"
#include "tests/support/test_support.h"

#include <QStringEncoder>
#include <QtEndian>

#include <format>

using namespace loewner;

class TestTables : public QObject {
    Q_OBJECT

    TemporaryDirectory temporaryDirectory_;

    DatasetPtr readTable(std::string_view text, std::string_view protocolName = "pairs") {
        return readDataset(getProtocol(protocolName), {.path = temporaryDirectory_.writeFile("table", text)});
    }

    /// Each row as "a>b=gold ".
    std::string readRows(std::string_view text, std::string_view protocolName = "pairs") {
        std::string rows;
        const DatasetPtr dataset = readTable(text, protocolName);
        for (const Dataset::Item& item : dataset->items) {
            rows += std::format("{}>{}={} ", normalizeLemma(item.a), normalizeLemma(item.b), item.gold);
        }
        return rows;
    }

private slots:
    void readsCommonDialects_data() {
        QTest::addColumn<QByteArray>("text");
        const auto addRow = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        addRow("tabs", "hot dog\tfood\t1\nnull\ttrue\t0\n");
        addRow("commas and spaces", "hot dog, food, T\nnull, true, F");
        addRow("semicolons", "word1;word2;label\nHot Dog;food;yes\nnull;true;no\n");
        addRow("quotes",
               "\"a\",\"b\",\"label\"\n\"hot dog\",\"food\",\"True\"\n\"null\",\"true\",\"false\"\n");
        addRow("title and empty rows",
               "My pairs, 2024\n,,\nWord 1,Word 2,Label\n\nhot dog,food,1\n,,\nnull,true,0\n\n");
        addRow("title without header", "My pairs\nhot dog\tfood\t1\nnull\ttrue\t0\n");
        addRow("unknown headings", "narrow,wide,holds\nhot dog,food,1\nnull,true,0\n");
        addRow("CRLF and BOM", "\xef\xbb\xbfword1,word2,label\r\nhot dog,food,1\r\nnull,true,0\r\n");
        addRow("CR", "hot dog,food,1\rnull,true,0\r");
        addRow("other order",
               "label\trelation\tword2\tword1\n1\thyper\tfood\thot dog\n0\tother\ttrue\tnull\n");
        addRow("numbered rows", ",word1,word2,label\n0,hot dog,food,1\n1,null,true,0\n");
        addRow("a note over two lines", "a,b,label,note\nhot dog,food,1,\"two\nlines\"\nnull,true,0,\n");
        addRow("Unicode text", QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
                                   u"hot dog\tfood\t1\r\nnull\ttrue\t0\r\n"));
    }

    void readsCommonDialects() {
        QFETCH(QByteArray, text);
        QCOMPARE(readRows(text.toStdString()), "hot_dog>food=1 null>true=0 ");
    }

    void readsDecimalCommasAccentsAndPhrases() {
        QCOMPARE(readRows("Cafe\xcc\x81;nan;0,71\ncat;dog;2,5\n"), "café>nan=0.71 cat>dog=2.5 ");
        QCOMPARE(readRows("summer finish, season end, T\nseason end, summer finish, F\n", "sv"),
                 "summer_finish>season_end=1 season_end>summer_finish=0 ");
        QCOMPARE(readRows("car auto 3.9\nnoon string 0.1\n", "similarity"), "car>auto=3.9 noon>string=0.1 ");
    }

    void keepsDataRowThatResemblesHeader() {
        QCOMPARE(DelimitedTableReader("up,down\nhot,cold\nleft,right\nin,out\n", "pairs", getPairColumns())
                     .getRowCount(),
                 4U);
        QCOMPARE(readRows("left,right,F\ncat,pet,T\n"), "left>right=0 cat>pet=1 ");
    }

    void readsParentFirstHeadings() {
        for (const char* header :
             {"hypernyms,hyponyms", "Parent Term,Child Term", "Superclass,Class", "category,item",
              "Broader concept,Narrower concept", "parent_name,name", "Categories,Members"}) {
            const PairTable table(
                temporaryDirectory_.writeFile("table", std::format("{}\ndog,pug\npet,dog\n", header)),
                PairTable::WeightColumn::OptionalWeight);
            QCOMPARE(std::format("{}: {} {}", header, table.getRowCount(), table.getHyponym(0)),
                     std::format("{}: 2 pug", header));
        }
        const PairTable table(temporaryDirectory_.writeFile("table", "parent,person\nmother,parent\n"),
                              PairTable::WeightColumn::OptionalWeight);
        QCOMPARE(table.getHyponym(0), "parent");
    }

    void readsPartOfSpeechSuffixes() {
        QCOMPARE(readRows("oak-n tree-n 9\nrun-v red-j 1\n", "similarity"), "oak.n>tree.n=9 run.v>red.a=1 ");
        QCOMPARE(
            readRows("oak-n\tplant\ttree-n\t1\noak-n\tplant\ttall-j\t0\noak-n\tplant\tcar-n\t0\n", "wbless"),
            "oak>tree=1 oak>car=0 ");
        QCOMPARE(readRows("vitamin-a,vitamin,1\ndog,cat,0\n"), "vitamin-a>vitamin=1 dog>cat=0 ");
    }

    void refusesOtherFormatsByName() {
        for (const auto& [text, name] :
             {std::pair("format-version: 1.2\n\n[Term]\nid: X:1\nname: dog\n", "OBO"),
              {"<?xml version=\"1.0\"?>\n<pairs a=\"1\">\n</pairs>\n", "XML"},
              {"[{\"a\": \"pug\", \"b\": \"dog\"}]\n", "JSON"},
              {"The dog, an old one, slept by the door.\nIt woke, at noon, to 1,000 flies, and "
               "growled.\nThen it ate, and left the "
               "house.\n",
               "prose"}}) {
            VERIFY_HAS(captureErrorMessage([&] { readRows(text); }), name);
        }
        QCOMPARE(
            readTable(
                "A man is walking a dog., A man is outside., T\nNo cat is asleep on it., A cat sleeps., F\n")
                ->items.size(),
            2U);
    }

    void strayQuotesJoinNeitherRowsNorCells() {
        QCOMPARE(readRows("a\tb\tlabel\n\"pug\tdog\t1\ncat\"\tdog\t0\n\"cow\tpet\"\t0\n"),
                 "\"pug>dog=1 cat\">dog=0 \"cow>pet\"=0 ");
    }

    void rescoringReproducesTable() {
        const auto score = [&](const std::string& text) {
            const ScoreOptions options{.measures = {getMeasure("k_E"), getMeasure("similarity")}};
            return formatTableAsCsv(buildScoreTable(
                scoreTable(*getPetModel(), temporaryDirectory_.writeFile("table", text), options)));
        };
        const std::string scoredText = score("pug,pet,v\n-ism,pet,n\n''=a,pet,n\n");
        VERIFY_HAS(scoredText, "a,b,,k_E,similarity\n");
        VERIFY_HAS(scoredText, "\n'-ism,pet,n,,\n''=a,pet,n,,\n");
        QCOMPARE(score(scoredText), scoredText);
        VERIFY_HAS(score("a,b,similarity\npug,pet,7.5\n"),
                   "a,b,similarity_input,k_E,similarity\npug,pet,7.5,");
    }

    void countsPassivesAsActiveClauses() {
        const auto formatCounts = [&](const std::vector<std::string>& tokens) {
            std::string treebank;
            for (const auto& [index, token] : std::views::enumerate(tokens)) {
                const std::vector<std::string_view> fields = splitText(token, " ");
                treebank += std::format("{}\t{}\t\t{}\t_\t_\t{}\t{}\t_\t_\n", index + 1, fields[0], fields[1],
                                        fields[2], fields[3]);
            }
            std::string text;
            for (const auto& [head, nouns] :
                 readArgumentCounts(temporaryDirectory_.writeFile("table", treebank),
                                    getDefaultModel()->getDictionary())
                     .nounsByHead) {
                for (const auto& [noun, count] : nouns) {
                    text += std::format("{} {} {}/{}; ", head.lemma, noun, count.subjectCount,
                                        count.nonSubjectCount);
                }
            }
            return text;
        };
        const std::string expected = "chase dog 1/0; chase mouse 0/1; ";
        QCOMPARE(formatCounts({"Mice NOUN 2 nsubj:pass", "chased VERB 0 root", "dogs NOUN 2 obl:agent"}),
                 expected);
        QCOMPARE(formatCounts({"Mice NNS 2 nsubjpass", "chased VBN 0 root", "by IN 2 agent",
                               "dogs NNS 3 pobj", "parks NNS 2 pobj"}),
                 expected);
    }

    void errorNamesCause() {
        VERIFY_HAS(captureErrorMessage([&] { readRows("word1,word2,label\n"); }), "no rows");
        VERIFY_HAS(captureErrorMessage([&] { readRows("a1,b1,T\na2,b2,T\n"); }), "only one class");
        VERIFY_HAS(captureErrorMessage([&] { readRows("cat,pet,1,0.5\ndog,car,0,0.7\n"); }),
                   "columns 3 and 4 could both be");
        VERIFY_HAS(captureErrorMessage([&] { readRows("cat\tpet\t1,234\ndog\tcar\t7\n"); }),
                   "line 1: “1,234” may contain a thousands separator");
        VERIFY_HAS(captureErrorMessage([&] { readRows("cat,pet,1\ncaf\xe9,pet,0\n"); }),
                   "line 2: the text is not UTF-8");
        VERIFY_HAS(captureErrorMessage([&] { readRows("cat;pet;1.234\ndog;car;7,5\n"); }),
                   "“1.234” may contain");
        VERIFY_HAS(captureErrorMessage([&] { readRows("cat,pet\ndog,car\n"); }), "no column for “label”");
        VERIFY_HAS(captureErrorMessage([&] { readRows("cat,pet,1\n" + std::string(2 << 20, 'x')); }),
                   "line 2: the line is longer than the limit");
        VERIFY_HAS(captureErrorMessage([&] { readRows(""); }), "is empty");
    }

    void reportsSkippedRows() {
        const DatasetPtr dataset = readTable("cat,pet,1\ndog,,1\ncow,car,0\nhen,pet,maybe\ndog,,0\n");
        QCOMPARE(dataset->report.formatSummary(),
                 "5 rows read, 2 used; 1 skipped: the label is invalid (line 4); "
                 "2 skipped: the word2 is missing (lines 2, 5).");
    }

    void lineNumbersCountMultilineCells() {
        const std::vector<TextRow> rows = splitRows("a,\"b\nc\"\nd,\"e\nf,g\n", "table");
        QCOMPARE(rows.size(), 3U);
        QCOMPARE(rows[0].cells, (Cells{"a", "b\nc"}));
        // An unterminated quote is a literal character.
        QCOMPARE(rows[1].cells, (Cells{"d", "\"e"}));
        QCOMPARE(rows[1].lineNumber, 3U);
        QCOMPARE(rows[2].lineNumber, 4U);
    }

    void writersEscapeTextCells() {
        const ResultTable table{{"word", "score"},
                                {{"=SUM(A1)", -0.5}, {"a&b, \"<b>\"", std::nullopt}, {"50%_x|", 1.0}}};
        QCOMPARE(formatTableAsCsv(table), "word,score\n'=SUM(A1),-0.5\n\"a&b, \"\"<b>\"\"\",\n50%_x|,1\n");
        VERIFY_HAS(formatTableAsLatex(table), R"(50\%\_x\textbar{} & 1 \\)");
        VERIFY_HAS(formatTableAsLatex(table), R"(a\&b)");
        VERIFY_HAS(formatTableAsMarkdown(table), R"(\<b\>)");
        VERIFY_HAS(formatTableAsMarkdown(table), R"(| 50%\_x\| | 1 |)");
    }

    void writeTableSelectsFormatBySuffix() {
        const ResultTable table{{"word", "score"}, {{"dog", 0.5}}};
        for (const auto& [name, expected] : {std::pair("table.CSV", formatTableAsCsv(table)),
                                             {"table.md", formatTableAsMarkdown(table)},
                                             {"table.tex", formatTableAsLatex(table)}}) {
            writeTable(table, temporaryDirectory_.getPath(name));
            QCOMPARE(readFileContent(temporaryDirectory_.getPath(name)), expected);
        }
        const std::string invalidPath = temporaryDirectory_.getPath("table.xlsx");
        QVERIFY_THROWS_EXCEPTION(UsageError, writeTable(table, invalidPath));
        VERIFY_HAS(captureErrorMessage([&] { writeTable(table, invalidPath); }), ".csv, .md or .tex");
    }

    void writeMatrixSelectsFormatBySuffix() {
        const DenseSquareMatrix matrix{2, {1, 0.1, -3, 100'000}};
        writeMatrix(matrix, temporaryDirectory_.getPath("matrix.csv"));
        QCOMPARE(readFileContent(temporaryDirectory_.getPath("matrix.csv")), "1,0.1\n-3,100000\n");

        writeMatrix(matrix, temporaryDirectory_.getPath("matrix.npy"));
        const std::string npy = readFileContent(temporaryDirectory_.getPath("matrix.npy"));
        constexpr std::size_t dataOffset = 128;
        QCOMPARE(npy.size(), dataOffset + 4 * sizeof(double));
        VERIFY_HAS(npy, "'shape': (2, 2)");
        QCOMPARE(qFromLittleEndian<double>(npy.data() + dataOffset + sizeof(double)), 0.1);

        QVERIFY_THROWS_EXCEPTION(UsageError, writeMatrix(matrix, temporaryDirectory_.getPath("matrix.md")));
    }

    void acceptsOrRejectsMutatedInput() {
        int rejectedCount = 0;
        for (std::uint32_t seed = 0; seed < getFuzzRunCount(); ++seed) {
            const std::string text =
                mutateText("Title\nword1;word2;label\n\"hot dog\";food;1\ncat;car;0\ncow;pet;0,5\n", seed);
            rejectedCount += captureErrorMessage([&] { readRows(text); }) == "no error" ? 0 : 1;
        }
        QVERIFY(rejectedCount > 0 && rejectedCount < static_cast<int>(getFuzzRunCount()));
    }
};

QTEST_GUILESS_MAIN(TestTables)
#include "test_tables.moc"
