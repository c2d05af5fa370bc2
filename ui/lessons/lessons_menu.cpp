#include "ui/lessons/lessons_menu.h"

#include "core/project/project_file.h"
#include "ui/lessons/handout.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/step_editor_dialog.h"
#include "ui/render/qt_text.h"
#include "ui/services/document.h"
#include "ui/services/export_service.h"
#include "ui/services/model_loader.h"
#include "ui/services/notifier.h"
#include "ui/widgets/widget_factory.h"

#include <format>

namespace loewner {

LessonsMenu::LessonsMenu(LessonPlayer& player, Document& document, const ModelLoader& modelLoader,
                         JobRunner& jobRunner, Notifier& notifier, ExportService& exportService,
                         FigureSpecProvider getVisibleFigureSpecs, QWidget* window)
    : QMenu("&Lessons", window), player_(player), document_(document), modelLoader_(modelLoader),
      notifier_(notifier), exportService_(exportService),
      getVisibleFigureSpecs_(std::move(getVisibleFigureSpecs)), handoutJob_(jobRunner) {
    for (const Project& lesson : loadBuiltInLessons()) {
        addAction(toQString(std::format("&{} {}", actions().size() + 1, lesson.title)), this,
                  [this, lesson] { player_.playBuiltInLesson(lesson); });
    }
    addSeparator();
    playAction_ = addAction("Play &my lesson", this, [this] { player_.playDocumentLesson(); });
    addAction("&Add this view as a step…", QKeySequence("Ctrl+L"), this,
              [this] { openStepEditor(StepEdit::Insert); });
    currentStepActions_ = {
        addAction("&Edit this step…", this, [this] { openStepEditor(StepEdit::Replace); }),
        addAction("Move this step earlier", this, [this] { moveCurrentStep(-1); }),
        addAction("Move this step later", this, [this] { moveCurrentStep(1); }),
        addAction("Remove this step", this, &LessonsMenu::removeCurrentStep),
    };
    addSeparator();
    handoutAction_ = addAction("Export a &handout…", this, [this, window] {
        const std::string path = promptForSavePath(window, "Export a handout", "handout", "PDF (*.pdf)");
        if (!path.empty()) {
            exportHandout(path);
        }
    });
    connect(&document, &Document::stepsChanged, this, &LessonsMenu::updateActions);
    connect(&player, &LessonPlayer::playbackChanged, this, &LessonsMenu::updateActions);
    updateActions();
}

void LessonsMenu::exportHandout(const std::string& path) {
    handoutJob_.startJob(
        [this, path, lesson = player_.getLesson(),
         model = modelLoader_.getModel()](const JobContext& context) {
            context.postToGuiThread([this, path, content = renderHandoutPdf(lesson, model, context)] {
                exportService_.exportFile(path, [content] { return content; });
            });
        },
        notifier_.createFailureHandler());
}

void LessonsMenu::openStepEditor(StepEdit edit) {
    const bool isInsertion = edit == StepEdit::Insert;
    const std::vector<LessonStep> oldSteps = document_.getProject().steps;
    const std::size_t stepIndex =
        player_.isPlayingDocumentLesson() ? player_.getStepIndex() + (isInsertion ? 1 : 0) : oldSteps.size();
    auto* dialog = new StepEditorDialog(document_.getProject().title,
                                        isInsertion ? nullptr : player_.getCurrentStep(), parentWidget());
    connect(dialog, &QDialog::accepted, this, [=, this] {
        // `stepIndex` is invalid if the steps changed while the dialog was open. The step is then appended.
        if (const std::vector<LessonStep>& steps = document_.getProject().steps; steps != oldSteps) {
            storeStep(*dialog, StepEdit::Insert, steps.size());
        } else {
            storeStep(*dialog, edit, stepIndex);
        }
    });
    dialog->open();
}

void LessonsMenu::storeStep(const StepEditorDialog& dialog, StepEdit edit, std::size_t stepIndex) {
    LessonStep step = dialog.getStep();
    if (dialog.capturesCurrentView()) {
        step.workspace = document_.getWorkspace();
        step.figures = getVisibleFigureSpecs_();
    }
    document_.editProject(dialog.windowTitle(), [&](Project& project) {
        project.title = dialog.getLessonTitle();
        if (edit == StepEdit::Insert) {
            project.steps.insert(project.steps.begin() + static_cast<std::ptrdiff_t>(stepIndex), step);
        } else {
            project.steps[stepIndex] = step;
        }
    });
    // Playback does not start, because the user's next changes would then be temporary.
    if (player_.isPlayingDocumentLesson()) {
        player_.showStep(stepIndex);
    } else {
        notifier_.postMessage(QString("Added step %1 to your lesson. Lessons → Play my lesson displays it.")
                                  .arg(stepIndex + 1));
    }
}

void LessonsMenu::moveCurrentStep(int offset) {
    const std::size_t sourceIndex = player_.getStepIndex();
    // A negative index wraps around and fails the bounds check.
    const std::size_t targetIndex = sourceIndex + offset;
    if (targetIndex >= document_.getProject().steps.size()) {
        return;
    }
    document_.editProject("Move a step", [&](Project& project) {
        std::swap(project.steps[sourceIndex], project.steps[targetIndex]);
    });
    player_.showStep(targetIndex);
}

void LessonsMenu::removeCurrentStep() {
    document_.editProject("Remove a step", [&](Project& project) {
        project.steps.erase(project.steps.begin() + static_cast<std::ptrdiff_t>(player_.getStepIndex()));
    });
}

void LessonsMenu::updateActions() {
    playAction_->setEnabled(!document_.getProject().steps.empty());
    handoutAction_->setEnabled(!player_.getLesson().steps.empty());
    for (QAction* action : currentStepActions_) {
        action->setEnabled(player_.isPlayingDocumentLesson());
    }
}

} // namespace loewner
