#include "core/base/json.h"
#include "core/base/text.h"
#include "tests/support/test_support.h"

#include <algorithm>

using namespace loewner;

namespace {

ProcessResult runWithPetExample(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--example", "pets"});
    return runLoewner(arguments);
}

} // namespace

class TestCommandLine : public QObject {
    Q_OBJECT

    TemporaryDirectory directory_;
    std::string pairsPath_ =
        directory_.writeFile("pairs.csv", "a,b,label\nDogs,pet,1\nblorf,pet,0\npet,pug,0\n");

private slots:
    void jsonHasDocumentedKeys() {
        const QJsonObject spectrum = runWithPetExample({"spectrum", "pets", "--json"}).parseJson();
        QCOMPARE(spectrum["instances"].toInt(), 3);
        VERIFY_NEAR(spectrum["eigenvalues"][1].toDouble(), 35.2196, 1e-5);

        const QJsonObject comparison = runWithPetExample({"compare", "dog", "pet", "--json"}).parseJson();
        VERIFY_NEAR(comparison["forward"]["k_E"].toDouble(), 0.850717, 1e-6);
        QVERIFY(comparison["forward"]["crisp"].isBool());
        QVERIFY(comparison["backward"]["fit"].isNull());
        QVERIFY(comparison["similarity"].isDouble());

        const QJsonObject ranking =
            runWithPetExample({"rank", "pug", "--above", "--top", "2", "--json"}).parseJson();
        QCOMPARE(ranking["words"].toArray().size(), 2);
        QVERIFY(ranking["words"][1]["listed"].toBool());
        QCOMPARE(ranking["words"][1]["score"], 1);

        const QJsonObject scores = runWithPetExample({"score", pairsPath_, "--json"}).parseJson();
        QCOMPARE(scores["rows"][0]["a"], "Dogs");
        QCOMPARE(scores["rows"][0]["entail"], 0.5);
        QVERIFY(scores["rows"][0]["crisp"].isBool());
        QVERIFY(scores["rows"][1]["k_E"].isNull());

        const QJsonObject evaluation =
            runWithPetExample({"evaluate", "pairs", pairsPath_, "--json"}).parseJson();
        QCOMPARE(evaluation["value"], 1);
        QCOMPARE(evaluation["scored"], 2);
        QCOMPARE(evaluation["skipped"], 1);
    }

    void scoreAppendsColumns() {
        QCOMPARE(runWithPetExample({"score", pairsPath_, "--measure", "symb"}).standardOutput,
                 "a,b,label,symb\nDogs,pet,1,0\nblorf,pet,0,\npet,pug,0,0\n");
    }

    void jsonIncludesControlsOnlyOnRequest() {
        const auto countResults = [&](const std::vector<std::string>& options) {
            std::vector<std::string> arguments{"evaluate", "pairs", pairsPath_, "--json"};
            arguments.append_range(options);
            return runWithPetExample(arguments).parseJson().value("results").toArray().size();
        };
        QCOMPARE(countResults({}), 1);
        QCOMPARE(countResults({"--controls"}), 3);
        QCOMPARE(countResults({"--controls", "--no-controls"}), 1);
    }

    void evaluateAcceptsRepeatedVectors() {
        const QJsonObject evaluation =
            runLoewner({"--vectors", directory_.writeFile("2d", "pug 3 4\ncat 1 0\n"), "evaluate", "pairs",
                        directory_.writeFile("labels", "pug,pet,1\npet,pug,0\n"), "--vectors",
                        directory_.writeFile("3d", "pug 3 4 0\ncat 1 0 1\n"), "--taxonomy",
                        directory_.writeFile("taxonomy", "pug,pet\ncat,pet\n"), "--json"})
                .parseJson();
        QCOMPARE(evaluation["results"].toArray().size(), 2);
        QVERIFY(evaluation["results"][0]["model"] != evaluation["results"][1]["model"]);
    }

    void lastOccurrenceOfOptionWins() {
        const QJsonObject ranking =
            runWithPetExample({"rank", "pug", "--above", "--top", "1", "--top", "2", "--json"}).parseJson();
        QCOMPARE(ranking["words"].toArray().size(), 2);
    }

    void everyCommandListsCommonOptions() {
        for (const char* command : {"spectrum", "compare", "rank", "score", "evaluate", "reproduce", "export",
                                    "operator", "vectors", "data", "generate"}) {
            const ProcessResult result = runLoewner({command, "--help"});
            QCOMPARE(result.exitStatus, 0);
            for (const char* option :
                 {"--vectors ", "--min-count ", "--compose ", "--scale ", "--measure ", "--json "}) {
                VERIFY_HAS(result.standardOutput, option);
            }
        }
        VERIFY_HAS(runLoewner({"rank", "--help"}).standardOutput, "(default: 20)");
        VERIFY_HAS(runLoewner({"evaluate", "--help"}).standardOutput, "HyperLex");
    }

