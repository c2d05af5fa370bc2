#include "ui/shell/saved_figures_menu.h"

#include "ui/figures/figure_builder.h"
#include "ui/render/qt_text.h"
#include "ui/services/document.h"
#include "ui/services/export_service.h"
#include "ui/services/model_loader.h"
#include "ui/services/notifier.h"
#include "ui/widgets/widget_factory.h"

#include <QFileDialog>
#include <QMessageBox>

#include <algorithm>

namespace loewner {

SavedFiguresMenu::SavedFiguresMenu(Document& document, const ModelLoader& modelLoader, JobRunner& jobRunner,
                                   Notifier& notifier, ExportService& exportService, QWidget* window)
    : QMenu("Saved &figures", window), document_(document), modelLoader_(modelLoader), notifier_(notifier),
      exportService_(exportService), renderJob_(jobRunner) {}

void SavedFiguresMenu::rebuildActions() {
    const std::vector<SavedFigure>& figures = document_.getProject().figures;
    clear();
    setEnabled(!figures.empty());
    addAction("Export all to a directory…", this, &SavedFiguresMenu::exportAllFigures);
    addSeparator();
    for (const SavedFigure& figure : figures) {
        addAction("Remove " + escapeMnemonics(figure.name), this, [this, figure] {
            document_.editProject("Remove " + toQString(figure.name),
                                  [&](Project& project) { std::erase(project.figures, figure); });
        });
    }
}

void SavedFiguresMenu::exportAllFigures() {
    const std::string outputDirectory =
        QFileDialog::getExistingDirectory(parentWidget(), "Export the saved figures").toStdString();
    if (outputDirectory.empty() || !confirmOverwrite(outputDirectory)) {
        return;
    }
    // Rendering can be cancelled. Writing a rendered file cannot.
    renderJob_.startJob(
        [this, outputDirectory, figures = document_.getProject().figures,
         model = modelLoader_.getModel()](const JobContext& context) {
            FigureBuilder figureBuilder(model);
            for (const SavedFigure& figure : figures) {
                context.postToGuiThread([this, path = outputDirectory + "/" + figure.name,
                                         content = figureBuilder.renderSavedFigure(figure, context)] {
                    exportService_.exportFile(path, [content] { return content; });
                });
            }
        },
        notifier_.createFailureHandler());
}

bool SavedFiguresMenu::confirmOverwrite(const std::string& outputDirectory) {
    const bool overwritesFiles =
        std::ranges::any_of(document_.getProject().figures, [&](const SavedFigure& figure) {
            return QFileInfo::exists(toQString(outputDirectory + "/" + figure.name));
        });
    return !overwritesFiles ||
           QMessageBox::question(parentWidget(), "Loewner",
                                 "Overwrite the files of the same names in this directory?") ==
               QMessageBox::Yes;
}

} // namespace loewner
