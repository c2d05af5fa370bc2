// The destinations of -o, and piped inputs.

#include "core/base/input_file.h"
#include "core/project/project_file.h"
#include "tests/support/test_support.h"

#include <filesystem>

using namespace loewner;

class TestInputOutput : public QObject {
    Q_OBJECT

    static constexpr std::string_view vectors = "pug 3 4\ncollie 4 1\ntrout 0 5\n";
    std::unique_ptr<TemporaryDirectory> directory_;

    /// Runs bash in the test's directory. `$MODEL` has the options of a small model.
    ProcessResult runScript(const std::string& script) const {
        return runProcess(
            "bash",
            {"-c",
             R"(cd "$1"; loewner() { timeout 120 "$0" "$@"; }; MODEL="--vectors v.txt --taxonomy t.csv"; )" +
                 script,
             getProgramPath(), directory_->getPath()});
    }

    std::string readFile(const std::string& name) const { return readFileContent(directory_->getPath(name)); }

private slots:
    void init() {
        directory_ = std::make_unique<TemporaryDirectory>();
        directory_->writeFile("v.txt", vectors);
        directory_->writeFile("t.csv", "hyponym,hypernym\npug,dog\ncollie,dog\ndog,animal\ntrout,animal\n");
        directory_->writeFile("p.csv", "a,b,label\ndog,animal,yes\ntrout,dog,no\n");
    }

    void wordErrorPrintsReadReports() {
        directory_->writeFile("v.txt", "pug 3 4\nsalmon 0 0\n");
        for (const char* command : {"compare salmon animal", "spectrum salmon"}) {
            const ProcessResult result = runScript(std::format("loewner {} $MODEL", command));
            QCOMPARE(result.exitStatus, 1);
            VERIFY_HAS(result.standardError,
                       "\nv.txt: 2 rows read, 1 used; 1 skipped: the vector is zero (line 2).");
        }
    }

    void refusesToOverwriteInput_data() {
        QTest::addColumn<QString>("inputName");
        const auto addRow = [](const char* script, const char* inputName) {
            QTest::newRow(script) << inputName;
        };
        addRow("loewner evaluate pairs p.csv $MODEL -o p.csv", "p.csv");
        addRow("loewner score p.csv $MODEL -o ./p.csv", "p.csv");
        addRow("loewner score /dev/stdin $MODEL -o p.csv < p.csv", "p.csv");
        addRow("loewner vectors $MODEL --random-vectors 1 -o v.txt", "v.txt");
        addRow("ln v.txt link; loewner vectors $MODEL -o link", "v.txt");
        addRow("ln -s t.csv link.csv; loewner operator dog $MODEL -o link.csv", "t.csv");
        addRow("loewner export spectrum dog $MODEL -o t.csv", "t.csv");
        addRow("loewner export roc pairs $MODEL --file p.csv -o p.csv", "p.csv");
        addRow("loewner vectors --vectors a.zip/v.txt --taxonomy t.csv -o a.zip", "a.zip");
        addRow("loewner vectors $MODEL --wordnet wordnet -o wordnet/data.noun", "wordnet/data.noun");
        addRow("ln p.csv wbless.tsv; loewner reproduce paper-2 $MODEL --data . -o p.csv", "p.csv");
        addRow("loewner export a.loewner -o .", "t.csv");
        addRow("mkdir out; ln a.loewner out/t.csv; loewner export a.loewner -o out", "a.loewner");
    }

    void refusesToOverwriteInput() {
        QFETCH(QString, inputName);
        directory_->writeArchive("a.zip", {{"v.txt", std::string(vectors)}});
        writeWordNetSubset(*directory_, 10);
        const ModelConfig config{.inputPaths = {{getVectorsFormat(), directory_->getPath("v.txt")},
                                                {getTaxonomyFormat(), directory_->getPath("t.csv")}}};
        writeProject(
            {.figures = {{"t.csv", {{.kind = "spectrum", .arguments = {"dog"}, .modelConfig = config}}}}},
            directory_->getPath("a.loewner"));
        const std::string expectedContent = readFile(inputName.toStdString());
        const ProcessResult result = runScript(QTest::currentDataTag());
        VERIFY_HAS(result.standardError, "it would overwrite the input");
        QCOMPARE(result.exitStatus, 2);
        QCOMPARE(readFile(inputName.toStdString()), expectedContent);
    }

