#include "core/base/input_file.h"

#include "core/base/cache.h"
#include "core/base/content_hasher.h"
#include "core/base/file_id.h"
#include "core/base/gzip_reader.h"
#include "core/base/input_spool.h"
#include "core/base/limits.h"
#include "core/base/output_guard.h"
#include "core/base/text.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QStringDecoder>
#include <archive.h>
#include <archive_entry.h>

#include <algorithm>

namespace loewner {
namespace {

constexpr std::size_t inputBlockBytes = 1 << 18;
constexpr std::size_t maxListedMemberCount = 6;

/// Hidden files, macOS resource forks, READMEs and licences.
bool isArchiveMetadata(const std::string& memberName) {
    static const QRegularExpression pattern(R"((^|/)(__MACOSX/|\.[^./]|(readme|licen[cs]e|copying)[^/]*$))",
                                            QRegularExpression::CaseInsensitiveOption);
    return pattern.match(QString::fromStdString(memberName)).hasMatch();
}

/// Removes the redundant components of a name such as ./data//v.txt, and a leading slash.
std::string normalizeMemberName(const std::string& name) {
    return QDir::cleanPath(QString::fromStdString("./" + name)).toStdString();
}

/// The status of the file on disk. Throws if it is missing, or is an output of the command.
struct stat requireValidInput(const std::string& path) {
    const std::optional<struct stat> status = getFileStatus(getPathOnDisk(path));
    if (!status) {
        throw Error("Cannot read {}: there is no such file.", path);
    }
    declareInputFile(path);
    return *status;
}

/// libarchive's read callback.
la_ssize_t readGzipBlock(archive* /*reader*/, void* clientData, const void** data) {
    GzipReader& gzipReader = *static_cast<GzipReader*>(clientData);
    const std::span<const char> block = gzipReader.readBlock();
    *data = block.data();
    return gzipReader.getError().empty() ? std::ssize(block) : ARCHIVE_FATAL;
}

/// Concatenates `computeKey` of each file in the directory, in order of name.
std::string concatenateFileKeys(const std::string& directory,
                                std::string (*computeKey)(const std::string&, const TaskContext&),
                                const TaskContext& context) {
    std::string keys;
    for (const QFileInfo& file :
         QDir(QString::fromStdString(directory)).entryInfoList(QDir::Files, QDir::Name)) {
        keys += computeKey(file.filePath().toStdString(), context);
    }
    return keys;
}

std::uint64_t hashPathContent(const std::string& path, const TaskContext& context) {
    ContentHasher hasher;
    if (getFileInfo(path).isDir()) {
        hasher.addBytes(concatenateFileKeys(path, computeFileHash, context));
        return hasher.getHash();
    }
    QFile file(QString::fromStdString(getPathOnDisk(path)));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        throw Error("Cannot read {}: {}.", path, file.errorString().toStdString());
    }
    for (QByteArray block; !(block = file.read(inputBlockBytes)).isEmpty();) {
        context.throwIfCancelled();
        hasher.addBytes(std::string_view(block.data(), block.size()));
    }
    return hasher.getHash();
}

} // namespace

AmbiguousArchiveError::AmbiguousArchiveError(const std::string& path, std::vector<std::string> names)
    : Error("{} contains {} files ({}{}). Specify the one to read, as in {}/{}.", path, names.size(),
            joinStrings(std::span(names).first(std::min(names.size(), maxListedMemberCount)), ", "),
            names.size() > maxListedMemberCount ? ", …" : "", path, names.front()),
      archivePath(path), memberNames(std::move(names)) {}

InputFile::InputFile(std::string path, TaskContext context, NoMemberTag)
    : path_(std::move(path)), context_(std::move(context)), archive_(archive_read_new(), archive_read_free) {
    requireValidInput(path_);
    const std::string pathOnDisk = getPathOnDisk(path_);
    const QFileInfo fileInfo = getFileInfo(pathOnDisk);
    if (fileInfo.isDir()) {
        throw Error("Cannot read {}: it is a directory.", path_);
    }
    if (!fileInfo.isReadable()) {
        throw Error("Cannot read {}: permission denied.", path_);
    }
    const InputSpool* spool = findInputSpool(pathOnDisk, context_);
    const std::string contentPath = spool ? spool->path : pathOnDisk;
    compressedByteCount_ = getFileInfo(contentPath).size();
    for (const auto enableFormat :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd, archive_read_support_format_zip, archive_read_support_format_tar,
          archive_read_support_format_raw, archive_read_support_format_empty}) {
        enableFormat(archive_.get());
    }
    if (auto gzipReader = std::make_shared<GzipReader>(contentPath); gzipReader->isGzipFile()) {
        gzipReader_ = std::move(gzipReader);
    }
    const int status =
        gzipReader_ ? archive_read_open(archive_.get(), gzipReader_.get(), nullptr, readGzipBlock, nullptr)
                    : archive_read_open_filename(archive_.get(), contentPath.c_str(), inputBlockBytes);
    if (status != ARCHIVE_OK) {
        throwArchiveError();
    }
}

