// Runs the program under process and file-system faults. It must print its normal output or report the cause.

#include "core/base/cache.h"
#include "tests/support/test_support.h"

#include <QDir>
#include <QProcess>

#include <future>

using namespace loewner;

namespace {

QFileInfoList listCacheFiles(const QString& pattern = "*") {
    return QDir(QString::fromStdString(getCacheDirectory())).entryInfoList({pattern}, QDir::Files);
}

/// Runs the program with each file limited to 100 blocks, so that writes fail as on a full disk.
ProcessResult runWithFileSizeLimit(const std::vector<std::string>& arguments) {
    std::vector<std::string> shellArguments{"-c", R"(trap '' XFSZ; ulimit -f 100; exec "$0" "$@")",
                                            getProgramPath()};
    shellArguments.append_range(arguments);
    return runProcess("/bin/sh", shellArguments);
}

} // namespace

class TestFaultInjection : public QObject {
    Q_OBJECT

    TemporaryDirectory dataDirectory_;
    InputPaths inputPaths_ = createRandomTreeConfig(dataDirectory_, 12'000, 40).inputPaths;
    std::vector<std::string> rankArguments_ =
        appendModelOptions({"rank", "w30", "--above", "--measure", "k_E"});
    std::string expectedOutput_;
    std::unique_ptr<TemporaryDirectory> homeDirectory_;

    std::vector<std::string> appendModelOptions(std::vector<std::string> arguments) const {
        for (const ModelInput& input : inputPaths_.getInputs()) {
            arguments.insert(arguments.end(), {"--" + input.format->name, input.path});
        }
        return arguments;
    }

    std::string runRankCommand() const { return runLoewner(rankArguments_).standardOutput; }

    /// Returns whether the child was killed while it held the lock of that kind of cache file.
    bool tryKillDuringCacheBuild(const QString& cacheKind) const {
        const auto isLocked = [&] { return !listCacheFiles(cacheKind + "*.lock").isEmpty(); };
        QProcess childProcess;
        childProcess.start(QString::fromStdString(getProgramPath()), toQStringList(rankArguments_));
        while (childProcess.state() != QProcess::NotRunning && !isLocked()) {
            childProcess.waitForFinished(1);
        }
        childProcess.kill();
        childProcess.waitForFinished();
        return isLocked();
    }

private slots:
    void initTestCase() {
        init();
        expectedOutput_ = runRankCommand();
        VERIFY_HAS(expectedOutput_, "w0");
    }

    void init() {
        homeDirectory_ = std::make_unique<TemporaryDirectory>();
        setXdgDirectories(*homeDirectory_);
    }

    void recoversFromKillDuringCacheBuild_data() {
        QTest::addColumn<QString>("cacheKind");
        for (const char* cacheKind :
             {"wordnet", "taxonomy", "vectors", "instance-index", "operator-statistics"}) {
            QTest::newRow(cacheKind) << cacheKind;
        }
    }

    void recoversFromKillDuringCacheBuild() {
        constexpr int maxAttemptCount = 10;
        QFETCH(QString, cacheKind);
        // Under load, the child can release the lock before the signal arrives.
        for (int attempt = 1; !tryKillDuringCacheBuild(cacheKind); ++attempt) {
            QVERIFY(attempt < maxAttemptCount);
            init();
        }
        QCOMPARE(runRankCommand(), expectedOutput_);
        QCOMPARE(listCacheFiles("*.store.??????").size(), 0);
    }

    void concurrentFirstLaunchesAgree() {
        auto concurrentOutput = std::async(std::launch::async, [&] { return runRankCommand(); });
        QCOMPARE(runRankCommand(), expectedOutput_);
        QCOMPARE(concurrentOutput.get(), expectedOutput_);
        QCOMPARE(listCacheFiles().size(), listCacheFiles("*.store").size());
    }

    void rebuildsCorruptCacheFiles() {
        runRankCommand();
        for (const bool truncates : {false, true}) {
            QVERIFY(listCacheFiles().size() >= 7);
            for (const QFileInfo& fileInfo : listCacheFiles()) {
                QFile file(fileInfo.filePath());
                QVERIFY(file.open(QIODevice::ReadWrite) && file.seek(fileInfo.size() / 2));
                QVERIFY(truncates ? file.resize(fileInfo.size() / 2) : file.write("damage") > 0);
            }
            QCOMPARE(runRankCommand(), expectedOutput_);
        }
    }

    void runsWithoutCacheDirectory() {
        qputenv("XDG_CACHE_HOME", homeDirectory_->writeFile("a file", "").c_str());
        QCOMPARE(runRankCommand(), expectedOutput_);
    }

    void runsWhenCacheWritesFail() {
        QCOMPARE(runWithFileSizeLimit(rankArguments_).standardOutput, expectedOutput_);
        QCOMPARE(listCacheFiles("vectors*").size(), 0);
    }

    void failedWritePreservesOutputFile() {
        const std::string outputPath = homeDirectory_->writeFile("vectors.txt", "old");
        VERIFY_HAS(runWithFileSizeLimit(appendModelOptions({"vectors", "-o", outputPath})).standardError,
                   "Cannot write " + outputPath);
        QCOMPARE(readFileContent(outputPath), "old");
    }

    void reportsRemovedWordNetDespiteCache() {
        const std::string wordNetDirectory = writeWordNetSubset(*homeDirectory_, 300);
        const std::vector<std::string> arguments{"spectrum", "entity", "--wordnet", wordNetDirectory};
        QCOMPARE(runLoewner(arguments).exitStatus, 0);
        QVERIFY(QFile::remove(QString::fromStdString(wordNetDirectory + "/data.noun")));
        VERIFY_HAS(runLoewner(arguments).standardError, "it has no data.noun");
        QVERIFY(QDir(QString::fromStdString(wordNetDirectory)).removeRecursively());
        VERIFY_HAS(runLoewner(arguments).standardError, "There is no WordNet");
    }
};

QTEST_GUILESS_MAIN(TestFaultInjection)
#include "test_fault_injection.moc"
