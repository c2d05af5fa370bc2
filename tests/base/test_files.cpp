#include "core/base/cache.h"
#include "core/base/input_file.h"
#include "core/base/output_file.h"
#include "core/formats/matrix_format.h"
#include "core/formats/table_format.h"
#include "core/formats/vector_file.h"
#include "core/project/project_file.h"
#include "tests/support/file_size_limit.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <filesystem>
#include <thread>

using namespace loewner;

namespace {

std::ptrdiff_t countFiles(const std::string& directory) {
    return std::ranges::distance(std::filesystem::directory_iterator(directory));
}

} // namespace

class TestFiles : public QObject {
    Q_OBJECT

    std::unique_ptr<TemporaryDirectory> directory_;

    /// A gzip file of `bytes`, without the padding that libarchive may append.
    std::string compressWithGzip(const std::string& bytes) const {
        return runProcess("gzip", {"-c", directory_->writeFile("uncompressed", bytes)}).standardOutput;
    }

    static void verifyWriter(const std::string& name, const std::function<void(const std::string&)>& write) {
        const TemporaryDirectory directory;
        const std::string path = directory.getPath(name);
        write(path);
        const std::string expectedContent = readFileContent(path);
        directory.writeFile(name, "old");
        for (const std::size_t offset : getFailureOffsets(expectedContent.size())) {
            QCOMPARE(runUnderFileSizeLimit(offset, [&] { write(path); }),
                     std::format("Cannot write {}: File too large.", path));
            QCOMPARE(readFileContent(path), "old");
            QCOMPARE(countFiles(directory.getPath()), 1);
        }
        QCOMPARE(runUnderFileSizeLimit(expectedContent.size(), [&] { write(path); }), "no error");
        QCOMPARE(readFileContent(path), expectedContent);
    }

private slots:
    void init() {
        directory_ = std::make_unique<TemporaryDirectory>();
        setXdgDirectories(*directory_);
    }

