#include "core/catalogue/download.h"

#include "core/base/input_file.h"
#include "core/base/output_file.h"
#include "core/base/process_lock.h"

#include <QCryptographicHash>
#include <QDir>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxyFactory>
#include <QNetworkReply>

#include <algorithm>
#include <expected>
#include <utility>

namespace loewner {
namespace {

constexpr int maxDownloadAttemptCount = 4;
constexpr int transferTimeoutMs = 30'000;
constexpr int httpStatusOk = 200;
constexpr int httpStatusPartialContent = 206;

double getRemoteFileFraction(qint64 byteCount, const RemoteFile& remoteFile) {
    return static_cast<double>(byteCount) / static_cast<double>(remoteFile.byteCount);
}

[[noreturn]] void throwDownloadWriteError(const QString& path, const QFile& file) {
    throw WriteError(path.toStdString(), file.errorString().toStdString());
}

bool matchesRemoteChecksum(const QString& path, const RemoteFile& remoteFile, const TaskContext& context) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || std::cmp_not_equal(file.size(), remoteFile.byteCount)) {
        return false;
    }
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (QByteArray block; !(block = file.read(1 << 20)).isEmpty();) {
        context.reportProgress("Verifying " + remoteFile.name, getRemoteFileFraction(file.pos(), remoteFile));
        hash.addData(block);
    }
    return hash.result().toHex().toStdString() == remoteFile.sha256;
}

/// The archive's other members have only their CRC, which is verified when they are read.
bool containsKnownMember(const QString& path, const RemoteFile& remoteFile, const TaskContext& context) {
    if (!remoteFile.member || !QFile::exists(path)) {
        return false;
    }
    QCryptographicHash hash(QCryptographicHash::Sha256);
    try {
        InputFile member(std::format("{}/{}", path.toStdString(), remoteFile.member->name), context);
        for (std::string block; member.readInto(block, 1 << 20); block.clear()) {
            context.reportProgress("Verifying " + remoteFile.name, member.getProgress());
            hash.addData(QByteArrayView(block));
        }
    } catch (const Error&) {
        return false;
    }
    return std::ranges::contains(remoteFile.member->sha256s, hash.result().toHex().toStdString());
}

/// Makes one request, and appends the response to `partialFile`. Fails if the file is still incomplete.
std::expected<void, std::string> requestRemainingBytes(const RemoteFile& remoteFile, QFile& partialFile,
                                                       const TaskContext& context) {
    QNetworkRequest request(QUrl(QString::fromStdString(remoteFile.url)));
    request.setTransferTimeout(transferTimeoutMs);
    // A compressed transfer would not match the byte ranges.
    request.setRawHeader("Accept-Encoding", "identity");
    if (partialFile.size() > 0) {
        request.setRawHeader("Range", "bytes=" + QByteArray::number(partialFile.size()) + "-");
    }
    QNetworkAccessManager network;
    QNetworkReply* reply = network.get(request);
    QEventLoop eventLoop;
    bool hasReceivedData = false;
    std::error_code writeError;
    const auto writeReceivedData = [&] {
        const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        if (writeError || (status != httpStatusOk && status != httpStatusPartialContent)) {
            return;
        }
        // A server that ignores the Range header sends the whole file.
        if (!std::exchange(hasReceivedData, true) && status == httpStatusOk && partialFile.size() > 0) {
            partialFile.resize(0);
        }
        const QByteArray bytes = reply->readAll();
        writeError = writeAllBytes(partialFile.handle(), std::string_view(bytes.data(), bytes.size()));
        if (writeError || std::cmp_greater(partialFile.size(), remoteFile.byteCount)) {
            eventLoop.quit();
        } else if (context.onProgress) {
            // reportProgress could throw through the event loop.
            context.onProgress("Downloading " + remoteFile.name,
                               getRemoteFileFraction(partialFile.size(), remoteFile));
        }
    };
    QObject::connect(reply, &QNetworkReply::readyRead, &eventLoop, writeReceivedData);
    QObject::connect(reply, &QNetworkReply::finished, &eventLoop, &QEventLoop::quit);
    const std::stop_callback onStop(
        context.stopToken, [&] { QMetaObject::invokeMethod(&eventLoop, "quit", Qt::QueuedConnection); });
    eventLoop.exec();
    context.throwIfCancelled();
    if (writeError) {
        throw WriteError(partialFile.fileName().toStdString(), writeError.message());
    }
    if (std::cmp_less(partialFile.size(), remoteFile.byteCount)) {
        return std::unexpected(reply->error() == QNetworkReply::NoError
                                   ? "the connection closed before the end of the file"
                                   : reply->errorString().toStdString());
    }
    return {};
}

/// Retries while each request makes progress.
void completePartialFile(const RemoteFile& remoteFile, QFile& partialFile, const std::string& directory,
                         const TaskContext& context) {
    QNetworkProxyFactory::setUseSystemConfiguration(true);
    for (int attemptCount = 1; std::cmp_less(partialFile.size(), remoteFile.byteCount); ++attemptCount) {
        const qint64 previousSize = partialFile.size();
        const auto result = requestRemainingBytes(remoteFile, partialFile, context);
        if (!result && (attemptCount == maxDownloadAttemptCount || partialFile.size() == previousSize)) {
            if (partialFile.size() == 0) {
                partialFile.remove();
            }
            throw Error("Cannot download {}: {}. Retry later, or download it manually from {} into {}.",
                        remoteFile.name, result.error(), remoteFile.url, directory);
        }
    }
}

} // namespace

std::string downloadFile(const RemoteFile& file, const std::string& directory, const TaskContext& context) {
    const QDir targetDirectory(QString::fromStdString(directory));
    const QString path = targetDirectory.filePath(QString::fromStdString(file.name));
    if (matchesRemoteChecksum(path, file, context) || containsKnownMember(path, file, context)) {
        return path.toStdString();
    }
    if (QFile::exists(path)) {
        throw Error("{} already exists, and differs from the catalogue's file. Move or delete it first.",
                    path.toStdString());
    }
    targetDirectory.mkpath(".");
    ProcessLock lock(path);
    if (!lock.tryLock() && lock.error() == QLockFile::LockFailedError) {
        throw Error("Another Loewner process is downloading {}.", file.name);
    }
    QFile partialFile(path + ".part");
    if (!partialFile.open(QIODevice::Append | QIODevice::Unbuffered)) {
        throwDownloadWriteError(partialFile.fileName(), partialFile);
    }
    completePartialFile(file, partialFile, directory, context);
    partialFile.close();
    if (!matchesRemoteChecksum(partialFile.fileName(), file, context)) {
        partialFile.remove();
        throw Error("The download of {} does not match the catalogue's SHA-256, and was deleted.", file.name);
    }
    if (!partialFile.rename(path)) {
        throwDownloadWriteError(path, partialFile);
    }
    return path.toStdString();
}

} // namespace loewner
