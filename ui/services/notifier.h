#pragma once

#include "ui/services/job_runner.h"

#include <QObject>

#include <functional>
#include <vector>

namespace loewner {

/// A non-modal message at the top of the window.
struct Notification {
    struct Action {
        QString text;
        std::function<void()> callback;
    };

    QString text;
    bool isError = false;
    std::vector<Action> actions;
};

/// Delivers notifications to the widgets that display them.
class Notifier : public QObject {
    Q_OBJECT

public:
    void postNotification(const Notification& notification);
    void postMessage(const QString& text);
    void postError(const QString& text);

    /// Posts any exception as an error. Returns true if `action` did not throw.
    bool runAndReportErrors(const std::function<void()>& action);
    /// A handler that posts a job's failure as an error.
    JobFailureHandler createFailureHandler();

signals:
    void notificationPosted(const loewner::Notification& notification);
};

} // namespace loewner
