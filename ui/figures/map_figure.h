#pragma once

#include "core/hierarchy/subgraph_analysis.h"
#include "ui/figures/figure_registry.h"

namespace loewner {

struct MapFigureOptions {
    bool showsUnlistedLinks = false;

    static const ParameterSchema<MapFigureOptions>& getSchema();
};

/// The layered graph of a subgraph and its unlisted links. `analysis` can be a partial result. The
/// interactive elements are ElementKind::Node, ExpansionToggle, CollapsedChildren and Link.
Figure buildMapFigure(const SubgraphAnalysis& analysis, FigureSpec spec);

FigureKind createMapFigureKind();

} // namespace loewner
