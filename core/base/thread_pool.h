#pragma once

// The program's one thread pool, which runs both parallel loops and background jobs.

#include <cstddef>
#include <functional>

namespace loewner {

/// Calls body(0) … body(count − 1) on the calling thread and on idle workers, and rethrows the first
/// exception. Indices start in ascending order, and each is a cancellation point (see CancellationScope).
/// Loops may nest, and may run while a mutex is locked.
void parallelFor(std::size_t count, const std::function<void(std::size_t index)>& body);

/// parallelFor over chunks of `chunkSize` indices. The chunks do not depend on the thread count.
void parallelForChunks(std::size_t count, std::size_t chunkSize,
                       const std::function<void(std::size_t first, std::size_t size)>& body);

/// Starts `job` on a worker and returns. Up to 8 jobs run at once whatever the core count, so a short job
/// does not wait for a long one. `job` must not throw.
void runInBackground(std::move_only_function<void()> job);

} // namespace loewner
