#include "core/base/cancellation.h"

#include <chrono>
#include <future>
#include <utility>
#include <vector>

namespace loewner {
namespace {

constexpr std::chrono::milliseconds cancellationPollInterval(5);

thread_local std::stop_token currentStopToken;

/// The destructor of each future waits for its call, so none runs while the libraries are unloaded at exit.
void keepAbandonedCall(std::future<void> call) {
    static std::mutex mutex;
    static std::vector<std::future<void>> calls;
    const std::scoped_lock lock(mutex);
    std::erase_if(calls, [](const std::future<void>& earlierCall) {
        return earlierCall.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    calls.push_back(std::move(call));
}

} // namespace

CancellationScope::CancellationScope(std::stop_token stopToken) : previousToken_(currentStopToken) {
    if (stopToken.stop_possible()) {
        currentStopToken = std::move(stopToken);
    }
}

CancellationScope::~CancellationScope() {
    currentStopToken = std::move(previousToken_);
}

std::stop_token getCurrentStopToken() {
    return currentStopToken;
}

void throwIfCancelled() {
    if (currentStopToken.stop_requested()) {
        throw CancelledError();
    }
}

std::unique_lock<std::timed_mutex> lockCancellably(std::timed_mutex& mutex) {
    std::unique_lock lock(mutex, std::try_to_lock);
    while (!lock && !lock.try_lock_for(cancellationPollInterval)) {
        throwIfCancelled();
    }
    return lock;
}

void runAbandonably(std::move_only_function<void()> call) {
    throwIfCancelled();
    // The operands are released when the call returns, not when its future is destroyed.
    std::future<void> result =
        std::async(std::launch::async, [call = std::move(call)] mutable { std::exchange(call, nullptr)(); });
    while (result.wait_for(cancellationPollInterval) != std::future_status::ready) {
        if (currentStopToken.stop_requested()) {
            keepAbandonedCall(std::move(result));
            throw CancelledError();
        }
    }
}

} // namespace loewner
