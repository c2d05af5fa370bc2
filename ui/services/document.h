#pragma once

#include "core/project/project_file.h"

#include <QUndoGroup>
#include <QUndoStack>

#include <functional>

namespace loewner {

enum class UndoMerging {
    Disabled,
    /// For typing and dragging: the edit merges with the previous one if that is recent and has the same
    /// name.
    Enabled,
};

/// A project and its undo stack. The document is modified exactly when that stack is not clean.
///
/// While a lesson plays, a temporary workspace with its own undo stack is displayed instead of the project's.
/// It is never part of the project, and so is never saved.
class Document : public QObject {
    Q_OBJECT

public:
    using Mutation = std::function<void(Project&)>;
    using WorkspaceMutation = std::function<void(WorkspaceState&)>;

    Document();
    ~Document() override;

    const Project& getProject() const { return project_; }
    /// The project as it is saved: with the hashes of the data that was loaded.
    Project getProjectWithLoadedHashes() const;
    /// The displayed workspace: the temporary one if it exists, and otherwise the project's.
    const WorkspaceState& getWorkspace() const;
    const ProjectOrigin& getOrigin() const { return origin_; }
    /// Empty if the project has no file yet.
    const std::string& getPath() const { return origin_.path; }
    bool isModified() const { return !projectUndoStack_.isClean(); }
    /// The undo stack of the displayed workspace.
    QUndoStack& getUndoStack() { return *undoGroup_.activeStack(); }
    const QUndoGroup& getUndoGroup() const { return undoGroup_; }

    /// Pushes an undo command, unless `mutation` changes nothing.
    void editProject(const QString& actionName, const Mutation& mutation,
                     UndoMerging merging = UndoMerging::Disabled);
    /// As editProject, for the displayed workspace.
    void editWorkspace(const QString& actionName, const WorkspaceMutation& mutation,
                       UndoMerging merging = UndoMerging::Disabled);
    /// For navigation, such as switching tabs. Does not mark the document as modified.
    void editWorkspaceWithoutUndo(const WorkspaceMutation& mutation);

    bool hasTemporaryWorkspace() const { return temporaryWorkspace_.has_value(); }
    /// Discards any temporary workspace with its undo stack, and displays `workspace`. Null displays the
    /// project's workspace.
    void setTemporaryWorkspace(std::optional<WorkspaceState> workspace);

    /// Records the hash of data that has been loaded from `path`. Undo does not revert it, because the data
    /// stays loaded.
    void setLoadedFileHash(const std::string& path, const std::string& hash);

    /// Discards any temporary workspace, clears the undo stack and emits every signal.
    void resetProject(Project project, ProjectOrigin origin = {});
    /// On failure, throws an Error and leaves the document unchanged.
    void saveProject(const std::string& path);
    /// Whether `path` is the project's file, and its content has changed since it was opened or saved.
    bool hasExternalChanges(const std::string& path) const;
    bool isProjectFile(const std::string& path) const;
    /// Throws an Error if `path` is a data file of the project or of the temporary workspace.
    void requireNotDataFile(const std::string& path) const;

signals:
    /// Precedes resetProject and setTemporaryWorkspace. A pending edit must be committed or dropped, or it
    /// would apply to another workspace.
    void workspaceAboutToSwitch();
    /// Precedes the signals below.
    void projectReset();

    // Emitted in this order, after the whole project has been updated. ModelLoader has therefore released an
    // outdated model before any view reads the new settings.
    void modelConfigChanged();
    void pinnedWordsChanged();
    void viewSettingsChanged();
    void activeViewChanged();
    void figuresChanged();
    /// The lesson's steps or title.
    void stepsChanged();
    /// Any part of the project.
    void projectChanged();

    /// The path or the modified flag.
    void statusChanged();

private:
    void setProject(Project project);
    void replaceTemporaryWorkspace(std::optional<WorkspaceState> workspace);
    void emitChangeSignals(const Project& oldProject, const WorkspaceState& oldWorkspace,
                           bool emitsEverySignal = false);

    Project project_;
    ProjectOrigin origin_;
    std::optional<WorkspaceState> temporaryWorkspace_;
    std::map<std::string, std::string> loadedHashByPath_;
    QUndoGroup undoGroup_;
    QUndoStack projectUndoStack_;
    QUndoStack temporaryUndoStack_;
};

} // namespace loewner
