#include "ui/shell/stale_file_checker.h"

#include "core/base/input_file.h"
#include "core/report/project_report.h"
#include "ui/render/qt_text.h"
#include "ui/services/document.h"
#include "ui/services/notifier.h"

#include <QFileDialog>

namespace loewner {

StaleFileChecker::StaleFileChecker(Document& document, JobRunner& jobRunner, Notifier& notifier,
                                   QWidget* window)
    : document_(document), notifier_(notifier), window_(window), checkJob_(jobRunner) {}

void StaleFileChecker::startCheck() {
    checkJob_.startJob([this, project = document_.getProject()](const JobContext& context) {
        for (const StaleFile& file : findStaleFiles(project)) {
            context.postToGuiThread([this, file] { offerRelinking(file); });
        }
    });
}

void StaleFileChecker::offerRelinking(const StaleFile& file) {
    Notification notification{.text = toQString(formatStaleFile(file)) + ".",
                              .isError = true,
                              .actions = {{"Locate…", [this, file] { locateFile(file); }}}};
    if (file.isMissing) {
        notification.text += " The rest of the project is intact.";
    } else {
        notification.actions.push_back(
            {"Use the changed file", [this, path = file.path] { relinkDocument(path, path); }});
    }
    notifier_.postNotification(notification);
}

void StaleFileChecker::locateFile(const StaleFile& file) {
    const QString selectedPath =
        QFileDialog::getOpenFileName(window_, "Locate " + toQString(getFileName(file.path)));
    if (selectedPath.isEmpty()) {
        offerRelinking(file);
        return;
    }
    // Any file of a WordNet directory stands for that directory.
    const QDir directory = QFileInfo(selectedPath).dir();
    const std::string newPath =
        (directory.exists("data.noun") ? directory.path() : selectedPath).toStdString();
    const std::string expectedHash = getStoredHash(file.path);
    relinkDocument(file.path, newPath);
    if (getStoredHash(newPath) != expectedHash) {
        notifier_.postMessage(
            toQString(newPath) +
            " differs from the file that the project was saved with, so results may differ.");
    }
}

void StaleFileChecker::relinkDocument(const std::string& oldPath, const std::string& newPath) {
    const QString actionName = "Relink " + toQString(getFileName(oldPath));
    document_.editProject(actionName, [&](Project& project) {
        project = updateFileHashes(relinkFile(std::move(project), oldPath, newPath));
    });
    // The temporary workspace of a lesson may reference the file too.
    document_.editWorkspace(actionName, [&](WorkspaceState& workspace) {
        workspace = relinkFile({.workspace = workspace}, oldPath, newPath).workspace;
    });
}

std::string StaleFileChecker::getStoredHash(const std::string& path) const {
    const auto& hashByPath = document_.getProject().fileHashes;
    const auto match = hashByPath.find(path);
    return match == hashByPath.end() ? "" : match->second;
}

} // namespace loewner
