#pragma once

#include "core/base/error.h"
#include "core/base/registry.h"

#include <functional>
#include <string>
#include <system_error>

class QIODevice;

namespace loewner {

/// A file cannot be written. The message has its path and the system's reason.
class WriteError : public Error {
public:
    WriteError(const std::string& path, const std::string& reason)
        : Error("Cannot write {}: {}.", path, reason) {}
};

/// Replaces a regular file, or the target of a symbolic link, atomically: on failure it is unchanged. A FIFO,
/// a device or an open descriptor such as /dev/stdout is written in place. Any failure throws a WriteError,
/// also from the device's `write`.
void writeFile(const std::string& path, const std::function<void(QIODevice&)>& writeContent);
void writeFile(const std::string& path, std::string_view bytes);

/// Throws the WriteError of `writeFile` if it can be predicted. Opens and creates nothing.
void requireWritablePath(const std::string& path);

/// Whether `writeFile` writes `path` in place.
bool isOutputStream(const std::string& path);

/// Repeats write(2) until every byte is written or it fails. Qt's file classes report no error for a short
/// write.
[[nodiscard]] std::error_code writeAllBytes(int descriptor, std::string_view bytes);

/// The suffix in lower case, without its dot.
std::string getFileSuffix(const std::string& path);

[[noreturn]] void throwUnknownSuffix(const std::string& path, std::string_view contentName,
                                     std::span<const std::string> validSuffixes);

/// The format whose name is the suffix of `path`, or the first format for a stream without a suffix.
/// Otherwise throws a UsageError that lists the valid suffixes. `contentName` is what the file would hold: "a
/// table".
template <typename Format>
std::shared_ptr<const Format> getFormatBySuffix(const Registry<Format>& registry, const std::string& path,
                                                std::string_view contentName) {
    const std::string suffix = getFileSuffix(path);
    std::shared_ptr<const Format> format =
        suffix.empty() && isOutputStream(path) ? registry.getEntries().front() : registry.find(suffix);
    if (!format) {
        throwUnknownSuffix(path, contentName, registry.getNames());
    }
    return format;
}

} // namespace loewner
