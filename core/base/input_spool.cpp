#include "core/base/input_spool.h"

#include "core/base/content_hasher.h"
#include "core/base/file_id.h"
#include "core/base/limits.h"
#include "core/base/output_file.h"

#include <QDir>
#include <QTemporaryFile>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <map>
#include <mutex>

namespace loewner {
namespace {

constexpr std::chrono::milliseconds spoolPollInterval{50};

/// A consumed pipe cannot be read again, so the progress and any error outlast the call that started the
/// copy.
class SpoolCopier {
public:
    SpoolCopier(std::string path, std::uint64_t maxByteCount)
        : path_(std::move(path)), maxByteCount_(maxByteCount) {}

    const InputSpool& copyToEnd(const TaskContext& context) {
        std::unique_lock lock(mutex_, std::defer_lock);
        while (!lock.try_lock_for(spoolPollInterval)) {
            context.throwIfCancelled();
        }
        while (!spool_ && !error_) {
            context.throwIfCancelled();
            try {
                copyNextBlock();
            } catch (const Error&) {
                error_ = std::current_exception();
            }
        }
        if (!spool_) {
            std::rethrow_exception(error_);
        }
        return *spool_;
    }

private:
    void openFiles() {
        // A blocking open of a FIFO waits for a writer.
        inputDescriptor_ = ::open(path_.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        if (inputDescriptor_ < 0) {
            throwReadError();
        }
        if (!copy_.open()) {
            throwCopyError(copy_.errorString().toStdString());
        }
    }

    /// Waits for input for at most spoolPollInterval.
    void copyNextBlock() {
        if (inputDescriptor_ < 0) {
            openFiles();
        }
        // Before a FIFO has had a writer, read would report the end of the file.
        pollfd request{.fd = inputDescriptor_, .events = POLLIN, .revents = 0};
        if (::poll(&request, 1, spoolPollInterval.count()) <= 0 && byteCount_ == 0) {
            return;
        }
        const ssize_t blockByteCount = ::read(inputDescriptor_, block_.data(), block_.size());
        if (blockByteCount > 0) {
            appendBytes(std::string_view(block_.data(), blockByteCount));
        } else if (blockByteCount == 0) {
            spool_ = {std::format("/proc/self/fd/{}", copy_.handle()), hasher_.getHash()};
        } else if (errno != EAGAIN && errno != EINTR) {
            throwReadError();
        }
    }

    void appendBytes(std::string_view bytes) {
        byteCount_ += bytes.size();
        if (byteCount_ > maxByteCount_) {
            throw Error("{} is larger than the limit of {} MB.", path_, maxByteCount_ >> 20);
        }
        hasher_.addBytes(bytes);
        if (const std::error_code error = writeAllBytes(copy_.handle(), bytes)) {
            throwCopyError(error.message());
        }
    }

    [[noreturn]] void throwReadError() const {
        throw Error("Cannot read {}: {}.", path_, std::generic_category().message(errno));
    }

    [[noreturn]] void throwCopyError(const std::string& reason) const {
        throw Error("Cannot copy {} to {}: {}.", path_, QDir::tempPath().toStdString(), reason);
    }

    std::string path_;
    std::uint64_t maxByteCount_;
    std::timed_mutex mutex_;
    /// It is never closed, so that the inode number is not reused.
    int inputDescriptor_ = -1;
    QTemporaryFile copy_;
    std::array<char, 1 << 16> block_{};
    std::uint64_t byteCount_ = 0;
    ContentHasher hasher_;
    std::optional<InputSpool> spool_;
    std::exception_ptr error_;
};

} // namespace

const InputSpool* findInputSpool(const std::string& path, const TaskContext& context) {
    const std::optional<struct stat> status = getFileStatus(path);
    const bool isStream = status && (S_ISFIFO(status->st_mode) || S_ISCHR(status->st_mode) ||
                                     (S_ISREG(status->st_mode) && status->st_nlink == 0));
    if (!isStream) {
        return nullptr;
    }
    // A device such as /dev/zero has no end.
    const std::uint64_t maxByteCount =
        S_ISCHR(status->st_mode) ? limits::maxTextBytes : limits::maxUnpackedBytes;
    static std::mutex mutex;
    static std::map<FileId, SpoolCopier> copierById;
    std::unique_lock lock(mutex);
    SpoolCopier& copier = copierById.try_emplace(getFileId(*status), path, maxByteCount).first->second;
    // A pipe can stall indefinitely, so it is read without the lock.
    lock.unlock();
    return &copier.copyToEnd(context);
}

} // namespace loewner