InputFile::InputFile(const std::string& path, const TaskContext& context)
    : InputFile(path, context, NoMemberTag()) {
    readsSingleMember_ = true;
    const std::string pathOnDisk = getPathOnDisk(path);
    const std::string requestedMember = path.substr(std::min(pathOnDisk.size() + 1, path.size()));
    std::optional<std::string> member = openNextMember();
    if (!member) {
        throw Error("{} is empty.", path);
    }
    if (requestedMember.empty()) {
        requireSingleMember();
        return;
    }
    while (member != normalizeMemberName(requestedMember)) {
        skipMemberData();
        member = openNextMember();
        if (!member) {
            throw Error("Cannot read {}: the archive {} contains no such file.", path, pathOnDisk);
        }
    }
}

void InputFile::forEachMember(const std::string& path,
                              const std::function<void(const std::string&, InputFile&)>& readMember,
                              const TaskContext& context) {
    InputFile file(path, context, NoMemberTag());
    while (const std::optional<std::string> member = file.openNextMember()) {
        readMember(*member, file);
        file.skipMemberData();
    }
}

std::optional<std::string> InputFile::openNextMember() {
    for (archive_entry* entry = nullptr;; skipMemberData()) {
        context_.throwIfCancelled();
        const int status = archive_read_next_header(archive_.get(), &entry);
        if (status == ARCHIVE_EOF) {
            // The gzip checksum follows the padding of a tar archive.
            while (gzipReader_ && !gzipReader_->readBlock().empty()) {
                context_.throwIfCancelled();
            }
            if (gzipReader_ && !gzipReader_->getError().empty()) {
                throwArchiveError();
            }
            return std::nullopt;
        }
        if (status < ARCHIVE_WARN) {
            throwArchiveError();
        }
        const char* pathname = archive_entry_pathname(entry);
        std::string name = normalizeMemberName(pathname ? pathname : "");
        if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW ||
            (archive_entry_filetype(entry) == AE_IFREG && !isArchiveMetadata(name))) {
            return name;
        }
    }
}

bool InputFile::isCompressed() const {
    return gzipReader_ || archive_filter_code(archive_.get(), 0) != ARCHIVE_FILTER_NONE;
}

void InputFile::skipMemberData() {
    // archive_read_next_header would do it in one call, which cannot be cancelled. Without compression it
    // seeks.
    const void* data = nullptr;
    std::size_t byteCount = 0;
    la_int64_t offset = 0;
    for (int status = ARCHIVE_OK; status != ARCHIVE_EOF && isCompressed();) {
        context_.throwIfCancelled();
        status = archive_read_data_block(archive_.get(), &data, &byteCount, &offset);
        if (status < ARCHIVE_WARN) {
            throwArchiveError();
        }
    }
}

void InputFile::requireSingleMember() const {
    if (archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW) {
        return;
    }
    std::vector<std::string> names;
    forEachMember(path_, [&](const std::string& name, InputFile&) { names.push_back(name); }, context_);
    // Office Open XML and OpenDocument files are ZIP archives.
    if (std::ranges::contains(names, "[Content_Types].xml") || std::ranges::contains(names, "content.xml")) {
        throw Error("{} is a spreadsheet or a document. Save it as CSV first.", path_);
    }
    if (names.size() > 1) {
        throw AmbiguousArchiveError(path_, std::move(names));
    }
}

void InputFile::verifyArchiveChecksum() {
    while (isCompressed() && openNextMember()) {
        skipMemberData();
    }
}

bool InputFile::readInto(std::string& buffer, std::size_t maxByteCount) {
    if (isAtEnd_) {
        return false;
    }
    const std::size_t offset = buffer.size();
    buffer.resize(offset + maxByteCount);
    std::size_t byteCount = 0;
    while (byteCount < maxByteCount) {
        context_.throwIfCancelled();
        const la_ssize_t blockByteCount =
            archive_read_data(archive_.get(), buffer.data() + offset + byteCount,
                              std::min(maxByteCount - byteCount, inputBlockBytes));
        if (blockByteCount < 0) {
            throwArchiveError();
        }
        if (blockByteCount == 0) {
            break;
        }
        byteCount += blockByteCount;
    }
    buffer.resize(offset + byteCount);
    decompressedByteCount_ += byteCount;
    const std::uint64_t byteLimit = std::clamp(compressedByteCount_ * limits::maxCompressionRatio,
                                               limits::maxTextBytes, limits::maxUnpackedBytes);
    if (decompressedByteCount_ > byteLimit) {
        throw Error("{} decompresses to more than {} MB, the limit for a file of its size.", path_,
                    byteLimit >> 20);
    }
    if (byteCount == 0 && readsSingleMember_) {
        isAtEnd_ = true;
        verifyArchiveChecksum();
    }
    return byteCount > 0;
}

