#pragma once

#include "ui/shell/stale_file_checker.h"

#include <QMenu>

namespace loewner {

class ModelLoader;
class WindowContext;

/// Creates, opens and saves projects.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(WindowContext& context, QWidget* window);

    /// Prompts if there are unsaved changes. If `path` cannot be opened, the document is unchanged.
    void openProject(const std::string& path);
    /// Returns true if the document has no unsaved changes, or the user saves or discards them.
    bool confirmProjectReplacement();

private:
    // These return true if the project was written.
    bool saveProject();
    bool saveProjectAs();
    bool saveProjectTo(const std::string& path);

    void updateRecentProjectsMenu(QMenu& menu);

    Document& document_;
    ModelLoader& modelLoader_;
    Notifier& notifier_;
    StaleFileChecker staleFileChecker_;
};

} // namespace loewner
