#include "ui/shell/window_layout.h"

#include "ui/lessons/lesson_player.h"
#include "ui/services/notifier.h"
#include "ui/services/theme_service.h"
#include "ui/shell/notification_bar.h"
#include "ui/widgets/widget_factory.h"

#include <QTabBar>
#include <QTabWidget>

namespace loewner {
namespace {

QWidget* createSidePanel(std::initializer_list<LayoutItem> items) {
    QWidget* panel = createContainer(createColumn(items));
    panel->setObjectName("sidePanel");
    return panel;
}

} // namespace

WindowLayout::WindowLayout(const Panels& panels, const LessonPlayer& lessonPlayer, const Notifier& notifier,
                           const ThemeService& themeService)
    : panels_(panels), lessonPlayer_(lessonPlayer), themeService_(themeService),
      notificationArea_(createContainer(createColumn({new NotificationBar(notifier)}))),
      leftPanel_(createSidePanel({panels.pinnedWords})),
      rightPanel_(createSidePanel({panels.modelConfig, panels.lesson})) {
    QBoxLayout* panelRow = createRow({leftPanel_, {panels.viewTabs, 1}, rightPanel_});
    panelRow->setSpacing(0);
    setLayout(createColumn({notificationArea_, {panelRow, 1}}));
    layout()->setSpacing(0);
    connect(&notifier, &Notifier::notificationPosted, this, [this](const Notification& notification) {
        notificationArea_->setVisible(notification.isError || !isPresenting_);
    });
    connect(&lessonPlayer, &LessonPlayer::playbackChanged, this, &WindowLayout::updatePanelVisibility);
    connect(&themeService, &ThemeService::themeChanged, this, &WindowLayout::updatePanelWidths);
    updatePanelVisibility();
}

void WindowLayout::setModelConfigPanelEnabled(bool isEnabled) {
    isModelConfigPanelEnabled_ = isEnabled;
    updatePanelVisibility();
}

void WindowLayout::setPresenting(bool isPresenting) {
    isPresenting_ = isPresenting;
    updatePanelVisibility();
}

void WindowLayout::updatePanelVisibility() {
    const bool isPlaying = lessonPlayer_.isPlaying();
    notificationArea_->setVisible(!isPresenting_);
    leftPanel_->setVisible(!isPresenting_);
    panels_.viewTabs->tabBar()->setVisible(!isPresenting_);
    panels_.lesson->setVisible(isPlaying);
    panels_.modelConfig->setVisible(!isPlaying);
    rightPanel_->setVisible(isPlaying || (isModelConfigPanelEnabled_ && !isPresenting_));
    updatePanelWidths();
}

void WindowLayout::updatePanelWidths() {
    constexpr int pinnedWordsWidth = 180;
    constexpr int modelConfigWidth = 190;
    constexpr int lessonWidth = 260;
    const int rightWidth = lessonPlayer_.isPlaying() ? lessonWidth : modelConfigWidth;
    leftPanel_->setFixedWidth(pinnedWordsWidth);
    rightPanel_->setFixedWidth(qRound(rightWidth * themeService_.getTheme().scale));
}

} // namespace loewner
