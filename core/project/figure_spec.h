#pragma once

#include "core/model/model_config.h"

namespace loewner {

/// The input of one figure, as `loewner export` takes it.
struct FigureSpec {
    std::string kind;
    std::vector<std::string> arguments;
    ParameterValues parameters;
    ModelConfig modelConfig;
    /// Entries of the stored model configuration that ModelConfig does not declare. They are written back.
    ParameterValues unknownModelParameters;

    bool operator==(const FigureSpec&) const = default;
};

/// One page with one or more panels.
struct SavedFigure {
    /// A file name without a directory. Its suffix selects the format.
    std::string name;
    std::vector<FigureSpec> panels;
    /// Size, font size, resolution and title.
    ParameterValues pageParameters;

    bool operator==(const SavedFigure&) const = default;
};

} // namespace loewner
