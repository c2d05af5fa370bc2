#pragma once

#include "ui/figures/figure_registry.h"

namespace loewner {

struct OverviewFigureOptions {
    /// The term at the top of the plot. If empty, the topmost ancestor of the word.
    std::string root;

    static const ParameterSchema<OverviewFigureOptions>& getSchema();
};

/// An icicle plot that highlights the path to the spec's argument. Reads OverviewFigureOptions from the spec.
/// The elements are ElementKind::Node.
Figure buildOverviewFigure(const Model& model, const FigureSpec& spec, const TaskContext& context);

FigureKind createOverviewFigureKind();

} // namespace loewner
