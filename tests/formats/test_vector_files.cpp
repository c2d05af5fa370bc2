// Every test here runs in a locale whose decimal mark is a comma.

#include "core/base/cache.h"
#include "core/formats/matrix_format.h"
#include "core/formats/vector_file.h"
#include "core/formats/vector_reader.h"
#include "tests/support/test_support.h"

#include <QLocale>

#include <bit>
#include <clocale>
#include <format>

namespace loewner {
namespace {

constexpr std::string_view expectedCatAndDog = "cat(0.5 0.098) dog(-1 2)";

std::string formatEmbeddings(const Embeddings& embeddings) {
    std::vector<std::string> entries;
    entries.reserve(embeddings.size());
    for (EmbeddingRow row = 0; row < embeddings.size(); ++row) {
        entries.push_back(std::format("{}({})", embeddings.getWord(row), joinNumbers(embeddings[row], " ")));
    }
    return joinStrings(entries, " ");
}

std::string encodeFloats(std::initializer_list<float> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(float)};
}

/// Bypasses the disk cache.
Embeddings parseVectorFile(const std::string& path) {
    return Embeddings(
        MappedArrayFile::buildInMemory([&](MappedArrayWriter& writer) { readVectors(path, writer); }));
}

} // namespace

class TestVectorFiles : public QObject {
    Q_OBJECT

    TemporaryDirectory temporaryDirectory_;

    Embeddings parseBytes(std::string_view bytes) const {
        return parseVectorFile(temporaryDirectory_.writeFile("vectors.bin", bytes));
    }

private slots:
    void initTestCase() {
        qputenv("XDG_CACHE_HOME", temporaryDirectory_.getPath("cache").c_str());

        // The locale need not be installed: it is compiled from the sources in the Debian package `locales`.
        const std::string localeName = "de_DE.UTF-8";
        const ProcessResult result =
            runProcess("localedef", {"-i", "de_DE", "-f", "UTF-8", temporaryDirectory_.getPath(localeName)});
        QVERIFY2(result.exitStatus == 0,
                 ("localedef failed; install the package locales. " + result.standardError).c_str());
        qputenv("LOCPATH", temporaryDirectory_.getPath().c_str());
        QVERIFY(std::setlocale(LC_ALL, localeName.c_str()) != nullptr);
        QCOMPARE(std::localeconv()->decimal_point, ",");
        QLocale::setDefault(QLocale::German);
        QCOMPARE(QLocale().toString(0.5), "0,5");
    }