    void validatesDestinationBeforeReadingInputs() {
        for (const std::string command : {"score none", "evaluate pairs none", "reproduce paper-4",
                                          "operator dog", "export spectrum dog"}) {
            const auto getError = [&](const std::string& path) {
                return runScript(std::format("mkdir d.csv; loewner {} --vectors none -o {}", command, path))
                    .standardError;
            };
            VERIFY_HAS(getError("a.xyz"), "the name must end in");
            VERIFY_HAS(getError("none/a.csv"), "Cannot write none/a.csv: No such file or directory.");
            VERIFY_HAS(getError("p.csv/a.csv"), "Cannot write p.csv/a.csv: Not a directory.");
            VERIFY_HAS(getError("d.csv"), "Cannot write d.csv: Is a directory.");
        }
    }

    void writesThroughFifo() {
        const ProcessResult result =
            runScript("mkfifo fifo; timeout 120 cat fifo & loewner score p.csv $MODEL -o fifo; wait");
        QCOMPARE(result.standardOutput, runScript("loewner score p.csv $MODEL").standardOutput);
        QVERIFY(std::filesystem::is_fifo(directory_->getPath("fifo")));
    }

    void writesThroughDescriptor() {
        // Every name has a vector, so none is added.
        directory_->writeFile("t.csv", "pug,collie\n");
        // The link is the same as /dev/stdout.
        const std::string command = "ln -sf /proc/self/fd/1 stdout; loewner vectors $MODEL -o stdout";
        QCOMPARE(runScript(command).standardOutput, vectors);
        directory_->writeFile("log", "old\n");
        runScript(command + " >> log");
        QCOMPARE(readFile("log"), std::format("old\n{}", vectors));
    }

    void writesThroughDevice() {
        if (runScript("mknod null c 1 3 && mknod full c 1 7 && : > null").exitStatus != 0) {
            QSKIP("The process cannot create device nodes.");
        }
        QCOMPARE(runScript("loewner export spectrum dog $MODEL -o null").exitStatus, 0);
        QVERIFY(std::filesystem::is_character_file(directory_->getPath("null")));
        VERIFY_HAS(runScript("loewner vectors $MODEL -o full").standardError, "No space left on device");
    }

    void reportsFileSizeLimitWithoutSignalHandler() {
        for (const char* name : {"old.png", "old.pdf", "old.svg"}) {
            directory_->writeFile(name, "old");
            for (const int blockCount : {0, 1, 3}) {
                const ProcessResult result = runScript(std::format(
                    "ulimit -f {}; loewner export heatmaps dog pet --example pets -o {}", blockCount, name));
                VERIFY_HAS(result.standardError, std::format("Cannot write {}: File too large.", name));
                QCOMPARE(result.exitStatus, 1);
                QCOMPARE(readFile(name), "old");
            }
        }
    }

    void pipedInputHasOwnResultAndHash_data() {
        QTest::addColumn<QString>("inputName");
        QTest::newRow("loewner $COMMAND --vectors <(cat $INPUT) --taxonomy <(cat t.csv)") << "w.txt";
        QTest::newRow("cat $INPUT | loewner $COMMAND --vectors /dev/stdin --taxonomy t.csv") << "w.gz";
        QTest::newRow(
            "mkfifo fifo; timeout 120 cp $INPUT fifo & loewner $COMMAND --vectors fifo --taxonomy t.csv")
            << "w.zip";
    }

    void pipedInputHasOwnResultAndHash() {
        QFETCH(QString, inputName);
        const std::string name = inputName.toStdString();
        const auto run = [&](const std::string& command) {
            return runScript(
                std::format("INPUT={}; COMMAND='{}'; {}", name, command, QTest::currentDataTag()));
        };
        for (const std::string content : {"pug 1 2\ntrout 2 1\n", "pug 5 6\ntrout 7 8\n"}) {
            const std::string path = name.ends_with(".txt")
                                         ? directory_->writeFile(name, content)
                                         : directory_->writeArchive(name, {{"w", content}});
            QCOMPARE(run("vectors -o out.txt").exitStatus, 0);
            QVERIFY(readFile("out.txt").starts_with(content));
            QCOMPARE(run("export spectrum dog -o out.svg").exitStatus, 0);
            VERIFY_HAS(readFile("out.svg"), computeFileHash(path));
        }
    }
};

QTEST_GUILESS_MAIN(TestInputOutput)
#include "test_input_output.moc"
