#include "ui/shell/file_menu.h"

#include "core/project/project_file.h"
#include "ui/render/qt_text.h"
#include "ui/services/window_context.h"
#include "ui/shell/saved_figures_menu.h"
#include "ui/widgets/widget_factory.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace loewner {
namespace {

constexpr auto projectFileFilter = "Loewner project (*.loewner)";
constexpr auto recentProjectsPreferenceKey = "recentProjects";

QStringList getRecentProjectPaths() {
    return QSettings().value(recentProjectsPreferenceKey).toStringList();
}

void addRecentProjectPath(const std::string& path) {
    constexpr int maxRecentProjectCount = 8;
    const QString absolutePath = QFileInfo(toQString(path)).absoluteFilePath();
    QStringList paths = getRecentProjectPaths();
    paths.removeAll(absolutePath);
    paths.prepend(absolutePath);
    QSettings().setValue(recentProjectsPreferenceKey, paths.mid(0, maxRecentProjectCount));
}

} // namespace

FileMenu::FileMenu(WindowContext& context, QWidget* window)
    : QMenu("&File", window), document_(context.getDocument()), modelLoader_(context.getModelLoader()),
      notifier_(context.getNotifier()),
      staleFileChecker_(document_, context.getJobRunner(), notifier_, window) {
    addAction("&New", QKeySequence::New, this, [this] {
        if (confirmProjectReplacement()) {
            document_.resetProject({});
        }
    });
    addAction("&Open…", QKeySequence::Open, this, [this, window] {
        const QString path = QFileDialog::getOpenFileName(window, "Open a project", {}, projectFileFilter);
        if (!path.isEmpty()) {
            openProject(path.toStdString());
        }
    });
    QMenu* recentProjectsMenu = addMenu("Open &recent");
    addAction("&Save", QKeySequence::Save, this, &FileMenu::saveProject);
    addAction("Save &as…", QKeySequence("Ctrl+Shift+S"), this, &FileMenu::saveProjectAs);
    addSeparator();
    auto* savedFiguresMenu = new SavedFiguresMenu(document_, modelLoader_, context.getJobRunner(), notifier_,
                                                  context.getExportService(), window);
    addMenu(savedFiguresMenu);
    addSeparator();
    addAction("&Quit", QKeySequence("Ctrl+Q"), window, &QWidget::close);
    connect(this, &QMenu::aboutToShow, this, [=, this] {
        updateRecentProjectsMenu(*recentProjectsMenu);
        savedFiguresMenu->rebuildActions();
    });
}

void FileMenu::openProject(const std::string& path) {
    notifier_.runAndReportErrors([&] {
        // Validates the file before prompting. It is read again, because the prompt may save to this path.
        readProject(path);
        if (!confirmProjectReplacement()) {
            return;
        }
        // Hashed before it is read, so that a concurrent write counts as an external change.
        ProjectOrigin origin{QFileInfo(toQString(path)).absoluteFilePath().toStdString(),
                             computeProjectFileHash(path)};
        document_.resetProject(readProject(path), std::move(origin));
        // The data files may have changed since a model with the same configuration was loaded.
        modelLoader_.reloadModel();
        addRecentProjectPath(path);
        staleFileChecker_.startCheck();
    });
}

bool FileMenu::confirmProjectReplacement() {
    if (!document_.isModified()) {
        return true;
    }
    const QMessageBox::StandardButton answer = QMessageBox::question(
        parentWidget(), "Loewner", "This project has unsaved changes. Save them?",
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveProject());
}

bool FileMenu::saveProject() {
    const std::string path = document_.getPath();
    return path.empty() ? saveProjectAs() : saveProjectTo(path);
}

bool FileMenu::saveProjectAs() {
    const QString suggestedName = document_.getPath().empty() ? "untitled" : toQString(document_.getPath());
    const std::string path =
        promptForSavePath(parentWidget(), "Save the project", suggestedName, projectFileFilter);
    return !path.empty() && saveProjectTo(path);
}

bool FileMenu::saveProjectTo(const std::string& path) {
    if (document_.hasExternalChanges(path)) {
        QMessageBox prompt(QMessageBox::Warning, "Loewner",
                           QString("%1 has changed on disk since it was opened or saved. Overwriting it "
                                   "discards those changes.")
                               .arg(QFileInfo(toQString(path)).fileName()),
                           QMessageBox::Cancel, parentWidget());
        prompt.setTextFormat(Qt::PlainText);
        const QPushButton* overwriteButton = prompt.addButton("Overwrite", QMessageBox::DestructiveRole);
        QPushButton* saveAsButton = prompt.addButton("Save as…", QMessageBox::AcceptRole);
        prompt.setDefaultButton(saveAsButton);
        prompt.exec();
        if (prompt.clickedButton() != overwriteButton) {
            return prompt.clickedButton() == saveAsButton && saveProjectAs();
        }
    }
    return notifier_.runAndReportErrors([&] {
        document_.saveProject(path);
        addRecentProjectPath(path);
    });
}

void FileMenu::updateRecentProjectsMenu(QMenu& menu) {
    menu.clear();
    for (const QString& recentPath : getRecentProjectPaths()) {
        const std::string path = recentPath.toStdString();
        menu.addAction(escapeMnemonics(path), this, [this, path] { openProject(path); });
    }
    menu.setEnabled(!menu.isEmpty());
}

} // namespace loewner
