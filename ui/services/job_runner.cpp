#include "ui/services/job_runner.h"

#include "core/base/error.h"
#include "core/base/thread_pool.h"

#include <QCoreApplication>

#include <chrono>
#include <optional>
#include <vector>

namespace loewner {
namespace {

JobFailure createCancellationFailure() {
    return {.message = "Cancelled.", .isCancelled = true};
}

/// Returns the failure if `function` throws.
std::optional<JobFailure> runJobFunction(const JobFunction& function, const JobContext& context) {
    try {
        const CancellationScope cancellationScope(context.stopToken);
        context.throwIfCancelled();
        function(context);
        return std::nullopt;
    } catch (const CancelledError&) {
        return createCancellationFailure();
    } catch (const std::exception& error) {
        return JobFailure{.message = QString::fromUtf8(getErrorMessage(error))};
    }
}

} // namespace

JobRunner::~JobRunner() {
    for (JobState& job : jobs_) {
        job.stopSource.request_stop();
    }
    std::unique_lock lock(mutex_);
    while (!jobFinished_.wait_for(lock, std::chrono::milliseconds(1),
                                  [this] { return unfinishedJobCount_ == 0; })) {
        // An export job blocks until the GUI thread has laid out its charts.
        lock.unlock();
        QCoreApplication::sendPostedEvents(QCoreApplication::instance(), QEvent::MetaCall);
        lock.lock();
    }
}

JobProgress JobRunner::getProgress() const {
    const std::scoped_lock lock(mutex_);
    for (const JobState& job : jobs_) {
        if (!job.stopSource.stop_requested() && !job.progress.stage.empty()) {
            return job.progress;
        }
    }
    return {};
}

void JobRunner::cancelAll() {
    // The handlers run after the loop, because one may start a job.
    std::vector<JobFailureHandler> handlers;
    for (JobState& job : jobs_) {
        if (job.stopSource.request_stop() && job.onFailure) {
            handlers.push_back(job.onFailure);
        }
    }
    for (const JobFailureHandler& handler : handlers) {
        handler(createCancellationFailure());
    }
}

void JobRunner::runUncancellable(JobFunction function, JobFailureHandler onFailure) {
    startJob(std::stop_source(std::nostopstate), std::move(function), std::move(onFailure));
}

void JobRunner::startJob(const std::stop_source& stopSource, JobFunction function,
                         JobFailureHandler onFailure) {
    const auto job = jobs_.insert(jobs_.end(), {stopSource, std::move(onFailure)});
    {
        const std::scoped_lock lock(mutex_);
        ++unfinishedJobCount_;
    }
    runInBackground([this, job, context = createContext(job), function = std::move(function)] mutable {
        if (const std::optional<JobFailure> failure = runJobFunction(function, context)) {
            // The handler is copied because it may run an event loop, in which the job's state is erased.
            context.postToGuiThread([job, failure] {
                if (const JobFailureHandler handler = job->onFailure) {
                    handler(*failure);
                }
            });
        }
        // Releases the captures, such as a model, before the job counts as finished.
        function = nullptr;
        finishJob(job);
    });
    emit busyChanged(true);
}

JobContext JobRunner::createContext(JobIterator job) {
    JobContext context;
    context.stopToken = job->stopSource.get_token();
    context.onProgress = [this, job](std::string_view stage, double fraction) {
        const std::scoped_lock lock(mutex_);
        job->progress = {std::string(stage), fraction};
    };
    // Stops are requested on the GUI thread and the token is checked there, so no stale result is delivered.
    context.postToGuiThread = [this, stopToken = context.stopToken](std::function<void()> callback) {
        QMetaObject::invokeMethod(
            this,
            [stopToken, callback = std::move(callback)] {
                if (!stopToken.stop_requested()) {
                    callback();
                }
            },
            Qt::QueuedConnection);
    };
    return context;
}

void JobRunner::finishJob(JobIterator job) {
    QMetaObject::invokeMethod(
        this,
        [this, job] {
            jobs_.erase(job);
            emit busyChanged(!isIdle());
        },
        Qt::QueuedConnection);
    // Notifies under the lock, because the destructor may proceed as soon as the lock is released.
    const std::scoped_lock lock(mutex_);
    --unfinishedJobCount_;
    jobFinished_.notify_all();
}

void LatestJobHandle::startJob(JobFunction function, JobFailureHandler onFailure) {
    stopJob();
    stopSource_ = {};
    jobRunner_.startJob(stopSource_, std::move(function), std::move(onFailure));
}

} // namespace loewner
