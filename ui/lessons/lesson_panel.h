#pragma once

#include "core/model/model.h"
#include "core/project/project.h"
#include "ui/services/job_runner.h"

#include <QWidget>

class QAbstractButton;
class QLabel;

namespace loewner {

class LessonPlayer;
class ModelLoader;

/// Displays the text of the current lesson step, with its placeholders evaluated on the current model.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    LessonPanel(LessonPlayer& player, const ModelLoader& modelLoader, JobRunner& jobRunner);

private:
    void updateContent();
    void updateNavigation();
    void setStepTexts(const LessonStep& step);

    const LessonPlayer& player_;
    const ModelLoader& modelLoader_;
    /// The inputs of the displayed texts.
    std::optional<LessonStep> displayedStep_;
    std::weak_ptr<const Model> displayedModel_;
    QLabel* positionLabel_;
    QLabel* titleLabel_;
    QLabel* textLabel_;
    QLabel* formulaLabel_;
    QLabel* exerciseLabel_;
    QAbstractButton* backButton_;
    QAbstractButton* nextButton_;
    LatestJobHandle expansionJob_;
};

} // namespace loewner
