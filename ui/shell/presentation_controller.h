#pragma once

#include <QObject>

#include <vector>

class QAction;
class QMainWindow;

namespace loewner {

class LessonPlayer;
class ThemeService;

/// Presentation mode: full screen, a scaled theme, no menu or status bar, and keys that step through a
/// lesson.
class PresentationController : public QObject {
    Q_OBJECT

public:
    /// Becomes a child of `window`.
    PresentationController(QMainWindow& window, LessonPlayer& lessonPlayer, ThemeService& themeService);

    /// The checkable action that toggles the mode.
    QAction* getToggleAction() const { return toggleAction_; }
    bool isPresenting() const;

signals:
    void presentingChanged(bool isPresenting);

private:
    void applyMode(bool isPresenting);
    void updateShortcuts();

    QMainWindow& window_;
    LessonPlayer& lessonPlayer_;
    ThemeService& themeService_;
    QAction* toggleAction_;
    QAction* exitAction_;
    std::vector<QAction*> stepActions_;
};

} // namespace loewner
