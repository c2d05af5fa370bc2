#include "core/base/output_file.h"

#include "core/base/file_id.h"
#include "core/base/output_guard.h"
#include "core/base/text.h"

#include <QFileInfo>
#include <QSaveFile>
#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

namespace loewner {
namespace {

[[noreturn]] void throwSystemWriteError(const std::string& path, int errorNumber) {
    throw WriteError(path, std::generic_category().message(errorNumber));
}

/// An unbuffered device whose `write` either writes every byte or throws.
class CheckedOutputDevice : public QIODevice {
public:
    CheckedOutputDevice(std::string path, int descriptor) : path_(std::move(path)), descriptor_(descriptor) {
        QIODevice::open(WriteOnly | Unbuffered);
    }

    bool isSequential() const override { return true; }

protected:
    qint64 readData(char* /*data*/, qint64 /*maxByteCount*/) override { return -1; }

    qint64 writeData(const char* data, qint64 byteCount) override {
        if (const std::error_code error = writeAllBytes(descriptor_, std::string_view(data, byteCount))) {
            throw WriteError(path_, error.message());
        }
        return byteCount;
    }

private:
    std::string path_;
    int descriptor_;
};

struct OutputTarget {
    /// Without symbolic links. The file need not exist.
    std::filesystem::path path;
    /// Set if the path names one of this process's descriptors, as /dev/stdout does. The descriptor may refer
    /// to a regular file, whose offset and append mode must be kept.
    std::optional<int> descriptor;
    std::optional<struct stat> status;

    bool isStream() const {
        return descriptor || (status && !S_ISREG(status->st_mode) && !S_ISDIR(status->st_mode));
    }
};

OutputTarget resolveOutputTarget(const std::string& path) {
    namespace fs = std::filesystem;
    constexpr int maxSymbolicLinkCount = 40;
    try {
        fs::path target = fs::absolute(path);
        for (int linkCount = 0; linkCount < maxSymbolicLinkCount; ++linkCount) {
            const fs::path directory = fs::canonical(target.parent_path());
            target = directory / target.filename();
            if (!fs::is_symlink(target)) {
                return {.path = target, .status = getFileStatus(target)};
            }
            if (directory == std::format("/proc/{}/fd", getpid())) {
                return {.path = target, .descriptor = std::stoi(target.filename())};
            }
            target = directory / fs::read_symlink(target);
        }
    } catch (const fs::filesystem_error& error) {
        throw WriteError(path, error.code().message());
    }
    throwSystemWriteError(path, ELOOP);
}

void requireWritableTarget(const std::string& path, const OutputTarget& target) {
    if (target.descriptor) {
        if ((fcntl(*target.descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) {
            throwSystemWriteError(path, EBADF);
        }
        return;
    }
    if (target.status && S_ISDIR(target.status->st_mode)) {
        throwSystemWriteError(path, EISDIR);
    }
    if (access(target.path.c_str(), W_OK) != 0 && errno != ENOENT) {
        throwSystemWriteError(path, errno);
    }
    if (!target.isStream() && access(target.path.parent_path().c_str(), W_OK | X_OK) != 0) {
        throwSystemWriteError(path, errno);
    }
}

} // namespace

void writeFile(const std::string& path, const std::function<void(QIODevice&)>& writeContent) {
    requireNoInputConflict(path);
    const OutputTarget target = resolveOutputTarget(path);
    requireWritableTarget(path, target);
    const auto writeToDescriptor = [&](int descriptor) {
        CheckedOutputDevice device(path, descriptor);
        writeContent(device);
    };
    const auto requireSuccess = [&](bool hasSucceeded, const QFileDevice& file) {
        if (!hasSucceeded) {
            throw WriteError(path, file.errorString().toStdString());
        }
    };
    if (target.descriptor) {
        writeToDescriptor(*target.descriptor);
    } else if (target.isStream()) {
        QFile file(target.path);
        requireSuccess(file.open(QIODevice::WriteOnly | QIODevice::ExistingOnly), file);
        writeToDescriptor(file.handle());
    } else {
        QSaveFile file(QString::fromStdString(target.path));
        requireSuccess(file.open(QIODevice::WriteOnly), file);
        writeToDescriptor(file.handle());
        // A network file system reports a full disk only here, and commit() ignores the result of its own
        // call.
        if (fdatasync(file.handle()) != 0 && errno != EINVAL) {
            throwSystemWriteError(path, errno);
        }
        requireSuccess(file.commit(), file);
    }
}

void writeFile(const std::string& path, std::string_view bytes) {
    writeFile(path, [&](QIODevice& file) { file.write(bytes.data(), std::ssize(bytes)); });
}

void requireWritablePath(const std::string& path) {
    requireWritableTarget(path, resolveOutputTarget(path));
}

bool isOutputStream(const std::string& path) {
    return getFileStatus(path) && resolveOutputTarget(path).isStream();
}

std::error_code writeAllBytes(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t byteCount = ::write(descriptor, bytes.data(), bytes.size());
        if (byteCount >= 0) {
            bytes.remove_prefix(byteCount);
        } else if (errno != EINTR) {
            return {errno, std::generic_category()};
        }
    }
    return {};
}

std::string getFileSuffix(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).suffix().toLower().toStdString();
}

void throwUnknownSuffix(const std::string& path, std::string_view contentName,
                        std::span<const std::string> validSuffixes) {
    std::vector<std::string> dottedSuffixes;
    for (const std::string& suffix : validSuffixes) {
        dottedSuffixes.push_back("." + suffix);
    }
    throw UsageError("Cannot write {} to {}: the name must end in {}.", contentName, path,
                     formatList(dottedSuffixes, "or"));
}

} // namespace loewner
