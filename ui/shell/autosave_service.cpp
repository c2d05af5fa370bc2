#include "ui/shell/autosave_service.h"

#include "core/base/error.h"
#include "core/base/thread_pool.h"
#include "core/project/project_file.h"
#include "ui/render/qt_text.h"
#include "ui/services/document.h"
#include "ui/services/model_loader.h"
#include "ui/services/notifier.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include <atomic>
#include <mutex>

namespace loewner {
namespace {

QDir getRecoveryDirectory() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/loewner/unsaved";
}

} // namespace

/// The pool runs jobs in any order. A write therefore proceeds only if its revision is the latest.
struct AutosaveService::WriterState {
    /// Held during every access to the recovery file.
    std::mutex fileMutex;
    std::atomic<std::uint64_t> latestRevision = 0;
};

AutosaveService::AutosaveService(Document& document, ModelLoader& modelLoader, Notifier& notifier,
                                 QObject* parent)
    : QObject(parent), document_(document), modelLoader_(modelLoader), notifier_(notifier),
      recoveryPath_(getRecoveryDirectory().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".loewner")),
      recoveryLock_(recoveryPath_), writerState_(std::make_shared<WriterState>()) {
    constexpr int updateDelayMs = 1000;
    getRecoveryDirectory().mkpath(".");
    recoveryLock_.tryLock();
    updateTimer_.setSingleShot(true);
    updateTimer_.setInterval(updateDelayMs);
    updateTimer_.callOnTimeout(this, &AutosaveService::startUpdate);
    connect(&document, &Document::projectChanged, this, &AutosaveService::scheduleUpdate);
    connect(&document, &Document::statusChanged, this, &AutosaveService::scheduleUpdate);
}

AutosaveService::~AutosaveService() {
    ++writerState_->latestRevision;
    const std::scoped_lock lock(writerState_->fileMutex);
    QFile::remove(recoveryPath_);
}

void AutosaveService::scheduleUpdate() {
    // A running timer is not restarted, so continuous editing cannot postpone the write.
    if (!updateTimer_.isActive()) {
        updateTimer_.start();
    }
}

void AutosaveService::startUpdate() {
    runInBackground([this, state = writerState_, revision = ++writerState_->latestRevision,
                     project = document_.getProjectWithLoadedHashes(), origin = document_.getOrigin(),
                     isModified = document_.isModified()] {
        const std::scoped_lock lock(state->fileMutex);
        // Past this check `this` is valid: the destructor increments the revision, then waits for the mutex.
        if (revision != state->latestRevision) {
            return;
        }
        try {
            if (isModified) {
                writeProject(project, recoveryPath_.toStdString(), origin);
            } else {
                QFile::remove(recoveryPath_);
            }
        } catch (const std::exception& error) {
            QMetaObject::invokeMethod(
                this,
                [this, cause = toQString(getErrorMessage(error))] {
                    notifier_.postError("Autosave failed, so a crash would lose unsaved changes. " + cause);
                },
                Qt::QueuedConnection);
        }
    });
}

void AutosaveService::offerRecovery(const std::function<bool()>& confirmReplacement) {
    // Oldest first, so that the newest notification is on top.
    for (const QFileInfo& file :
         getRecoveryDirectory().entryInfoList({"*.loewner"}, QDir::Files, QDir::Time | QDir::Reversed)) {
        const QString path = file.filePath();
        if (path == recoveryPath_ || !ProcessLock(path).tryLock()) {
            continue;
        }
        const auto restore = [=, this] {
            notifier_.runAndReportErrors([&] { restoreProject(path, confirmReplacement); });
        };
        notifier_.postNotification(
            {.text = QString("Loewner did not exit normally on %1. Your unsaved changes can be restored.")
                         .arg(QLocale().toString(file.lastModified(), QLocale::ShortFormat)),
             .actions = {{"Restore", restore}, {"Discard", [path] { QFile::remove(path); }}}});
    }
}

void AutosaveService::restoreProject(const QString& crashFilePath,
                                     const std::function<bool()>& confirmReplacement) {
    Project project = readProject(crashFilePath.toStdString());
    const ProjectOrigin origin = readProjectOrigin(crashFilePath.toStdString());
    if (!confirmReplacement()) {
        return;
    }
    {
        // Written before the crash file is removed, so that a recovery file exists at all times.
        ++writerState_->latestRevision;
        const std::scoped_lock lock(writerState_->fileMutex);
        writeProject(project, recoveryPath_.toStdString(), origin);
    }
    document_.resetProject(std::move(project), origin);
    document_.getUndoStack().resetClean();
    modelLoader_.reloadModel();
    QFile::remove(crashFilePath);
}

} // namespace loewner
