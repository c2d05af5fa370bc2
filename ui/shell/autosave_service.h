#pragma once

#include "core/base/process_lock.h"

#include <QObject>
#include <QTimer>

#include <functional>
#include <memory>

namespace loewner {

class Document;
class ModelLoader;
class Notifier;

/// Keeps a recovery file while the document is modified, and removes it on a normal exit. A recovery file
/// that no process has locked was left by a crash.
class AutosaveService : public QObject {
    Q_OBJECT

public:
    AutosaveService(Document& document, ModelLoader& modelLoader, Notifier& notifier,
                    QObject* parent = nullptr);
    /// Waits for a write that has started, and abandons those that are queued.
    ~AutosaveService() override;

    /// Posts a notification for each file that a crash left. `confirmReplacement` returns whether the open
    /// project may be replaced.
    void offerRecovery(const std::function<bool()>& confirmReplacement);

private:
    struct WriterState;

    void scheduleUpdate();
    void startUpdate();
    void restoreProject(const QString& crashFilePath, const std::function<bool()>& confirmReplacement);

    Document& document_;
    ModelLoader& modelLoader_;
    Notifier& notifier_;
    QString recoveryPath_;
    ProcessLock recoveryLock_;
    QTimer updateTimer_;
    /// Shared with the queued writes, which may outlive this object.
    std::shared_ptr<WriterState> writerState_;
};

} // namespace loewner
