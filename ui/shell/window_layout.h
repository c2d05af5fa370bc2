#pragma once

#include <QWidget>

class QTabWidget;

namespace loewner {

class LessonPlayer;
class Notifier;
class ThemeService;

/// The central widget. It places the notification bar and the side panels around the views, and determines
/// which of them are visible.
class WindowLayout : public QWidget {
    Q_OBJECT

public:
    struct Panels {
        QWidget* pinnedWords = nullptr;
        QTabWidget* viewTabs = nullptr;
        QWidget* modelConfig = nullptr;
        /// Replaces `modelConfig` while a lesson is playing.
        QWidget* lesson = nullptr;
    };

    /// Takes ownership of the panels.
    WindowLayout(const Panels& panels, const LessonPlayer& lessonPlayer, const Notifier& notifier,
                 const ThemeService& themeService);

    void setModelConfigPanelEnabled(bool isEnabled);
    /// A presentation shows only the active view, the lesson and new errors.
    void setPresenting(bool isPresenting);

private:
    void updatePanelVisibility();
    void updatePanelWidths();

    Panels panels_;
    const LessonPlayer& lessonPlayer_;
    const ThemeService& themeService_;
    QWidget* notificationArea_;
    QWidget* leftPanel_;
    QWidget* rightPanel_;
    bool isModelConfigPanelEnabled_ = true;
    bool isPresenting_ = false;
};

} // namespace loewner
