#include "core/base/thread_pool.h"

#include "core/base/cancellation.h"
#include "core/base/text.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <map>
#include <memory>
#include <mutex>

#ifdef LOEWNER_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace loewner {
namespace {

constexpr int maxConcurrentJobs = 8;
constexpr int maxThreadCount = 256;

// Debian's oneTBB is not instrumented, so ThreadSanitizer needs its happens-before edges declared.
void annotateRelease([[maybe_unused]] void* address) {
#ifdef LOEWNER_THREAD_SANITIZER
    __tsan_release(address);
#endif
}

void annotateAcquire([[maybe_unused]] void* address) {
#ifdef LOEWNER_THREAD_SANITIZER
    __tsan_acquire(address);
#endif
}

int getLoopThreadCount() {
    const char* setting = std::getenv("LOEWNER_THREADS");
    const int requestedCount = parseNumber<int>(setting ? setting : "").value_or(0);
    return requestedCount > 0 ? std::min(requestedCount, maxThreadCount) : tbb::info::default_concurrency();
}

/// Arenas share oneTBB's workers, and limit how many of them each kind of work occupies.
class ThreadPool {
public:
    static ThreadPool& getInstance() {
        // Never destroyed: workers may still be returning from a job while the process exits.
        static auto* const instance = new ThreadPool;
        return *instance;
    }

    void enqueueJob(std::move_only_function<void()> job) {
        // oneTBB calls a const function object.
        auto ownedJob = std::make_unique<std::move_only_function<void()>>(std::move(job));
        annotateRelease(ownedJob.get());
        jobArena_.enqueue([this, ownedJob = std::move(ownedJob)] {
            annotateAcquire(ownedJob.get());
            ++runningJobCount_;
            (*ownedJob)();
            --runningJobCount_;
        });
    }

    /// All loops share threadCount − 1 idle workers. Each calling thread has a reserved slot, and never waits
    /// for one.
    tbb::task_arena& getLoopArena(int threadCount) {
        constexpr int callerSlotCount = 2 * maxConcurrentJobs;
        // oneTBB wakes a worker only if the demand exceeds the number awake, which includes those in jobs.
        const int workerCount = threadCount - 1 + runningJobCount_;
        const std::scoped_lock lock(mutex_);
        return loopArenas_.try_emplace(workerCount, workerCount + callerSlotCount, callerSlotCount)
            .first->second;
    }

private:
    tbb::global_control workerLimit_{tbb::global_control::max_allowed_parallelism,
                                     static_cast<std::size_t>(getLoopThreadCount() + maxConcurrentJobs)};
    tbb::task_arena jobArena_{maxConcurrentJobs, 0};
    std::atomic<int> runningJobCount_ = 0;
    std::mutex mutex_;
    std::map<int, tbb::task_arena> loopArenas_;
};

} // namespace

void parallelFor(std::size_t count, const std::function<void(std::size_t index)>& body) {
    const int threadCount = count > 1 ? getLoopThreadCount() : 1;
    if (threadCount == 1) {
        for (std::size_t index = 0; index < count; ++index) {
            throwIfCancelled();
            body(index);
        }
        return;
    }
    std::atomic<std::size_t> nextIndex = 0;
    std::atomic<bool> hasFailed = false;
    std::exception_ptr firstException;
    const std::stop_token stopToken = getCurrentStopToken();
    // Exceptions are caught here because oneTBB would cancel nested loops, which then return incomplete.
    const auto runIterations = [&](std::size_t) {
        annotateAcquire(&nextIndex);
        try {
            const CancellationScope cancellationScope(stopToken);
            for (std::size_t index = nextIndex++; index < count; index = nextIndex++) {
                throwIfCancelled();
                body(index);
            }
        } catch (...) {
            nextIndex = count;
            if (!hasFailed.exchange(true)) {
                firstException = std::current_exception();
            }
        }
        annotateRelease(&hasFailed);
    };
    annotateRelease(&nextIndex);
    ThreadPool::getInstance().getLoopArena(threadCount).execute([&] {
        // Without isolation a waiting thread could steal a task that needs a mutex which it holds.
        tbb::this_task_arena::isolate([&] {
            tbb::parallel_for(0UZ, std::min<std::size_t>(count, threadCount), runIterations,
                              tbb::simple_partitioner());
        });
    });
    annotateAcquire(&hasFailed);
    if (firstException) {
        std::rethrow_exception(firstException);
    }
}

void parallelForChunks(std::size_t count, std::size_t chunkSize,
                       const std::function<void(std::size_t first, std::size_t size)>& body) {
    parallelFor((count + chunkSize - 1) / chunkSize, [&](std::size_t chunkIndex) {
        const std::size_t first = chunkIndex * chunkSize;
        body(first, std::min(chunkSize, count - first));
    });
}

void runInBackground(std::move_only_function<void()> job) {
    ThreadPool::getInstance().enqueueJob(std::move(job));
}

} // namespace loewner
