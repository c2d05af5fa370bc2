#include "ui/lessons/lesson_player.h"

#include "ui/services/document.h"

#include <algorithm>

namespace loewner {

LessonPlayer::LessonPlayer(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::stepsChanged, this, &LessonPlayer::handleDocumentStepsChange);
    connect(&document, &Document::projectReset, this, &LessonPlayer::stopLesson);
}

void LessonPlayer::playBuiltInLesson(Project lesson) {
    startPlayback(std::move(lesson));
}

void LessonPlayer::playDocumentLesson() {
    startPlayback(std::nullopt);
}

void LessonPlayer::stopLesson() {
    isPlaying_ = false;
    builtInLesson_.reset();
    document_.setTemporaryWorkspace(std::nullopt);
    emit stepChanged();
    emit playbackChanged();
}

void LessonPlayer::advanceStep(int offset) {
    // A negative index wraps around and fails the bounds check.
    showStep(stepIndex_ + offset);
}

const Project& LessonPlayer::getLesson() const {
    return builtInLesson_ ? *builtInLesson_ : document_.getProject();
}

std::size_t LessonPlayer::getStepIndex() const {
    // The document's other signals precede stepsChanged, so their slots can see a lesson that has shrunk.
    return std::min(stepIndex_, std::max(getLesson().steps.size(), 1UZ) - 1);
}

const LessonStep* LessonPlayer::getCurrentStep() const {
    const std::vector<LessonStep>& steps = getLesson().steps;
    return isPlaying_ && !steps.empty() ? &steps[getStepIndex()] : nullptr;
}

void LessonPlayer::startPlayback(std::optional<Project> builtInLesson) {
    builtInLesson_ = std::move(builtInLesson);
    if (getLesson().steps.empty()) {
        stopLesson();
        return;
    }
    isPlaying_ = true;
    stepIndex_ = 0;
    document_.setTemporaryWorkspace(getLesson().steps.front().workspace);
    emit stepChanged();
    emit playbackChanged();
}

void LessonPlayer::showStep(std::size_t stepIndex) {
    if (!isPlaying_ || stepIndex >= getLesson().steps.size()) {
        return;
    }
    stepIndex_ = stepIndex;
    // Undoable, because it replaces the user's changes to the previous step.
    document_.editWorkspace(QString("Go to step %1").arg(stepIndex + 1), [&](WorkspaceState& workspace) {
        workspace = getLesson().steps[stepIndex].workspace;
    });
    emit stepChanged();
}

void LessonPlayer::handleDocumentStepsChange() {
    if (!isPlayingDocumentLesson()) {
        return;
    }
    if (getLesson().steps.empty()) {
        stopLesson();
        return;
    }
    stepIndex_ = getStepIndex();
    emit stepChanged();
}

} // namespace loewner
