#pragma once

#include <QLockFile>

namespace loewner {

/// An inter-process lock on a file, valid for the lifetime of the owning process.
class ProcessLock : public QLockFile {
public:
    explicit ProcessLock(const QString& guardedPath) : QLockFile(guardedPath + ".lock") {
        // A process killed before it writes its PID leaves a lock file that only the timeout can invalidate.
        // The timeout never invalidates the lock of a running process, which also holds a system file lock.
        setStaleLockTime(staleLockTimeoutMs);
    }

private:
    static constexpr int staleLockTimeoutMs = 500;
};

} // namespace loewner
