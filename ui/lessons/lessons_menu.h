#pragma once

#include "core/project/project.h"
#include "ui/services/job_runner.h"

#include <QMenu>

namespace loewner {

class Document;
class ExportService;
class LessonPlayer;
class ModelLoader;
class Notifier;
class StepEditorDialog;

/// Starts the built-in lessons, edits the document's lesson, and exports handouts.
class LessonsMenu : public QMenu {
    Q_OBJECT

public:
    /// Returns the figures of the active view, which a step stores for its handout.
    using FigureSpecProvider = std::function<std::vector<FigureSpec>()>;

    LessonsMenu(LessonPlayer& player, Document& document, const ModelLoader& modelLoader,
                JobRunner& jobRunner, Notifier& notifier, ExportService& exportService,
                FigureSpecProvider getVisibleFigureSpecs, QWidget* window);

    /// Exports the lesson that is playing, or else the document's.
    void exportHandout(const std::string& path);

private:
    enum class StepEdit { Insert, Replace };

    void openStepEditor(StepEdit edit);
    void storeStep(const StepEditorDialog& dialog, StepEdit edit, std::size_t stepIndex);
    void moveCurrentStep(int offset);
    void removeCurrentStep();
    void updateActions();

    LessonPlayer& player_;
    Document& document_;
    const ModelLoader& modelLoader_;
    Notifier& notifier_;
    ExportService& exportService_;
    FigureSpecProvider getVisibleFigureSpecs_;
    QAction* playAction_ = nullptr;
    QAction* handoutAction_ = nullptr;
    std::vector<QAction*> currentStepActions_;
    LatestJobHandle handoutJob_;
};

} // namespace loewner