std::string InputFile::readText() {
    std::string bytes;
    while (readInto(bytes, inputBlockBytes)) {
        if (std::max<std::uint64_t>(bytes.size(), compressedByteCount_) > limits::maxTextBytes) {
            throw Error("{} is larger than the limit of {} MB.", path_, limits::maxTextBytes >> 20);
        }
    }
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    std::string text;
    text.reserve(bytes.size());
    QStringEncoder encoder(QStringConverter::Utf8);
    for (std::size_t offset = 0; offset < bytes.size(); offset += inputBlockBytes) {
        context_.throwIfCancelled();
        const QString block = decoder(std::string_view(bytes).substr(offset, inputBlockBytes));
        const bool isInvalid = decoder.hasError();
        if (const qsizetype index = block.indexOf(isInvalid ? u'\uFFFD' : u'\0'); index >= 0) {
            throw Error("{}, line {}: the text {}. Save the file as UTF-8.", path_,
                        std::ranges::count(text, '\n') + block.left(index).count(u'\n') + 1,
                        isInvalid ? "is not UTF-8" : "has a NUL character, as binary data and UTF-16 do");
        }
        const QByteArray encodedBlock = encoder(block);
        text.append(encodedBlock.data(), encodedBlock.size());
    }
    return text;
}

double InputFile::getProgress() const {
    return static_cast<double>(gzipReader_ ? gzipReader_->getOffset()
                                           : archive_filter_bytes(archive_.get(), -1)) /
           static_cast<double>(std::max<std::uint64_t>(compressedByteCount_, 1));
}

void InputFile::throwArchiveError() const {
    std::string cause = gzipReader_ ? gzipReader_->getError() : "";
    if (const char* archiveCause = archive_error_string(archive_.get()); cause.empty() && archiveCause) {
        cause = archiveCause;
    }
    throw Error("Cannot read {}: the file is truncated or corrupt{}.", path_,
                cause.empty() ? "" : std::format(" ({})", cause));
}

QFileInfo getFileInfo(const std::string& path) {
    return QFileInfo(QString::fromStdString(path));
}

std::string getPathOnDisk(const std::string& path) {
    for (std::size_t end = path.size(); end > 0 && end != std::string::npos; end = path.rfind('/', end - 1)) {
        if (const QFileInfo prefix = getFileInfo(path.substr(0, end)); prefix.exists()) {
            return prefix.isDir() ? path : path.substr(0, end);
        }
    }
    return path;
}

std::string getFileName(const std::string& path) {
    return QFileInfo(QDir::cleanPath(QString::fromStdString(path))).fileName().toStdString();
}

std::string getFileIdentity(const std::string& path, const TaskContext& context) {
    const struct stat status = requireValidInput(path);
    const std::string pathOnDisk = getPathOnDisk(path);
    if (const InputSpool* spool = findInputSpool(pathOnDisk, context)) {
        return std::format("{}|{:016x}\n", path, spool->contentHash);
    }
    const QFileInfo fileInfo = getFileInfo(pathOnDisk);
    if (fileInfo.isDir()) {
        return concatenateFileKeys(path, getFileIdentity, context);
    }
    return std::format("{}{}|{}|{}|{}|{}\n", fileInfo.canonicalFilePath().toStdString(),
                       path.substr(pathOnDisk.size()), status.st_ino, fileInfo.size(),
                       fileInfo.lastModified().toMSecsSinceEpoch(),
                       fileInfo.metadataChangeTime().toMSecsSinceEpoch());
}

std::string computeFileHash(const std::string& path, const TaskContext& context) {
    if (const InputSpool* spool = findInputSpool(getPathOnDisk(path), context)) {
        return std::format("{:016x}", spool->contentHash);
    }
    const MappedArrayFile entry = getOrBuildCached(
        {"hash-1", getFileIdentity(path, context)},
        [&](MappedArrayWriter& writer) { writer.writeValue("hash", hashPathContent(path, context)); },
        context);
    return std::format("{:016x}", entry.getValue<std::uint64_t>("hash"));
}

} // namespace loewner
