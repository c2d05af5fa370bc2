#pragma once

// Cancellation of code that has no TaskContext, such as a matrix product or a wait for another thread.

#include <exception>
#include <functional>
#include <mutex>
#include <stop_token>

namespace loewner {

/// Thrown when the task's stop token is triggered.
class CancelledError : public std::exception {};

/// Sets the calling thread's stop token until it is destroyed. parallelFor passes the token to its workers. A
/// token without a stop source leaves the enclosing scope's in effect.
class CancellationScope {
public:
    explicit CancellationScope(std::stop_token stopToken);
    ~CancellationScope();
    CancellationScope(const CancellationScope&) = delete;
    CancellationScope& operator=(const CancellationScope&) = delete;

private:
    std::stop_token previousToken_;
};

/// The token of the calling thread's innermost CancellationScope.
std::stop_token getCurrentStopToken();

/// Throws CancelledError if getCurrentStopToken() is triggered.
void throwIfCancelled();

/// Locks `mutex`. The wait is a cancellation point.
std::unique_lock<std::timed_mutex> lockCancellably(std::timed_mutex& mutex);

/// Runs a library call that has no cancellation point on a thread of its own, and waits for it. On
/// cancellation the call finishes in the background, so it must own its operands. `call` must not throw.
void runAbandonably(std::move_only_function<void()> call);

} // namespace loewner
