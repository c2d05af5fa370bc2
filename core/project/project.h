#pragma once

// The content of a .loewner file. docs/projects.md specifies the format.

#include "core/project/figure_spec.h"
#include "core/project/workspace_state.h"

namespace loewner {

struct LessonStep {
    std::string title;
    /// `text`, `formula` and `exercise` may contain placeholders (core/report/placeholders.h).
    std::string text;
    std::string formula;
    std::string exercise;
    WorkspaceState workspace;
    /// The step's figures in the handout.
    std::vector<FigureSpec> figures;

    bool operator==(const LessonStep&) const = default;
};

struct Project {
    std::string title;
    WorkspaceState workspace;
    std::vector<SavedFigure> figures;
    std::vector<LessonStep> steps;
    /// By path, the hash that each data file had when the project last loaded it.
    std::map<std::string, std::string> fileHashes;

    bool operator==(const Project&) const = default;
};

} // namespace loewner
