#include "app/command_options.h"
#include "app/terminal.h"
#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/base/output_guard.h"
#include "core/project/project_file.h"
#include "core/report/project_report.h"
#include "ui/figures/figure_builder.h"
#include "ui/figures/figure_registry.h"
#include "ui/render/figure_format.h"

#include <filesystem>
#include <ranges>

namespace loewner {
namespace {

bool isProjectExport(const Invocation& invocation) {
    return invocation.arguments.size() == 1 && getFileSuffix(invocation.arguments[0]) == "loewner";
}

/// Creates `outputDirectory`, and returns the validated path of each figure.
std::vector<std::string> declareFigureFiles(const Project& project, const std::string& outputDirectory) {
    std::error_code error;
    std::filesystem::create_directories(outputDirectory, error);
    if (error) {
        throw WriteError(outputDirectory, error.message());
    }
    std::vector<std::string> paths;
    for (const SavedFigure& figure : project.figures) {
        paths.push_back(std::format("{}/{}", outputDirectory, figure.name));
        declareOutputFile(paths.back());
    }
    return paths;
}

void printFigureWarning(const FigureBuilder& builder) {
    if (!builder.getWarning().empty()) {
        printDiagnostic(builder.getWarning());
    }
}

void exportProjectFigures(const Invocation& invocation) {
    const std::string outputDirectory = invocation.getOutputPath();
    const std::string& projectPath = invocation.arguments[0];
    const Project project = readProject(projectPath);
    if (const std::vector<StaleFile> staleFiles = findStaleFiles(project); !staleFiles.empty()) {
        throw Error("{}. Open the project in the window to relink it.", formatStaleFile(staleFiles.front()));
    }
    if (project.figures.empty()) {
        throw Error("{} has no saved figures. In the export dialog, choose “Save in project”.", projectPath);
    }
    const std::vector<std::string> paths = declareFigureFiles(project, outputDirectory);
    declareInputFile(projectPath);
    transformPaths(project, [](const std::string& path) {
        declareInputFile(path);
        return path;
    });
    // All figures are rendered before any is written, since a later one may read a file in an input
    // directory.
    FigureBuilder builder;
    std::vector<std::string> contents;
    for (SavedFigure figure : project.figures) {
        figure.pageParameters = figure.pageParameters.merge(invocation.parameters);
        contents.push_back(builder.renderSavedFigure(figure, createTerminalContext()));
        printFigureWarning(builder);
    }
    for (const auto& [path, content] : std::views::zip(paths, contents)) {
        writeFile(path, content);
        printOutput(path + "\n");
    }
}

void exportSingleFigure(Invocation& invocation) {
    const FigureSpec spec{.kind = invocation.arguments[0],
                          .arguments = {invocation.arguments.begin() + 1, invocation.arguments.end()},
                          .parameters = invocation.parameters,
                          .modelConfig = invocation.parameters.parse<ModelConfig>()};
    // The kind is validated first, because loading a model can be slow.
    getFigureKind(spec);
    const std::string path = invocation.getOutputPath();
    FigureBuilder builder(invocation.loadModel());
    builder.exportFigure({path, {spec}, invocation.parameters}, path, createTerminalContext());
    printFigureWarning(builder);
}

void runExportCommand(Invocation& invocation) {
    if (isProjectExport(invocation)) {
        exportProjectFigures(invocation);
    } else {
        exportSingleFigure(invocation);
    }
}

} // namespace

Command createExportCommand() {
    return {
        .name = "export",
        .arguments = {"FIGURE [ARGUMENT…]", 1, ArgumentSpec::unlimitedCount},
        .summary = "Write a figure, or every saved figure of PROJECT.loewner",
        .getDescriptors = [] { return excludeDescriptors(getFigureDescriptors(), getCommonDescriptors()); },
        .outputHelp = std::format("A {} file; for a project, a directory", formatFigureSuffixes()),
        .validateOutputSuffix = [](const std::string& path) { getFigureFormat(path); },
        .hasOutputDirectory = isProjectExport,
        .getFirstArgumentChoices =
            [] {
                return ArgumentChoices{"Figures", getParameterChoices<std::shared_ptr<const FigureKind>>()};
            },
        .usesWidgets = true,
        .run = runExportCommand};
}

} // namespace loewner