    void shortWritePreservesOldFile() {
        verifyWriter("a.png", [](const std::string& path) { writeFile(path, std::string(100'000, 'x')); });
        verifyWriter("a.loewner", [](const std::string& path) {
            writeProject({.title = std::string(27'000, 'x')}, path);
        });
        const ResultTable table{.header = {"a"}, .notes = {std::string(40'000, 'x')}};
        for (const char* name : {"a.csv", "a.md", "a.tex"}) {
            verifyWriter(name, [&](const std::string& path) { writeTable(table, path); });
        }
        const DenseSquareMatrix matrix{100, std::vector(10'000, 0.25)};
        for (const char* name : {"a.csv", "a.npy"}) {
            verifyWriter(name, [&](const std::string& path) { writeMatrix(matrix, path); });
        }
        const Embeddings embeddings = loadEmbeddings(
            createRandomTreeConfig(*directory_, 5000, 2).inputPaths.findInput(InputRole::Vectors)->path);
        verifyWriter("a.txt", [&](const std::string& path) { writeEmbeddings(embeddings, path); });
    }

    void shortWriteLeavesNoCacheEntry() {
        const std::string content(2'500'000, 'x');
        const auto loadEntry = [&] {
            const MappedArrayFile entry = getOrBuildCached(
                {"test-1", ""}, [&](MappedArrayWriter& writer) { writer.write("text", content); });
            QVERIFY(entry.getText("text") == content);
        };
        loadEntry();
        for (const std::size_t offset : getFailureOffsets(clearCache())) {
            QCOMPARE(runUnderFileSizeLimit(offset, loadEntry), "no error");
            QCOMPARE(countFiles(getCacheDirectory()), 0);
        }
    }

    void writesTargetOfSymbolicLink() {
        // The link dangles at first, and its target is relative to a directory that is reached through a
        // link.
        std::filesystem::create_directories(directory_->getPath("a/b"));
        std::filesystem::create_symlink("a/b", directory_->getPath("alias"));
        std::filesystem::create_symlink("../target", directory_->getPath("a/b/link"));
        for (const char* content : {"first", "second"}) {
            writeFile(directory_->getPath("alias/link"), content);
            QCOMPARE(readFileContent(directory_->getPath("a/target")), content);
            QVERIFY(std::filesystem::is_symlink(directory_->getPath("a/b/link")));
        }
    }

    void rejectsBadGzipChecksum_data() {
        QTest::addColumn<bool>("isTar");
        QTest::addColumn<QString>("memberSuffix");
        QTest::newRow("gzip") << false << "";
        QTest::newRow("first member of tar") << true << "/a.txt";
        QTest::newRow("last member of tar") << true << "/b.txt";
    }

    void rejectsBadGzipChecksum() {
        QFETCH(bool, isTar);
        QFETCH(QString, memberSuffix);
        const std::string text = "cat 1 0\ndog 0 1\n" + std::string(600'000, '\n');
        const std::string bytes = compressWithGzip(
            isTar ? readFileContent(directory_->writeArchive("a.tar", {{"a.txt", text}, {"b.txt", text}}))
                  : text);
        const auto load = [&](const std::string& content) {
            const std::string path = directory_->writeFile("a.gz", content) + memberSuffix.toStdString();
            return captureErrorMessage([&] { loadEmbeddings(path); });
        };
        // The trailer has the CRC and the length.
        for (std::size_t offset = bytes.size() - 8; offset < bytes.size(); ++offset) {
            std::string corruptBytes = bytes;
            corruptBytes[offset] ^= 1;
            VERIFY_HAS(load(corruptBytes), "truncated or corrupt (incorrect");
            VERIFY_HAS(load(bytes.substr(0, offset)), "truncated or corrupt");
        }
        VERIFY_HAS(captureErrorMessage([&] {
                       InputFile::forEachMember(directory_->getPath("a.gz"),
                                                [](const std::string&, InputFile&) {});
                   }),
                   "truncated or corrupt");
        QCOMPARE(countFiles(getCacheDirectory()), 0);
        QCOMPARE(load(bytes), "no error");
    }

    void readsConcatenatedGzipMembers() {
        const std::string bytes =
            compressWithGzip("first ") + compressWithGzip("second") + std::string(9, '\0');
        QCOMPARE(InputFile(directory_->writeFile("a.gz", bytes)).readText(), "first second");
    }

    void cancelsAndResumesCopyOfStalledPipe() {
        std::array<int, 2> descriptors{};
        QCOMPARE(::pipe(descriptors.data()), 0);
        const std::string path = std::format("/dev/fd/{}", descriptors[0]);
        QVERIFY(!writeAllBytes(descriptors[1], "first "));
        std::stop_source stopSource;
        const std::jthread canceller([&] {
            for (int unreadByteCount = 1; unreadByteCount > 0; std::this_thread::yield()) {
                ::ioctl(descriptors[0], FIONREAD, &unreadByteCount);
            }
            stopSource.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(CancelledError, getFileIdentity(path, {stopSource.get_token()}));
        QVERIFY(!writeAllBytes(descriptors[1], "second"));
        ::close(descriptors[1]);
        QCOMPARE(InputFile(path).readText(), "first second");
        ::close(descriptors[0]);
    }

    void cancelsReadingAndHashing() {
        const std::string path = directory_->writeFile("a.txt", "a,b\n");
        std::stop_source stopSource;
        const TaskContext context{stopSource.get_token()};
        InputFile file(path, context);
        stopSource.request_stop();
        QVERIFY_THROWS_EXCEPTION(CancelledError, file.readText());
        QVERIFY_THROWS_EXCEPTION(CancelledError, computeFileHash(path, context));
        QCOMPARE(countFiles(getCacheDirectory()), 0);
    }

    void normalizesMemberNames() {
        const std::string path =
            directory_->writeArchive("data.tgz", {{"./v.txt", "v"}, {".//a/./w.txt", "w"}});
        QCOMPARE(InputFile(path + "/v.txt").readText(), "v");
        QCOMPARE(InputFile(path + "/./v.txt").readText(), "v");
        QCOMPARE(InputFile(path + "/a/w.txt").readText(), "w");
    }
};

QTEST_GUILESS_MAIN(TestFiles)
#include "test_files.moc"
