#include "core/catalogue/download.h"
#include "tests/support/file_server.h"
#include "tests/support/file_size_limit.h"
#include "tests/support/test_support.h"

#include <QProcess>

using namespace loewner;

class TestDownload : public QObject {
    Q_OBJECT

    static QStringList listFileNames(const TemporaryDirectory& temporaryDirectory) {
        return QDir(QString::fromStdString(temporaryDirectory.getPath())).entryList(QDir::Files);
    }

private slots:
    void catalogueDescribesEveryFile() {
        QVERIFY(!getCatalogue().empty());
        for (const CatalogueItem& item : getCatalogue()) {
            QVERIFY(!item.license.empty() && !item.files.empty());
            for (const RemoteFile& file : item.files) {
                QVERIFY(file.url.starts_with("https://") && file.byteCount > 0);
                QCOMPARE(file.sha256.size(), 64U);
            }
        }
    }

    void downloadsCompleteFile_data() {
        QTest::addColumn<bool>("expectsRangeRequest");
        QTest::newRow("/good") << false;
        QTest::newRow("/redirect") << false;
        QTest::newRow("/cut") << true;
        QTest::newRow("/cut-and-ignore-range") << true;
    }

    void downloadsCompleteFile() {
        QFETCH(bool, expectsRangeRequest);
        FileServer server;
        const TemporaryDirectory temporaryDirectory;
        const RemoteFile file = server.getRemoteFile(QTest::currentDataTag());
        QCOMPARE(readFileContent(downloadFile(file, temporaryDirectory.getPath())),
                 server.content.toStdString());
        QCOMPARE(!server.rangeHeaders.back().isEmpty(), expectsRangeRequest);
        QCOMPARE(listFileNames(temporaryDirectory), QStringList{"data.txt"});
        const qsizetype requestCount = server.rangeHeaders.size();
        downloadFile(file, temporaryDirectory.getPath());
        QCOMPARE(server.rangeHeaders.size(), requestCount);
    }

    void acceptsRepackedArchiveByItsMember() {
        FileServer server;
        const TemporaryDirectory directory;
        RemoteFile file = server.getRemoteFile("/good");
        file.name = "data.zip";
        file.member = {"v.txt", {"", file.sha256}};
        const std::string path =
            directory.writeArchive(file.name, {{"other.txt", "x"}, {"v.txt", server.content.toStdString()}});
        QCOMPARE(downloadFile(file, directory.getPath()), path);
        directory.writeArchive(file.name, {{"v.txt", "other content"}});
        VERIFY_HAS(captureErrorMessage([&] { downloadFile(file, directory.getPath()); }),
                   "differs from the catalogue");
        QVERIFY(server.rangeHeaders.isEmpty());
    }

    void reportsShortWriteAndResumes() {
        FileServer server;
        const RemoteFile file = server.getRemoteFile("/good");
        for (const std::size_t offset : getFailureOffsets(file.byteCount)) {
            const TemporaryDirectory temporaryDirectory;
            const auto download = [&] { downloadFile(file, temporaryDirectory.getPath()); };
            VERIFY_HAS(runUnderFileSizeLimit(offset, download), "data.txt.part: File too large.");
            QCOMPARE(listFileNames(temporaryDirectory), QStringList{"data.txt.part"});
            download();
            QCOMPARE(readFileContent(temporaryDirectory.getPath("data.txt")), server.content.toStdString());
        }
    }

    void resumesAfterProcessIsKilled() {
        FileServer server;
        const TemporaryDirectory temporaryDirectory;
        const RemoteFile file = server.getRemoteFile("/stall");
        QProcess childProcess;
        childProcess.start(QCoreApplication::applicationFilePath(),
                           toQStringList({"download", file.url, temporaryDirectory.getPath()}));
        QTRY_VERIFY_WITH_TIMEOUT(!readFileContent(temporaryDirectory.getPath("data.txt.part")).empty(),
                                 30'000);
        childProcess.kill();
        childProcess.waitForFinished();
        QVERIFY(!listFileNames(temporaryDirectory).contains("data.txt"));

        QCOMPARE(readFileContent(downloadFile(file, temporaryDirectory.getPath())),
                 server.content.toStdString());
        QVERIFY(!server.rangeHeaders.back().isEmpty());
        QCOMPARE(listFileNames(temporaryDirectory), QStringList{"data.txt"});
    }

    void failedDownloadLeavesNoFile() {
        FileServer server;
        const TemporaryDirectory temporaryDirectory;
        VERIFY_HAS(captureErrorMessage(
                       [&] { downloadFile(server.getRemoteFile("/wrong"), temporaryDirectory.getPath()); }),
                   "SHA-256");
        const RemoteFile missingFile = server.getRemoteFile("/missing");
        VERIFY_HAS(captureErrorMessage([&] { downloadFile(missingFile, temporaryDirectory.getPath()); }),
                   "Not Found");
        server.close();
        VERIFY_HAS(captureErrorMessage([&] { downloadFile(missingFile, temporaryDirectory.getPath()); }),
                   "download it manually from " + missingFile.url);
        QCOMPARE(listFileNames(temporaryDirectory), QStringList());
    }

    void reportsFullDisk() {
        FileServer server;
        const TemporaryDirectory temporaryDirectory;
        QVERIFY(
            QFile::link("/dev/full", QString::fromStdString(temporaryDirectory.getPath("data.txt.part"))));
        VERIFY_HAS(captureErrorMessage(
                       [&] { downloadFile(server.getRemoteFile("/good"), temporaryDirectory.getPath()); }),
                   "No space left");
        QVERIFY(!listFileNames(temporaryDirectory).contains("data.txt"));
    }

    void preservesExistingFileWithOtherContent() {
        FileServer server;
        const TemporaryDirectory temporaryDirectory;
        const std::string existingPath = temporaryDirectory.writeFile("data.txt", "existing content");
        VERIFY_HAS(captureErrorMessage(
                       [&] { downloadFile(server.getRemoteFile("/good"), temporaryDirectory.getPath()); }),
                   "already exists");
        QCOMPARE(readFileContent(existingPath), "existing content");
    }
};

/// With the arguments "download URL DIRECTORY", runs the child process of resumesAfterProcessIsKilled.
int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    if (argc == 4 && std::string_view(argv[1]) == "download") {
        const RemoteFile file{.name = "data.txt", .url = argv[2], .byteCount = 1 << 30};
        return captureErrorMessage([&] { downloadFile(file, argv[3]); }) == "no error" ? 0 : 1;
    }
    TestDownload tests;
    return QTest::qExec(&tests, argc, argv);
}

#include "test_download.moc"
