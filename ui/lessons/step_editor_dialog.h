#pragma once

#include "core/project/project.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace loewner {

/// Edits the lesson's title and the texts of one step. Deletes itself when it closes.
class StepEditorDialog : public QDialog {
    Q_OBJECT

public:
    /// A null `existingStep` creates a step.
    StepEditorDialog(const std::string& lessonTitle, const LessonStep* existingStep, QWidget* parent);

    std::string getLessonTitle() const;
    /// The edited texts, with the workspace state and figures that the step had before.
    LessonStep getStep() const;
    /// Whether the step is to take its workspace state and figures from the window.
    bool capturesCurrentView() const;

private:
    LessonStep originalStep_;
    QLineEdit* lessonTitleField_;
    QLineEdit* stepTitleField_;
    QPlainTextEdit* textEditor_;
    QLineEdit* formulaField_;
    QLineEdit* exerciseField_;
    QCheckBox* captureCheckBox_;
};

} // namespace loewner
