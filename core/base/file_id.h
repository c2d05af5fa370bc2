#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>
#include <utility>

namespace loewner {

/// The device and the inode, which all paths of a file share.
using FileId = std::pair<dev_t, ino_t>;

/// Follows symbolic links. Returns nullopt if stat(2) fails.
inline std::optional<struct stat> getFileStatus(const std::string& path) {
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

inline FileId getFileId(const struct stat& status) {
    return {status.st_dev, status.st_ino};
}

} // namespace loewner
