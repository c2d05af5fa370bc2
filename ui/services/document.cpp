#include "ui/services/document.h"

#include "core/base/input_file.h"

#include <QElapsedTimer>

#include <array>
#include <filesystem>
#include <utility>

namespace loewner {
namespace {

/// Stores complete snapshots, because a project is small.
template <typename State>
class SnapshotCommand : public QUndoCommand {
public:
    SnapshotCommand(const QString& actionName, State oldState, State newState, UndoMerging merging,
                    std::function<void(const State&)> setState)
        : QUndoCommand(actionName), oldState_(std::move(oldState)), newState_(std::move(newState)),
          merging_(merging), setState_(std::move(setState)) {
        timeSinceLastEdit_.start();
    }

    /// QUndoStack never merges a command whose id is −1.
    int id() const override { return merging_ == UndoMerging::Enabled ? 1 : -1; }

    bool mergeWith(const QUndoCommand* next) override {
        constexpr int mergeTimeoutMs = 2000;
        if (next->text() != text() || timeSinceLastEdit_.restart() > mergeTimeoutMs) {
            return false;
        }
        // Each stack holds one type of State.
        newState_ = static_cast<const SnapshotCommand*>(next)->newState_;
        return true;
    }

    void undo() override { setState_(oldState_); }
    void redo() override { setState_(newState_); }

private:
    State oldState_;
    State newState_;
    UndoMerging merging_;
    std::function<void(const State&)> setState_;
    QElapsedTimer timeSinceLastEdit_;
};

/// Forwards to the command that was last pushed onto another stack.
class ProxyCommand : public QUndoCommand {
public:
    ProxyCommand(const QString& actionName, QUndoStack& targetStack)
        : QUndoCommand(actionName), targetStack_(targetStack) {}

