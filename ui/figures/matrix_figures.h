#pragma once

// Heat maps of operators.

#include "core/analysis/phrase_comparison.h"
#include "ui/figures/figure_registry.h"

namespace loewner {

/// Rows and columns are numbered if `labels` is empty.
Chart buildHeatMapChart(HeatMap heatMap, std::span<const std::string> labels);

/// A heat map, or a Hinton diagram if the matrix is small.
Figure buildMatrixFigure(DenseSquareMatrix matrix, const std::string& label,
                         std::span<const std::string> dimensionNames, FigureSpec spec);

/// A, B, B − A and E on one color scale.
Figure buildHeatMapsFigure(const PhraseComparison& comparison, FigureSpec spec);

FigureKind createMatrixFigureKind();
FigureKind createHeatMapsFigureKind();

} // namespace loewner
