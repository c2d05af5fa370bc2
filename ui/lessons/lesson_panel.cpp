#include "ui/lessons/lesson_panel.h"

#include "ui/lessons/lesson_player.h"
#include "ui/lessons/step_text.h"
#include "ui/render/qt_text.h"
#include "ui/services/model_loader.h"
#include "ui/widgets/widget_factory.h"

#include <QAbstractButton>
#include <QScrollArea>

#include <format>

namespace loewner {

LessonPanel::LessonPanel(LessonPlayer& player, const ModelLoader& modelLoader, JobRunner& jobRunner)
    : player_(player), modelLoader_(modelLoader), positionLabel_(createParagraph("", LabelStyle::Muted)),
      titleLabel_(new HeadingLabel), textLabel_(createParagraph()),
      formulaLabel_(createParagraph("", LabelStyle::Formula)),
      exerciseLabel_(createParagraph("", LabelStyle::Warning)),
      backButton_(createButton("← Back", [&player] { player.advanceStep(-1); })),
      nextButton_(createButton("Next →", [&player] { player.advanceStep(1); })), expansionJob_(jobRunner) {
    titleLabel_->setObjectName("lesson step");
    textLabel_->setObjectName("lesson text");
    auto* scrollArea = new QScrollArea;
    scrollArea->setWidget(
        createContainer(createColumn({titleLabel_, textLabel_, formulaLabel_, exerciseLabel_, {}})));
    scrollArea->setWidgetResizable(true);
    scrollArea->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scrollArea->setFocusPolicy(Qt::NoFocus);
    QWidget* closeButton = createToolButton("✕", "Close the lesson", [&player] { player.stopLesson(); });
    setLayout(createColumn(
        {createRow({{positionLabel_, 1}, closeButton}),
         {scrollArea, 1},
         createParagraph("Changes to the views are temporary. Close the lesson to return to your project.",
                         LabelStyle::Muted),
         createRow({backButton_, {}, nextButton_})},
        12));
    connect(&player, &LessonPlayer::stepChanged, this, &LessonPanel::updateContent);
    connect(&modelLoader, &ModelLoader::modelChanged, this, &LessonPanel::updateContent);
}

void LessonPanel::updateContent() {
    const LessonStep* step = player_.getCurrentStep();
    if (!step) {
        expansionJob_.stopJob();
        displayedStep_.reset();
        return;
    }
    updateNavigation();
    if (displayedStep_ != *step) {
        expansionJob_.stopJob();
        displayedStep_ = *step;
        displayedModel_.reset();
        setStepTexts({.title = step->title});
    }
    const ModelPtr& model = modelLoader_.getModel();
    if (!model || model == displayedModel_.lock()) {
        return;
    }
    displayedModel_ = model;
    expansionJob_.startJob(
        [this, model, step = *step](const JobContext& context) {
            context.postToGuiThread(
                [this, expandedStep = expandStepPlaceholders(*model, step)] { setStepTexts(expandedStep); });
        },
        [this](const JobFailure& failure) { textLabel_->setText(failure.message); });
}

void LessonPanel::updateNavigation() {
    const Project& lesson = player_.getLesson();
    const std::size_t stepNumber = player_.getStepIndex() + 1;
    positionLabel_->setText(
        toQString(std::format("{}, step {} of {}", lesson.title.empty() ? "My lesson" : lesson.title,
                              stepNumber, lesson.steps.size())));
    backButton_->setEnabled(stepNumber > 1);
    nextButton_->setEnabled(stepNumber < lesson.steps.size());
}

void LessonPanel::setStepTexts(const LessonStep& step) {
    titleLabel_->setText(toQString(step.title));
    textLabel_->setText(toQString(step.text));
    formulaLabel_->setText(toQString(step.formula));
    formulaLabel_->setVisible(!step.formula.empty());
    exerciseLabel_->setText(toQString(formatExercise(step)));
}

} // namespace loewner
