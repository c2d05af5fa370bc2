#pragma once

// Charts of evaluation results.

#include "core/evaluation/evaluation.h"
#include "ui/figures/figure_registry.h"

namespace loewner {

struct HistogramFigureOptions {
    /// Groups the pairs by relation, instead of by gold label.
    bool groupsByRelation = false;

    static const ParameterSchema<HistogramFigureOptions>& getSchema();
};

/// One curve for each result. `results` must not be empty. A rated data set is an Error.
Figure buildRocFigure(std::span<const EvaluationResult> results, FigureSpec spec);
Figure buildPrecisionRecallFigure(std::span<const EvaluationResult> results, FigureSpec spec);

/// Reads HistogramFigureOptions from the spec.
Figure buildHistogramFigure(const EvaluationResult& result, FigureSpec spec);

/// Scores against ratings. The points are ElementKind::DatasetItem.
Figure buildScatterFigure(const EvaluationResult& result, FigureSpec spec);

FigureKind createRocFigureKind();
FigureKind createPrecisionRecallFigureKind();
FigureKind createHistogramFigureKind();
FigureKind createScatterFigureKind();

} // namespace loewner
