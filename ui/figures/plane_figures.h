#pragma once

// Operators as ellipses in a plane.

#include "core/analysis/plane.h"
#include "ui/figures/figure_registry.h"

namespace loewner {

struct EllipsesFigureOptions {
    /// The k in [0, 1] for which kA is drawn.
    double shrinkFactor = 1;

    static const ParameterSchema<EllipsesFigureOptions>& getSchema();
};

/// Reads EllipsesFigureOptions from the spec.
Figure buildEllipsesFigure(const PlaneProjection& projection, const std::string& labelA,
                           const std::string& labelB, FigureSpec spec);

/// The ellipse of a word and all vectors of an inline model. Reads PlaneOptions from the spec. The tips of
/// the vectors are draggable, and are ElementKind::Vector.
Figure buildVectorsFigure(const Model& model, const Term& word, FigureSpec spec);

/// The indices of the two distinct dimensions that `options` names, or else 0 and 1. Fewer than two
/// `dimensionNames` are an Error.
std::array<std::size_t, 2> getPlaneDimensions(const PlaneOptions& options,
                                              std::span<const std::string> dimensionNames);

FigureKind createVectorsFigureKind();
FigureKind createEllipsesFigureKind();

} // namespace loewner
