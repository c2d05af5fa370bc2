#pragma once

#include "ui/services/notifier.h"

#include <QFrame>

namespace loewner {

/// Displays the newest notification. One that has actions stays on the stack until it is dismissed; any other
/// is replaced by the next.
class NotificationBar : public QFrame {
    Q_OBJECT

public:
    explicit NotificationBar(const Notifier& notifier);

private:
    void pushNotification(const Notification& notification);
    void popNotification();
    void updateContent();

    std::vector<Notification> notifications_;
    QWidget* content_ = nullptr;
};

} // namespace loewner
