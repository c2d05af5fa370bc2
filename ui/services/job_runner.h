#pragma once

#include "core/base/task_context.h"

#include <QObject>

#include <condition_variable>
#include <list>
#include <mutex>

namespace loewner {

struct JobContext : TaskContext {
    /// Queues `callback` for the GUI thread, where it is dropped if the job has been superseded or cancelled
    /// or its handle destroyed. A job may access widgets only in such a callback, and may post any number.
    std::function<void(std::function<void()> callback)> postToGuiThread;
};

struct JobFailure {
    QString message;
    /// True if the job was cancelled, false if it threw an error.
    bool isCancelled = false;
};

struct JobProgress {
    /// Empty if no job has reported progress.
    std::string stage;
    /// In [0, 1].
    double fraction = 0;
};

/// Runs on a worker thread.
using JobFunction = std::function<void(const JobContext&)>;
/// Runs on the GUI thread, but not for a superseded job. If it is empty, failures are ignored.
using JobFailureHandler = std::function<void(const JobFailure&)>;

/// Runs and tracks a window's jobs on the thread pool. Call it from the GUI thread only.
class JobRunner : public QObject {
    Q_OBJECT

public:
    JobRunner() = default;
    /// Cancels the cancellable jobs, and blocks until every job has returned.
    ~JobRunner() override;

    /// True when every job has returned and its callbacks have run.
    bool isIdle() const { return jobs_.empty(); }
    /// The progress of the oldest job that reports any.
    JobProgress getProgress() const;
    void cancelAll();
    /// For jobs that must complete, such as writing a file.
    void runUncancellable(JobFunction function, JobFailureHandler onFailure);

signals:
    void busyChanged(bool isBusy);

private:
    friend class LatestJobHandle;

    struct JobState {
        std::stop_source stopSource;
        JobFailureHandler onFailure;
        JobProgress progress;
    };
    using JobIterator = std::list<JobState>::iterator;

    void startJob(const std::stop_source& stopSource, JobFunction function, JobFailureHandler onFailure);
    JobContext createContext(JobIterator job);
    /// Called on the worker thread, as its last access to this object.
    void finishJob(JobIterator job);

    std::list<JobState> jobs_;
    /// Guards each JobState::progress, and unfinishedJobCount_.
    mutable std::mutex mutex_;
    std::condition_variable jobFinished_;
    std::size_t unfinishedJobCount_ = 0;
};

/// Owns at most one job: starting another supersedes it, so only the latest request delivers results.
class LatestJobHandle {
public:
    explicit LatestJobHandle(JobRunner& jobRunner) : jobRunner_(jobRunner) {}
    LatestJobHandle(const LatestJobHandle&) = delete;
    LatestJobHandle& operator=(const LatestJobHandle&) = delete;
    ~LatestJobHandle() { stopJob(); }

    void startJob(JobFunction function, JobFailureHandler onFailure = {});
    /// Does not call the failure handler.
    void stopJob() { stopSource_.request_stop(); }

private:
    JobRunner& jobRunner_;
    std::stop_source stopSource_;
};

} // namespace loewner
