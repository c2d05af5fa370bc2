#pragma once

#include "core/base/cancellation.h"

#include <atomic>
#include <mutex>
#include <optional>

namespace loewner {

/// A value computed once, by the first thread that reads it. If `compute` throws, the next read retries.
/// Waiting for another thread is a cancellation point.
template <typename Value>
class Lazy {
public:
    template <typename Compute>
    const Value& get(const Compute& compute) const {
        if (!isComputed_) {
            const std::unique_lock lock = lockCancellably(mutex_);
            if (!value_) {
                value_.emplace(compute());
                isComputed_ = true;
            }
        }
        return *value_;
    }

    bool isComputed() const { return isComputed_; }

private:
    mutable std::timed_mutex mutex_;
    mutable std::atomic<bool> isComputed_ = false;
    mutable std::optional<Value> value_;
};

} // namespace loewner
