#include "core/project/data_files.h"

#include "core/base/cancellation.h"
#include "core/base/input_file.h"
#include "core/evaluation/reproduction.h"

#include <ranges>
#include <utility>

namespace loewner {
namespace {

using PathTransform = std::function<std::string(const std::string&)>;

void transformModelPaths(ModelConfig& config, const PathTransform& transform) {
    for (const ModelInput& input : config.inputPaths.getInputs()) {
        config.inputPaths.setPath(*input.format, transform(input.path));
    }
}

/// For the settings of a view and the options of a figure.
void transformParameterPaths(ParameterValues& parameters, const PathTransform& transform) {
    for (const ParameterDescriptor* descriptor : getDescriptors<DatasetOptions, ReproductionOptions>()) {
        if (descriptor->isPath && parameters.has(*descriptor)) {
            parameters.setText(descriptor->name, transform(parameters.getText(*descriptor)));
        }
    }
}

void transformWorkspacePaths(WorkspaceState& workspace, const PathTransform& transform) {
    transformModelPaths(workspace.modelConfig, transform);
    for (ParameterValues& settings : workspace.viewSettings | std::views::values) {
        transformParameterPaths(settings, transform);
    }
}

void transformFigurePaths(std::vector<FigureSpec>& figures, const PathTransform& transform) {
    for (FigureSpec& figure : figures) {
        transformModelPaths(figure.modelConfig, transform);
        transformParameterPaths(figure.parameters, transform);
    }
}

} // namespace

Project transformPaths(Project project, const PathTransform& transform) {
    transformWorkspacePaths(project.workspace, transform);
    for (SavedFigure& figure : project.figures) {
        transformFigurePaths(figure.panels, transform);
    }
    for (LessonStep& step : project.steps) {
        transformWorkspacePaths(step.workspace, transform);
        transformFigurePaths(step.figures, transform);
    }
    for (const auto& [path, hash] : std::exchange(project.fileHashes, {})) {
        project.fileHashes[transform(path)] = hash;
    }
    return project;
}

std::set<std::string> getDataPaths(const Project& project) {
    Project references = project;
    references.fileHashes.clear();
    std::set<std::string> paths;
    transformPaths(std::move(references), [&](const std::string& path) { return *paths.insert(path).first; });
    return paths;
}

std::optional<std::string> findFileHash(const std::string& path) {
    // A directory of test sets has no hash, since downloads change it.
    const QFileInfo file = getFileInfo(getPathOnDisk(path));
    const bool isHashable = file.isFile() || QFileInfo::exists(file.filePath() + "/data.noun");
    return isHashable ? std::optional(computeFileHash(path, {getCurrentStopToken()})) : std::nullopt;
}

Project updateFileHashes(Project project) {
    const std::map<std::string, std::string> storedHashes = std::exchange(project.fileHashes, {});
    for (const std::string& path : getDataPaths(project)) {
        if (storedHashes.contains(path)) {
            project.fileHashes[path] = storedHashes.at(path);
        } else if (const std::optional<std::string> hash = findFileHash(path)) {
            project.fileHashes[path] = *hash;
        }
    }
    return project;
}

std::vector<StaleFile> findStaleFiles(const Project& project) {
    std::vector<StaleFile> staleFiles;
    for (const auto& [path, hash] : project.fileHashes) {
        const bool isMissing = !getFileInfo(getPathOnDisk(path)).exists();
        if (isMissing || computeFileHash(path, {getCurrentStopToken()}) != hash) {
            staleFiles.push_back({path, isMissing});
        }
    }
    return staleFiles;
}

Project relinkFile(Project project, const std::string& oldPath, const std::string& newPath) {
    project.fileHashes.erase(oldPath);
    return transformPaths(std::move(project),
                          [&](const std::string& path) { return path == oldPath ? newPath : path; });
}

} // namespace loewner
