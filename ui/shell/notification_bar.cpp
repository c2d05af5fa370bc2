#include "ui/shell/notification_bar.h"

#include "ui/widgets/widget_factory.h"

#include <QAbstractButton>

#include <utility>

namespace loewner {

NotificationBar::NotificationBar(const Notifier& notifier) {
    setLayout(createRow({}));
    hide();
    connect(&notifier, &Notifier::notificationPosted, this, &NotificationBar::pushNotification);
}

void NotificationBar::pushNotification(const Notification& notification) {
    std::erase_if(notifications_, [&](const Notification& existing) {
        return existing.actions.empty() || existing.text == notification.text;
    });
    notifications_.push_back(notification);
    updateContent();
}

void NotificationBar::popNotification() {
    if (!notifications_.empty()) {
        notifications_.pop_back();
    }
    updateContent();
}

void NotificationBar::updateContent() {
    if (QWidget* oldContent = std::exchange(content_, nullptr)) {
        // Deferred, because one of its buttons may be handling a click.
        oldContent->hide();
        oldContent->deleteLater();
    }
    setVisible(!notifications_.empty());
    if (notifications_.empty()) {
        return;
    }
    const Notification& notification = notifications_.back();
    setStyleProperty(this, "kind", notification.isError ? "error" : "notification");
    QLabel* textLabel = createParagraph(notification.text);
    textLabel->setObjectName("notification");
    QBoxLayout* row = createRow({{textLabel, 1}});
    row->setContentsMargins(12, 4, 8, 4);
    for (const Notification::Action& action : notification.actions) {
        row->addWidget(createButton(action.text, [this, callback = action.callback] {
            popNotification();
            callback();
        }));
    }
    row->addWidget(createToolButton("✕", "Dismiss", [this] { popNotification(); }));
    content_ = createContainer(row);
    layout()->addWidget(content_);
    content_->show();
}

} // namespace loewner
