#include "core/base/cache.h"

#include "core/base/output_file.h"
#include "core/base/process_lock.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

namespace loewner {
namespace {

constexpr std::uint64_t maxCacheBytes = 8ULL << 30;
constexpr int cacheLockPollIntervalMs = 50;

QDir openCacheDirectory() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/loewner";
}

QString getCacheEntryPath(const CacheKey& key) {
    const QByteArray digest =
        QCryptographicHash::hash(QByteArray::fromStdString(key.identity), QCryptographicHash::Sha256);
    return openCacheDirectory().filePath(QString::fromStdString(key.formatId) + "-" +
                                         QString::fromLatin1(digest.toHex().left(24)) + ".store");
}

/// Keeps the newest entries that fit in `capacityBytes`, and `retainedPath`. Returns the bytes freed.
std::uint64_t evictCacheEntries(std::uint64_t capacityBytes, const QString& retainedPath) {
    std::uint64_t totalBytes = 0;
    std::uint64_t freedBytes = 0;
    for (const QFileInfo& entry : openCacheDirectory().entryInfoList({"*.store"}, QDir::Files, QDir::Time)) {
        totalBytes += entry.size();
        if (totalBytes > capacityBytes && entry.filePath() != retainedPath &&
            QFile::remove(entry.filePath())) {
            freedBytes += entry.size();
        }
    }
    return freedBytes;
}

/// Returns nullopt if the file cannot be written. The caller must hold the entry's lock.
std::optional<MappedArrayFile> buildCacheEntry(const QString& path, const MappedArrayFile::Builder& build) {
    // Under the lock, any temporary file of this entry belongs to a terminated process.
    for (const QFileInfo& orphan :
         openCacheDirectory().entryInfoList({QFileInfo(path).fileName() + ".??????"})) {
        QFile::remove(orphan.filePath());
    }
    try {
        writeFile(path.toStdString(), [&](QIODevice& file) {
            MappedArrayWriter writer(file);
            build(writer);
            writer.finish();
        });
    } catch (const WriteError&) {
        return std::nullopt;
    }
    evictCacheEntries(maxCacheBytes, path);
    return MappedArrayFile::mapFile(path.toStdString());
}

} // namespace

MappedArrayFile getOrBuildCached(const CacheKey& key, const MappedArrayFile::Builder& build,
                                 const TaskContext& context) {
    const QString path = getCacheEntryPath(key);
    std::optional<MappedArrayFile> entry = MappedArrayFile::mapFile(path.toStdString());
    if (entry) {
        return *entry;
    }

    openCacheDirectory().mkpath(".");
    ProcessLock lock(path);
    while (!lock.tryLock(cacheLockPollIntervalMs) && lock.error() == QLockFile::LockFailedError) {
        context.reportProgress("Waiting for another Loewner process to write the cache", 0);
    }
    // The previous owner of the lock may have built the entry.
    entry = MappedArrayFile::mapFile(path.toStdString());
    if (!entry && lock.isLocked()) {
        entry = buildCacheEntry(path, build);
    }
    return entry ? *entry : MappedArrayFile::buildInMemory(build);
}

std::string getCacheDirectory() {
    return openCacheDirectory().path().toStdString();
}

std::uint64_t clearCache() {
    return evictCacheEntries(0, {});
}

} // namespace loewner
