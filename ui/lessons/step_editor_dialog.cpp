#include "ui/lessons/step_editor_dialog.h"

#include "ui/render/qt_text.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace loewner {

StepEditorDialog::StepEditorDialog(const std::string& lessonTitle, const LessonStep* existingStep,
                                   QWidget* parent)
    : QDialog(parent), originalStep_(existingStep ? *existingStep : LessonStep()),
      lessonTitleField_(new QLineEdit(toQString(lessonTitle))),
      stepTitleField_(new QLineEdit(toQString(originalStep_.title))),
      textEditor_(new QPlainTextEdit(toQString(originalStep_.text))),
      formulaField_(new QLineEdit(toQString(originalStep_.formula))),
      exerciseField_(new QLineEdit(toQString(originalStep_.exercise))),
      captureCheckBox_(new QCheckBox("Capture the current view")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(existingStep ? "Edit the step" : "Add a step");
    setMinimumWidth(560);
    auto* form = new QFormLayout(this);
    const auto addField = [&](const QString& name, QWidget* field) {
        field->setObjectName(name);
        form->addRow(name, field);
    };
    addField("Lesson", lessonTitleField_);
    addField("Step", stepTitleField_);
    addField("Text", textEditor_);
    addField("Formula", formulaField_);
    addField("Exercise", exerciseField_);
    textEditor_->setTabChangesFocus(true);
    textEditor_->setPlaceholderText("A few sentences. Placeholders such as {k_E: dog, cat}, {rank: dog} and "
                                    "{verdict: dog, pet} are evaluated on the current model.");
    form->addRow("", captureCheckBox_);
    captureCheckBox_->setChecked(true);
    captureCheckBox_->setVisible(existingStep != nullptr);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    (lessonTitle.empty() ? lessonTitleField_ : stepTitleField_)->setFocus();
}

std::string StepEditorDialog::getLessonTitle() const {
    return lessonTitleField_->text().toStdString();
}

LessonStep StepEditorDialog::getStep() const {
    LessonStep step = originalStep_;
    step.title = stepTitleField_->text().toStdString();
    step.text = textEditor_->toPlainText().toStdString();
    step.formula = formulaField_->text().toStdString();
    step.exercise = exerciseField_->text().toStdString();
    return step;
}

bool StepEditorDialog::capturesCurrentView() const {
    return captureCheckBox_->isChecked();
}

} // namespace loewner
