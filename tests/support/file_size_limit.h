#pragma once

#include "tests/support/test_support.h"

#include <QScopeGuard>
#include <sys/resource.h>

#include <csignal>

namespace loewner {

/// captureErrorMessage under RLIMIT_FSIZE: a write across `maxByteCount` is short, and the next one fails.
inline std::string runUnderFileSizeLimit(std::size_t maxByteCount, const std::function<void()>& action) {
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit original{};
    getrlimit(RLIMIT_FSIZE, &original);
    const QScopeGuard restoreLimit([&] { setrlimit(RLIMIT_FSIZE, &original); });
    const rlimit reduced{.rlim_cur = maxByteCount, .rlim_max = original.rlim_max};
    setrlimit(RLIMIT_FSIZE, &reduced);
    return captureErrorMessage(action);
}

/// Evenly spaced offsets from 0, and the last 10 offsets, of a file of `byteCount` bytes.
inline std::vector<std::size_t> getFailureOffsets(std::size_t byteCount) {
    std::vector<std::size_t> offsets;
    for (std::size_t offset = 0; offset < byteCount; offset += byteCount / 30 + 1) {
        offsets.push_back(offset);
    }
    for (std::size_t distance = 1; distance <= std::min(byteCount, 10UZ); ++distance) {
        offsets.push_back(byteCount - distance);
    }
    return offsets;
}

} // namespace loewner
