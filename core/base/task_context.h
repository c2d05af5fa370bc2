#pragma once

#include "core/base/cancellation.h"

#include <functional>
#include <stop_token>
#include <string_view>

namespace loewner {

/// The stop token and progress callback of a long computation. The default has neither.
struct TaskContext {
    std::stop_token stopToken;
    /// `fraction` is in [0, 1]. It may be called from several threads at once.
    std::function<void(std::string_view stage, double fraction)> onProgress;

    void throwIfCancelled() const {
        if (stopToken.stop_requested()) {
            throw CancelledError();
        }
    }

    /// Also a cancellation point.
    void reportProgress(std::string_view stage, double fraction) const {
        throwIfCancelled();
        if (onProgress) {
            onProgress(stage, fraction);
        }
    }
};

} // namespace loewner
