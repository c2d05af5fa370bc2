#pragma once

#include "core/project/project.h"

#include <QObject>

#include <optional>

namespace loewner {

class Document;

/// Tracks the current step of a lesson, and displays its workspace state as a document's temporary workspace.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    LessonPlayer(Document& document, QObject* parent = nullptr);

    void playBuiltInLesson(Project lesson);
    /// Plays the steps that the document holds. Playback stops if it has none.
    void playDocumentLesson();
    /// Displays the project's workspace again.
    void stopLesson();
    /// Does nothing unless the playing lesson has a step `stepIndex`.
    void showStep(std::size_t stepIndex);
    /// Moves by `offset` steps. Does nothing if that would leave the lesson.
    void advanceStep(int offset);

    bool isPlaying() const { return isPlaying_; }
    bool isPlayingDocumentLesson() const { return isPlaying_ && !builtInLesson_; }
    /// The built-in lesson during its playback, and otherwise the document's project.
    const Project& getLesson() const;
    std::size_t getStepIndex() const;
    /// Null unless a lesson is playing.
    const LessonStep* getCurrentStep() const;

signals:
    void playbackChanged();
    /// The step index, or the content of the lesson.
    void stepChanged();

private:
    void startPlayback(std::optional<Project> builtInLesson);
    void handleDocumentStepsChange();

    Document& document_;
    std::optional<Project> builtInLesson_;
    std::size_t stepIndex_ = 0;
    bool isPlaying_ = false;
};

} // namespace loewner
