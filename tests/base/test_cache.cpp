#include "core/base/cache.h"
#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/base/process_lock.h"
#include "core/base/thread_pool.h"
#include "tests/support/test_support.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>

using namespace loewner;

class TestCache : public QObject {
    Q_OBJECT

    std::unique_ptr<TemporaryDirectory> temporaryDirectory_;
    std::atomic<int> buildCount_ = 0;

    /// Returns 7 if the whole cache entry is intact.
    int readCachedValue(const std::string& identity = "one") {
        const auto build = [&](MappedArrayWriter& writer) {
            ++buildCount_;
            QThread::msleep(20);
            writer.write("numbers", std::vector(700'000, 7));
        };
        const MappedArrayFile entry = getOrBuildCached({"test-1", identity}, build);
        return std::ranges::min(entry.getArray<int>("numbers"));
    }

    static QString getFirstCacheFilePath() {
        return QDir(QString::fromStdString(getCacheDirectory()))
            .entryInfoList(QDir::Files)
            .value(0)
            .filePath();
    }

private slots:
    void init() {
        temporaryDirectory_ = std::make_unique<TemporaryDirectory>();
        qputenv("XDG_CACHE_HOME", temporaryDirectory_->getPath().c_str());
        buildCount_ = 0;
    }

    void buildsOnceForEachIdentity() {
        QCOMPARE(readCachedValue() + readCachedValue() + readCachedValue("two"), 21);
        QCOMPARE(buildCount_.load(), 2);
        QVERIFY(clearCache() > 5'000'000);
        QCOMPARE(getFirstCacheFilePath(), QString());
    }

    void rebuildsTruncatedOrCorruptEntry() {
        readCachedValue();
        const std::array<std::function<bool(QFile&)>, 3> corruptions{
            [](QFile& file) { return file.seek(2'000'000) && file.putChar(0); },
            [](QFile& file) { return file.resize(file.size() / 2); },
            [](QFile& file) { return file.resize(0); },
        };
        for (const auto& corruptFile : corruptions) {
            QFile file(getFirstCacheFilePath());
            QVERIFY(file.open(QIODevice::ReadWrite));
            QVERIFY(corruptFile(file));
            file.close();
            QCOMPARE(readCachedValue(), 7);
        }
        QCOMPARE(buildCount_.load(), 4);
    }

    void concurrentReadersBuildOnce() {
        std::jthread readerThread([&] { readCachedValue(); });
        QCOMPARE(readCachedValue(), 7);
        readerThread.join();
        QCOMPARE(buildCount_.load(), 1);
    }

    void timeoutInvalidatesOnlyOwnerlessLock() {
        const QString lockedPath = QString::fromStdString(temporaryDirectory_->getPath("locked"));
        ProcessLock activeLock(lockedPath);
        QVERIFY(activeLock.tryLock());
        readCachedValue();
        // An empty lock file simulates a process that was killed before it wrote its PID.
        QVERIFY(QFile::resize(getFirstCacheFilePath(), 0) &&
                QFile::rename(getFirstCacheFilePath(), getFirstCacheFilePath() + ".lock"));
        QCOMPARE(readCachedValue(), 7);
        QVERIFY(getFirstCacheFilePath().endsWith(".store"));
        QVERIFY(!ProcessLock(lockedPath).tryLock());
    }

    void buildsInMemoryIfDirectoryIsUnwritable() {
        qputenv("XDG_CACHE_HOME", temporaryDirectory_->writeFile("a file", "").c_str());
        QCOMPARE(readCachedValue(), 7);
    }

    void failedBuildLeavesNoFile() {
        QCOMPARE(captureErrorMessage([] {
                     getOrBuildCached({"test-1", ""},
                                      [](MappedArrayWriter&) { throw Error("injected failure"); });
                 }),
                 "injected failure");
        QCOMPARE(getFirstCacheFilePath(), QString());
    }

    void failedWritePreservesExistingFile() {
        const std::string path = temporaryDirectory_->writeFile("figure", "old");
        const auto writePartiallyAndThrow = [](QIODevice& file) {
            file.write("half");
            throw Error("injected failure");
        };
        QCOMPARE(captureErrorMessage([&] { writeFile(path, writePartiallyAndThrow); }), "injected failure");
        QCOMPARE(readFileContent(path), "old");
        VERIFY_HAS(
            captureErrorMessage([&] { writeFile(temporaryDirectory_->getPath("missing/figure"), "new"); }),
            "Cannot write");
    }

    void parallelLoopsNestAndPropagateErrors() {
        std::atomic<std::size_t> sum = 0;
        parallelFor(20, [&](std::size_t outerIndex) {
            parallelFor(20, [&](std::size_t innerIndex) { sum += 20 * outerIndex + innerIndex; });
        });
        QCOMPARE(sum.load(), 399U * 200);
        QCOMPARE(captureErrorMessage([] {
                     parallelFor(100, [](std::size_t index) {
                         index == 57 ? throw Error("injected failure") : void();
                     });
                 }),
                 "injected failure");
    }
};

QTEST_GUILESS_MAIN(TestCache)
#include "test_cache.moc"
