#pragma once

// The order that the operators induce on a set of words.

#include "core/hierarchy/induced_order.h"
#include "ui/figures/figure_registry.h"

namespace loewner {

struct HasseFigureOptions {
    /// The minimum score of a link. 1 selects the crisp order.
    double threshold = 1;

    static const ParameterSchema<HasseFigureOptions>& getSchema();
};

/// The order matrix of the spec's arguments. Reads OrderOptions from the spec.
OrderMatrix computeSpecOrderMatrix(const Model& model, const FigureSpec& spec, const TaskContext& context);

/// Reads HasseFigureOptions from the spec. The elements are ElementKind::Node and Link. The nodes are gray
/// unless the spec has color indices.
Figure buildHasseFigure(const OrderMatrix& matrix, FigureSpec spec);

/// A heat map of the scores, whose rows and columns are indices into `matrix.words`.
Figure buildOrderMatrixFigure(const OrderMatrix& matrix, FigureSpec spec);

FigureKind createHasseFigureKind();
FigureKind createOrderMatrixFigureKind();

} // namespace loewner
