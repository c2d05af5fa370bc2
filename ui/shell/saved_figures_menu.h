#pragma once

#include "ui/services/job_runner.h"

#include <QMenu>

namespace loewner {

class Document;
class ExportService;
class ModelLoader;
class Notifier;

/// Exports and removes the figures that are saved in the project.
class SavedFiguresMenu : public QMenu {
    Q_OBJECT

public:
    SavedFiguresMenu(Document& document, const ModelLoader& modelLoader, JobRunner& jobRunner,
                     Notifier& notifier, ExportService& exportService, QWidget* window);

    /// Deletes the actions, so it must not be called while one is being triggered.
    void rebuildActions();

private:
    void exportAllFigures();
    bool confirmOverwrite(const std::string& outputDirectory);

    Document& document_;
    const ModelLoader& modelLoader_;
    Notifier& notifier_;
    ExportService& exportService_;
    LatestJobHandle renderJob_;
};

} // namespace loewner