    void compareReportsConflictWithCrispOrder() {
        const std::string text = runLoewner({"compare", "oven", "animal"}).standardOutput;
        QVERIFY2(text.starts_with("No: "), text.c_str());
        VERIFY_HAS(text, "The crisp order says yes");
        const QJsonObject negation =
            runLoewner({"compare", "dogs run", "dogs do not run", "--json"}).parseJson();
        QVERIFY(negation["forward"]["entail"].isNull());
    }

    void printsReadReports() {
        const ProcessResult result =
            runLoewner({"spectrum", "pug", "--vectors", directory_.writeFile("v", "pug 3 4\n"), "--taxonomy",
                        directory_.writeFile("t", "pug,pet\ntabby,\ncollie,pet\n"), "--json"});
        VERIFY_HAS(result.standardError, "3 rows read, 2 used; 1 skipped: the hypernym is missing (line 2)");
        QCOMPARE(result.parseJson().value("eigenvalues")[0].toDouble(), 25.0);
    }

    void writesOperatorsAndVectors() {
        const std::string csvPath = directory_.getPath("pug.csv");
        QCOMPARE(runWithPetExample({"operator", "pug", "-o", csvPath}).exitStatus, 0);
        QCOMPARE(readFileContent(csvPath), "9,12,0,0\n12,16,0,0\n0,0,0,0\n0,0,0,0\n");

        const std::string npyPath = directory_.getPath("pug.npy");
        runWithPetExample({"operator", "pug", "-o", npyPath});
        QCOMPARE(readFileContent(npyPath).size(), 128U + 16 * 8);
        VERIFY_HAS(readFileContent(npyPath), "'shape': (4, 4)");

        const std::string vectorsPath = directory_.getPath("pets.txt");
        runWithPetExample({"vectors", "-o", vectorsPath});
        VERIFY_HAS(readFileContent(vectorsPath), "goldfish 0 5 0 6\n");
    }

    void errorsPrintOneLineAndSetExitStatus_data() {
        QTest::addColumn<int>("expectedStatus");
        QTest::addColumn<QString>("expectedCause");
        const auto addRow = [](const char* commandLine, int expectedStatus, const char* expectedCause) {
            QTest::newRow(commandLine) << expectedStatus << expectedCause;
        };
        addRow("spectrum anmial", 1, "Did you mean animal");
        addRow("spectrum dog --vectors nowhere.txt", 1, "no such file");
        addRow("spectrum dog --wordnet nowhere", 1, "no WordNet");
        addRow("export spectrum pet -o nowhere/x.png --example pets", 1, "Cannot write");
        addRow("evaluate wbless nowhere.tsv", 1, "no such file");
        addRow("", 1, "no display");
        addRow("spectrum dog --fast", 2, "--fast");
        addRow("spectrum dog --compose fast", 2, "Unknown rule “fast”");
        addRow("spectrum dog --measure fast", 2, "Unknown measure “fast”");
        addRow("data list --measure fast", 2, "Unknown measure “fast”");
        addRow("spectrum dog --vectors", 2, "--vectors");
        addRow("spectrum dog --vectors a --vectors b", 2, "Only evaluate takes --vectors more than once");
        addRow("compare dog", 2, "needs a second phrase");
        addRow("comprae dog cat", 2, "Unknown command “comprae”");
        addRow("rank dog --top 0", 2, "--top");
        addRow("evaluate sv nowhere.tsv --negate all", 2, "--negate");
        addRow("export pie dog -o x.pdf", 2, "Unknown figure “pie”");
        addRow("export spectrum dog -o x.gif", 2, ".pdf");
        addRow("operator dog", 2, "-o FILE");
        addRow("data get nothing", 2, "Unknown data set “nothing”");
    }

    void errorsPrintOneLineAndSetExitStatus() {
        QFETCH(int, expectedStatus);
        QFETCH(QString, expectedCause);
        const std::vector<std::string_view> arguments = splitText(QTest::currentDataTag(), " ");
        const ProcessResult result = runLoewner({arguments.begin(), arguments.end()});
        VERIFY_HAS(result.standardError, expectedCause.toStdString());
        QCOMPARE(result.exitStatus, expectedStatus);
        QCOMPARE(result.standardOutput, "");
        QCOMPARE(std::ranges::count(result.standardError, '\n'), 1);
    }
};

QTEST_GUILESS_MAIN(TestCommandLine)
#include "test_command_line.moc"
