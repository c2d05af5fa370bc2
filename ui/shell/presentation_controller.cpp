#include "ui/shell/presentation_controller.h"

#include "ui/lessons/lesson_player.h"
#include "ui/services/theme_service.h"

#include <QAction>
#include <QMainWindow>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>

#include <algorithm>

namespace loewner {
namespace {

/// Proportional to the screen height: 1.3 at 720 pixels.
double computePresentationScale(const QScreen& screen) {
    constexpr double referenceHeight = 550;
    constexpr double maxScale = 2.2;
    return std::clamp(screen.size().height() / referenceHeight, 1.0, maxScale);
}

} // namespace

PresentationController::PresentationController(QMainWindow& window, LessonPlayer& lessonPlayer,
                                               ThemeService& themeService)
    : QObject(&window), window_(window), lessonPlayer_(lessonPlayer), themeService_(themeService),
      toggleAction_(new QAction("&Present", this)),
      exitAction_(window.addAction("", Qt::Key_Escape, toggleAction_, &QAction::toggle)) {
    toggleAction_->setShortcut(Qt::Key_F5);
    toggleAction_->setCheckable(true);
    // Presentation remotes send Page Up and Page Down.
    for (const auto& [key, offset] :
         {std::pair(Qt::Key_Right, 1), {Qt::Key_PageDown, 1}, {Qt::Key_Left, -1}, {Qt::Key_PageUp, -1}}) {
        stepActions_.push_back(window.addAction("", key, this, [this, offset] {
            lessonPlayer_.advanceStep(offset);
            window_.setFocus();
        }));
    }
    connect(toggleAction_, &QAction::toggled, this, &PresentationController::applyMode);
    connect(&lessonPlayer, &LessonPlayer::playbackChanged, this, &PresentationController::updateShortcuts);
    updateShortcuts();
}

bool PresentationController::isPresenting() const {
    return toggleAction_->isChecked();
}

void PresentationController::applyMode(bool isPresenting) {
    if (isPresenting && !lessonPlayer_.isPlaying()) {
        lessonPlayer_.playDocumentLesson();
    }
    // Visibility changes first, because a theme change restyles only visible widgets immediately.
    window_.menuBar()->setVisible(!isPresenting);
    window_.statusBar()->setVisible(!isPresenting);
    emit presentingChanged(isPresenting);
    updateShortcuts();
    themeService_.setScale(isPresenting ? computePresentationScale(*window_.screen()) : 1);
    window_.setWindowState(window_.windowState().setFlag(Qt::WindowFullScreen, isPresenting));
    // A focused text field would consume the arrow keys.
    window_.setFocus();
}

void PresentationController::updateShortcuts() {
    exitAction_->setEnabled(isPresenting());
    for (QAction* action : stepActions_) {
        action->setEnabled(isPresenting() && lessonPlayer_.isPlaying());
    }
}

} // namespace loewner