    void undo() override { targetStack_.undo(); }
    /// The first call does nothing, because a push leaves nothing to redo in the target stack.
    void redo() override { targetStack_.redo(); }

private:
    QUndoStack& targetStack_;
};

bool refersToSameFile(const std::string& firstPath, const std::string& secondPath) {
    std::error_code error;
    return std::filesystem::equivalent(firstPath, secondPath, error);
}

} // namespace

Document::Document() {
    constexpr int maxUndoCount = 500;
    for (QUndoStack* stack : {&projectUndoStack_, &temporaryUndoStack_}) {
        stack->setUndoLimit(maxUndoCount);
        undoGroup_.addStack(stack);
    }
    undoGroup_.setActiveStack(&projectUndoStack_);
    connect(&projectUndoStack_, &QUndoStack::cleanChanged, this, &Document::statusChanged);
}

Document::~Document() {
    // The stack's destructor emits cleanChanged.
    projectUndoStack_.disconnect();
}

Project Document::getProjectWithLoadedHashes() const {
    Project project = project_;
    for (const std::string& path : getDataPaths(project_)) {
        if (loadedHashByPath_.contains(path)) {
            project.fileHashes[path] = loadedHashByPath_.at(path);
        }
    }
    return project;
}

const WorkspaceState& Document::getWorkspace() const {
    return temporaryWorkspace_ ? *temporaryWorkspace_ : project_.workspace;
}

void Document::editProject(const QString& actionName, const Mutation& mutation, UndoMerging merging) {
    Project newProject = project_;
    mutation(newProject);
    if (newProject == project_) {
        return;
    }
    // A proxy stands for exactly one command.
    projectUndoStack_.push(new SnapshotCommand<Project>(actionName, project_, std::move(newProject),
                                                        temporaryWorkspace_ ? UndoMerging::Disabled : merging,
                                                        [this](const Project& state) { setProject(state); }));
    if (temporaryWorkspace_) {
        temporaryUndoStack_.push(new ProxyCommand(actionName, projectUndoStack_));
    }
}

void Document::editWorkspace(const QString& actionName, const WorkspaceMutation& mutation,
                             UndoMerging merging) {
    if (!temporaryWorkspace_) {
        editProject(actionName, [&](Project& project) { mutation(project.workspace); }, merging);
        return;
    }
    WorkspaceState newWorkspace = *temporaryWorkspace_;
    mutation(newWorkspace);
    if (newWorkspace != *temporaryWorkspace_) {
        temporaryUndoStack_.push(new SnapshotCommand<WorkspaceState>(
            actionName, *temporaryWorkspace_, std::move(newWorkspace), merging,
            [this](const WorkspaceState& state) { replaceTemporaryWorkspace(state); }));
    }
}

void Document::editWorkspaceWithoutUndo(const WorkspaceMutation& mutation) {
    WorkspaceState newWorkspace = getWorkspace();
    mutation(newWorkspace);
    if (temporaryWorkspace_) {
        replaceTemporaryWorkspace(std::move(newWorkspace));
        return;
    }
    Project newProject = project_;
    newProject.workspace = std::move(newWorkspace);
    setProject(std::move(newProject));
}

void Document::setTemporaryWorkspace(std::optional<WorkspaceState> workspace) {
    if (!workspace && !temporaryWorkspace_) {
        return;
    }
    emit workspaceAboutToSwitch();
    temporaryUndoStack_.clear();
    undoGroup_.setActiveStack(workspace ? &temporaryUndoStack_ : &projectUndoStack_);
    replaceTemporaryWorkspace(std::move(workspace));
}

void Document::setLoadedFileHash(const std::string& path, const std::string& hash) {
    loadedHashByPath_[path] = hash;
}

void Document::resetProject(Project project, ProjectOrigin origin) {
    emit workspaceAboutToSwitch();
    project_ = std::move(project);
    origin_ = std::move(origin);
    temporaryWorkspace_.reset();
    loadedHashByPath_.clear();
    undoGroup_.setActiveStack(&projectUndoStack_);
    temporaryUndoStack_.clear();
    projectUndoStack_.clear();
    emit projectReset();
    emitChangeSignals(project_, project_.workspace, true);
    emit statusChanged();
}

void Document::saveProject(const std::string& path) {
    requireNotDataFile(path);
    writeProject(getProjectWithLoadedHashes(), path);
    origin_ = {getFileInfo(path).absoluteFilePath().toStdString(), computeProjectFileHash(path)};
    projectUndoStack_.setClean();
    emit statusChanged();
}

bool Document::hasExternalChanges(const std::string& path) const {
    return isProjectFile(path) && computeProjectFileHash(path) != origin_.contentHash;
}

bool Document::isProjectFile(const std::string& path) const {
    return refersToSameFile(path, origin_.path);
}

void Document::requireNotDataFile(const std::string& path) const {
    std::set<std::string> dataPaths = getDataPaths(project_);
    dataPaths.merge(getDataPaths({.workspace = getWorkspace()}));
    for (const std::string& dataPath : dataPaths) {
        if (refersToSameFile(path, getPathOnDisk(dataPath))) {
            throw Error("Cannot write {}: it is the project's data file {}. Choose another name.", path,
                        getFileName(dataPath));
        }
    }
}

void Document::setProject(Project project) {
    const WorkspaceState oldWorkspace = getWorkspace();
    emitChangeSignals(std::exchange(project_, std::move(project)), oldWorkspace);
}

void Document::replaceTemporaryWorkspace(std::optional<WorkspaceState> workspace) {
    const WorkspaceState oldWorkspace = getWorkspace();
    temporaryWorkspace_ = std::move(workspace);
    emitChangeSignals(project_, oldWorkspace);
}

void Document::emitChangeSignals(const Project& oldProject, const WorkspaceState& oldWorkspace,
                                 bool emitsEverySignal) {
    const auto hasChanged = [&](auto member) { return oldWorkspace.*member != getWorkspace().*member; };
    // Every comparison precedes the first signal, because a slot may edit the project.
    const std::array changeSignals{
        std::pair(hasChanged(&WorkspaceState::modelConfig), &Document::modelConfigChanged),
        std::pair(hasChanged(&WorkspaceState::pinnedWords), &Document::pinnedWordsChanged),
        std::pair(hasChanged(&WorkspaceState::viewSettings), &Document::viewSettingsChanged),
        std::pair(hasChanged(&WorkspaceState::activeView), &Document::activeViewChanged),
        std::pair(oldProject.figures != project_.figures, &Document::figuresChanged),
        std::pair(oldProject.steps != project_.steps || oldProject.title != project_.title,
                  &Document::stepsChanged),
        std::pair(oldProject != project_, &Document::projectChanged),
    };
    for (const auto& [isChanged, signal] : changeSignals) {
        if (isChanged || emitsEverySignal) {
            emit(this->*signal)();
        }
    }
}

} // namespace loewner
