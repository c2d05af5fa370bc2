#pragma once

#include "ui/services/window_context.h"

#include <QMainWindow>

namespace loewner {

class AutosaveService;
class DataMenu;
class FileMenu;
class LessonPlayer;
class PinnedWordsPanel;
class PresentationController;
class ViewTabs;
class WindowLayout;

/// Connects the panels, views and menus to the services of `context`, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(WindowContext& context);

    /// Opens `project`, and then the file at `path` if that is not empty. Offers the first lesson on the
    /// first launch, and recovery after a crash.
    void openInitialProject(Project project, const std::string& path = "");

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void createMenus();
    QMenu* createEditMenu();
    QMenu* createViewMenu();
    void restoreWindowGeometry();
    void updateWindowTitle();

    WindowContext& context_;
    AutosaveService* autosaveService_;
    LessonPlayer* lessonPlayer_;
    PinnedWordsPanel* pinnedWordsPanel_;
    ViewTabs* viewTabs_;
    WindowLayout* windowLayout_;
    PresentationController* presentationController_;
    FileMenu* fileMenu_;
    DataMenu* dataMenu_;
};

} // namespace loewner
