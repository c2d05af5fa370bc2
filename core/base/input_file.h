#pragma once

// Reads input files, which may be compressed or inside an archive. The format is detected from the content.
// An archive member is addressed like a file in a directory: glove.6B.zip/glove.6B.50d.txt.
// A pipe is read once, and can then be opened any number of times: see input_spool.h.

#include "core/base/error.h"
#include "core/base/task_context.h"

#include <QFileInfo>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct archive;

namespace loewner {

class GzipReader;

/// The path names an archive of several data files, but no member.
class AmbiguousArchiveError : public Error {
public:
    AmbiguousArchiveError(const std::string& path, std::vector<std::string> names);

    std::string archivePath;
    std::vector<std::string> memberNames;
};

class InputFile {
public:
    /// Opens a file, an archive member, or the only data file of an archive. Opening and every read are
    /// cancellation points of `context`.
    explicit InputFile(const std::string& path, const TaskContext& context = {});

    /// Calls `readMember` for each data file of an archive.
    static void forEachMember(const std::string& path,
                              const std::function<void(const std::string& name, InputFile& file)>& readMember,
                              const TaskContext& context = {});

    /// Appends up to `maxByteCount` bytes. Returns false at the end of the file, and only then has the
    /// checksum of a compressed file been verified.
    bool readInto(std::string& buffer, std::size_t maxByteCount);

    /// The whole file as UTF-8. A byte-order mark may select another Unicode encoding.
    std::string readText();

    /// The fraction of the file on disk that has been read.
    double getProgress() const;

private:
    /// Selects the constructor that opens the archive but no member.
    struct NoMemberTag {};
    InputFile(std::string path, TaskContext context, NoMemberTag);

    /// Returns the member's name, or nullopt at the end of the archive.
    std::optional<std::string> openNextMember();
    bool isCompressed() const;
    /// Decompresses and discards the rest of the current member.
    void skipMemberData();
    void requireSingleMember() const;
    /// Skips to the end of a compressed archive, where its checksum is.
    void verifyArchiveChecksum();
    [[noreturn]] void throwArchiveError() const;

    std::string path_;
    TaskContext context_;
    std::uint64_t compressedByteCount_ = 0;
    std::uint64_t decompressedByteCount_ = 0;
    /// Whether no other member will be read after the current one.
    bool readsSingleMember_ = false;
    /// Whether that member has been read to its end.
    bool isAtEnd_ = false;
    /// Null unless the file is compressed with gzip. `archive_` reads from it.
    std::shared_ptr<GzipReader> gzipReader_;
    std::unique_ptr<archive, int (*)(archive*)> archive_;
};

QFileInfo getFileInfo(const std::string& path);

/// The archive's path if `path` names an archive member, and otherwise `path`.
std::string getPathOnDisk(const std::string& path);

std::string getFileName(const std::string& path);

/// A key that changes whenever the file does, or any file in the directory. A missing file is an Error.
std::string getFileIdentity(const std::string& path, const TaskContext& context = {});

/// The XXH3 hash of the bytes on disk, in hexadecimal. For a directory, the hash of its files' hashes.
std::string computeFileHash(const std::string& path, const TaskContext& context = {});

} // namespace loewner
