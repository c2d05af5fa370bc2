#pragma once

#include "core/base/task_context.h"

#include <cstdint>
#include <string>

namespace loewner {

/// A copy of an input that has no stable name and content: a pipe, a character device or a deleted file.
/// Readers open an input several times, and its cache key is needed before it is parsed.
struct InputSpool {
    /// Opens the copy, which is an unnamed temporary file.
    std::string path;
    /// XXH3.
    std::uint64_t contentHash = 0;
};

/// Copies the input on the first call for it, and keeps the copy until the process exits. Returns null for
/// any other kind of file. After a cancellation, the next call resumes the copy.
const InputSpool* findInputSpool(const std::string& path, const TaskContext& context);

} // namespace loewner