    void detectsFormatFromContent_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto addRow = [](const char* name, const std::string& bytes) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes);
        };
        const std::string byteOrderMark = "\xef\xbb\xbf";
        addRow("GloVe", "cat 0.5 9.8e-2\ndog -1 2\n");
        addRow("word2vec text", "2 2\ncat 0.5 0.098 \ndog -1 2 \n");
        addRow("irregular whitespace", byteOrderMark + "cat 0.5 0.098  \r\n\r\n\ndog  -1 +2");
        addRow("BOM and header", byteOrderMark + "2 2\r\ncat 0.5 0.098\r\ndog -1 2\r\n");
        addRow("CR", "cat 0.5 0.098\rdog -1 2\r");
        addRow("CSV", "word,x,y\n\"cat\",0.5,0.098\ndog,-1,2\n");
        addRow("pandas", ",0,1\ncat,0.5,0.098\ndog,-1,2\n");
        addRow("TSV with a title", "My vectors, made in 2024\ncat\t0.5\t0.098\ndog\t-1\t2\n");
        addRow("decimal commas", "cat;0,5;0,098\n;;\ndog;-1;2\n");
        addRow("tab after the token", "cat\t0.5 0.098\ndog\t-1 2\n");
        addRow("R write.table", "\"V1\" \"V2\"\n\"cat\" 0.5 0.098\n\"dog\" -1 2\n");
        addRow("R data frame", "\"w\" \"x\" \"y\"\n\"1\" \"cat\" 0.5 0.098\n\"2\" \"dog\" -1 2\n");
        addRow("R write.csv", "\"\",\"V1\",\"V2\"\n\"cat\",0.5,0.098\n\"dog\",-1,2\n");
        addRow("row numbers", "1,cat,0.5,0.098\n2,dog,-1,2\n");
        addRow("row numbers and spaces", "0 cat 0.5 0.098\n1 dog -1 2\n");
        addRow("pandas with an index", ",word,0,1\n0,cat,0.5,0.098\n1,dog,-1,2\n");
        addRow("words in the last column", ",0,1,word\n0,0.5,0.098,cat\n1,-1,2,dog\n");
        addRow("words between the values", "x,word,y\n0.5,cat,0.098\n-1,dog,2\n");
        addRow("repetitive text column", "pet\tcat\t0.5\t0.098\npet\tdog\t-1\t2\n");
        addRow("text column with a header", "word,gloss,x,y\ncat,purrs,0.5,0.098\ndog,barks,-1,2\n");
        addRow("frequency column", "word freq x y\ncat 70 0.5 0.098\ndog 9 -1 2\n");
        addRow("partly empty last column", "word,x,y,note\ncat,0.5,0.098,\ndog,-1,2,loud\n");
        addRow("ConceptNet", "/c/en/cat 0.5 0.098\n/c/en/dog/n -1 2\n");
        addRow("part-of-speech tags", "2 2\ncat_NOUN 0.5 0.098\ndog_NOUN -1 2\n");
        addRow("part-of-speech letters", "cat-n 0.5 0.098\ndog-n -1 2\n");
        addRow("invalid tokens", "cat 0.5 0.098\ncaf\xe9 1 1\n\xc2\xa0 1 1\ndog -1 2\n");
        addRow("binary",
               "2 2\ncat " + encodeFloats({0.5F, 0.098F}) + "\ndog " + encodeFloats({-1, 2}) + "\n");
        addRow("binary without newlines",
               "2 2\ncat " + encodeFloats({0.5F, 0.098F}) + "dog " + encodeFloats({-1, 2}));
    }

    void detectsFormatFromContent() {
        QFETCH(const QByteArray, bytes);
        QCOMPARE(formatEmbeddings(parseBytes(bytes.toStdString())), expectedCatAndDog);
    }

    void binaryFloatsMayContainWhitespaceBytes() {
        const auto value = std::bit_cast<float>(0x3f200a20U);
        const Embeddings embeddings = parseBytes("2 2\na " + encodeFloats({value, value}) + "b " +
                                                 encodeFloats({std::bit_cast<float>(0x3f20200aU), 1}));
        QCOMPARE(embeddings[0][1], value);
        QCOMPARE(embeddings.getWord(1), "b");
    }

    void tokensMayContainSpaces() {
        QCOMPARE(formatEmbeddings(parseBytes("at 1 2\nat home 3 4\n. . . 5 6\n")),
                 "at(1 2) at_home(3 4) ._._.(5 6)");
    }

    void undecoratesOnlyWholeVocabulary() {
        QCOMPARE(formatEmbeddings(parseBytes("plan_B 1 1\ndog 2 2\n")), "plan_b(1 1) dog(2 2)");
        QCOMPARE(formatEmbeddings(parseBytes("HOT_DOG 1 1\n")), "hot_dog(1 1)");
        QCOMPARE(formatEmbeddings(parseBytes("</s> 1 1\nNew::York_PROPN 2 2\n")), "</s>(1 1) new_york(2 2)");
        QCOMPARE(parseBytes("/c/de/gift 1 1\n/c/en/gift 2 2\n").findRow("gift"),
                 std::optional<EmbeddingRow>(1));
    }

    void reportsInvalidTokens() {
        QCOMPARE(parseBytes("cat 1 2\ncaf\xe9 1 1\n\xc2\xa0 1 1\n").getReadSummary(),
                 "3 rows read, 1 used; 1 skipped: the token is not UTF-8 (line 2); 1 skipped: the token is "
                 "only whitespace (line 3).");
    }

    void readsWordsFromSecondFile() {
        const TemporaryDirectory directory;
        const std::string numbers = "0.5\t0.098\n-1\t2\n";
        const std::string path = directory.writeFile("vectors.tsv", numbers);
        VERIFY_HAS(captureErrorMessage([&] { loadEmbeddings(path); }), "has only numbers");
        for (const char* words :
             {"cat\ndog\n", "word\r\ncat\r\ndog", "count\tname\n7\tcat\n7\tdog\n", "cat 70\ndog 9\n"}) {
            directory.writeFile("metadata.tsv", words);
            QCOMPARE(formatEmbeddings(loadEmbeddings(path)), expectedCatAndDog);
        }
        directory.writeFile("metadata.tsv", "cat\ndog\ncow\n");
        VERIFY_HAS(captureErrorMessage([&] { loadEmbeddings(path); }),
                   "has 3 words, but the matrix has 2 rows");

        const std::string archivePath = directory.writeArchive(
            "a.zip", {{"run_tensor.tsv", numbers}, {"run_metadata.tsv", "cat\ndog\n"}});
        QCOMPARE(formatEmbeddings(parseVectorFile(archivePath + "/run_tensor.tsv")), expectedCatAndDog);

        writeMatrix({2, {0.5, 0.098, -1, 2}}, directory.getPath("model.npy"));
        directory.writeFile("model.vocab", "cat\ndog\n");
        QCOMPARE(formatEmbeddings(parseVectorFile(directory.getPath("model.npy"))), expectedCatAndDog);
        clearCache();
    }

    void lookupPrefersFirstExactSpelling() {
        const Embeddings embeddings = parseBytes("Paris 1 1\nNew_York 2 2\nCat 3 3\ncat 4 4\ncat 5 5\n");
        QCOMPARE(embeddings.findRow("paris"), std::optional<EmbeddingRow>(0));
        QCOMPARE(embeddings.findRow("new_york"), std::optional<EmbeddingRow>(1));
        QCOMPARE(embeddings.findRow("cat"), std::optional<EmbeddingRow>(3));
        QCOMPARE(formatEmbeddings(embeddings), "paris(1 1) new_york(2 2) cat(3 3) cat(4 4)");
        QCOMPARE(embeddings.getReadSummary(), "5 rows read, 4 used; 1 skipped: duplicate token (line 5).");
    }

    void errorNamesCauseAndCachesNothing_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expectedMessage");
        const auto addRow = [](const std::string& bytes, const char* expectedMessage) {
            QTest::newRow(expectedMessage) << QByteArray::fromStdString(bytes) << expectedMessage;
        };
        addRow("3 2\ncat 1 0\ndog 0", "line 3 has 1 of 2 values");
        addRow("3 2\ncat 1 0\ndog 0 1\n", "declares 3 words and contains 2");
        addRow("cat 1 0\ndog 1 2 3\n", "line 2 has 3 of 2 values");
        addRow("cat 1 0\ndog nan 1\n", "line 2 has the value “nan”");
        addRow("cat inf 0\ndog 0 1\n", "line 1 has the value “inf”");
        addRow("cat 1 0\n\ndog 1e999 1\n", "line 3 has the value “1e999”");
        addRow("2 2\ncat " + encodeFloats({1, 2}) + "dog " + encodeFloats({1}),
               "truncated or corrupt at word 2");
        addRow("\xba\x16\x4f\x2f....", "fastText model. Use the .vec");
        addRow(std::string("\x80\x02") + "cgensim", "pickle");
        addRow("<!DOCTYPE html><title>404", "web page");
        addRow("cat,purrs,1,0\ndog,barks,0,1\n",
               "columns 1 (“cat”) and 2 (“purrs”) could both hold the words");
        addRow("pug\tdog\t9\ncollie\tdog\t3\n", "2 columns of text and only one of values");
        addRow("3 4\n4 1\n0 5\n", "has only numbers");
        addRow("word,x,y\ncat,1,NA\ndog,0,1\n", "line 2 has the value “NA”");
        addRow("1000000000 300\n", "declares 1,000,000,000 words; the limit");
        addRow("2 5000\n", "5,000 dimensions; the limit");
        addRow("cat 1 2\n" + std::string(9 << 20, 'x'), "line 2 is longer than the limit");
    }

    void errorNamesCauseAndCachesNothing() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, expectedMessage);
        const std::string path = temporaryDirectory_.writeFile("invalid", bytes.toStdString());
        VERIFY_HAS(captureErrorMessage([&] { loadEmbeddings(path); }), expectedMessage.toStdString());
        QCOMPARE(clearCache(), 0U);
    }

    void readsArchives() {
        const std::string text = "cat 0.5 0.098\ndog -1 2\n";
        const std::string gzipPath = temporaryDirectory_.writeArchive("one.gz", {{"v", text}});
        const std::string tarPath =
            temporaryDirectory_.writeArchive("one.tar.xz", {{"README", "hello"}, {"in/v.txt", text}});
        const std::string zipPath =
            temporaryDirectory_.writeArchive("two.zip", {{"50d.txt", "a 1\n"}, {"100d.txt", text}});
        for (const std::string& path : {gzipPath, tarPath, zipPath + "/100d.txt"}) {
            QCOMPARE(formatEmbeddings(parseVectorFile(path)), expectedCatAndDog);
        }
        VERIFY_HAS(captureErrorMessage([&] { parseVectorFile(zipPath); }), "contains 2 files");
        VERIFY_HAS(captureErrorMessage([&] { parseVectorFile(zipPath + "/300d.txt"); }), "no such file");
        VERIFY_HAS(captureErrorMessage([&] { parseBytes(readFileContent(gzipPath).substr(0, 25)); }),
                   "truncated or corrupt");
    }

    void multiBlockFileKeepsOrderAndLineNumbers() {
        std::string text;
        for (int index = 0; index < 400'000; ++index) {
            text += std::format("word{0} {0} 0.25 -0.125\n", index);
        }
        const Embeddings embeddings = parseBytes(text);
        QCOMPARE(embeddings.size(), 400'000U);
        QCOMPARE(embeddings.findRow("word387654"), std::optional<EmbeddingRow>(387654));
        QCOMPARE(embeddings[387654][0], 387654.0F);
        VERIFY_HAS(captureErrorMessage([&] { parseBytes(text + "last 1\n"); }), "line 400001 has 1 of 3");
        const Embeddings withDuplicate = parseBytes(text + "word7 1 2 3\n");
        VERIFY_HAS(withDuplicate.getReadSummary(), "line 400001");
    }

    void modifiedFileInvalidatesCache() {
        QCOMPARE(formatEmbeddings(loadEmbeddings(temporaryDirectory_.writeFile("v.txt", "cat 1 2\n"))),
                 "cat(1 2)");
        QCOMPARE(formatEmbeddings(loadEmbeddings(temporaryDirectory_.writeFile("v.txt", "cat 1 2.5\n"))),
                 "cat(1 2.5)");
    }

    void writeInvertsRead() {
        for (const char* text : {"cat 0.1234567 3e-12\n", "2 2\n7 1 2\n12 3 4\n", "\" 1 2\n1990 3 4\n"}) {
            const std::string outputPath = temporaryDirectory_.getPath("output.txt");
            writeEmbeddings(parseBytes(text), outputPath);
            QCOMPARE(readFileContent(outputPath), text);
        }
    }

    void fuzzedInputParsesOrThrowsError() {
        const std::array samples{std::string("3 2\ncat 1 0\nat home 0 1\ncow 2 2e-3\n"),
                                 std::string("\"w\" \"x\"\n\"1\" \"cat\" 1 2\n\"2\" \"dog_NOUN\" 3 4\n"),
                                 std::string("word;a;b\n\"cat\";0,5;1\ndog;1;2\n"),
                                 "2 2\ncat " + encodeFloats({0.5F, 0.098F}) + "\ndog " +
                                     encodeFloats({-1, 2}) + "\n"};
        std::uint32_t errorCount = 0;
        for (std::uint32_t seed = 0; seed < getFuzzRunCount(); ++seed) {
            try {
                formatEmbeddings(parseBytes(mutateText(samples[seed % samples.size()], seed)));
            } catch (const Error&) {
                ++errorCount;
            }
        }
        QVERIFY(errorCount > 0 && errorCount < getFuzzRunCount());
    }
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestVectorFiles)
#include "test_vector_files.moc"
