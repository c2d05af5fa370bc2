#pragma once

#include "core/base/parameter_schema.h"
#include "ui/render/figure.h"

namespace loewner {

/// The parameters that every kind of figure accepts.
struct FigureStyleOptions {
    /// The palette index of each argument. The window takes them from the pinned words.
    std::vector<int> colorIndices;
    std::optional<Range> xRange;
    std::optional<Range> yRange;

    static const ParameterSchema<FigureStyleOptions>& getSchema();

    /// An argument without an element of `colorIndices` uses its own index.
    ColorSpec getWordColor(std::size_t argumentIndex) const;
};

/// Sets the axis ranges of each chart from the FigureStyleOptions of `figure.spec`. A range that is empty, or
/// not positive on a logarithmic axis, is a UsageError.
void applyZoom(Figure& figure);

} // namespace loewner
