#include "ui/services/notifier.h"

#include "core/base/error.h"

namespace loewner {

void Notifier::postNotification(const Notification& notification) {
    emit notificationPosted(notification);
}

void Notifier::postMessage(const QString& text) {
    postNotification({.text = text});
}

void Notifier::postError(const QString& text) {
    postNotification({.text = text, .isError = true});
}

bool Notifier::runAndReportErrors(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        postError(QString::fromUtf8(getErrorMessage(error)));
        return false;
    }
}

JobFailureHandler Notifier::createFailureHandler() {
    return [this](const JobFailure& failure) { postError(failure.message); };
}

} // namespace loewner
