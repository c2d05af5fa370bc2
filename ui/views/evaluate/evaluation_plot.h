#pragma once

// The plot of the test set page.

#include "core/evaluation/evaluation.h"
#include "ui/render/figure.h"

namespace loewner {

enum class EvaluationPlotKind { Roc, PrecisionRecall, HistogramByLabel, HistogramByRelation };

std::vector<ParameterChoice> getEnumChoices(EvaluationPlotKind);

struct EvaluationPlotSettings {
    EvaluationPlotKind kind = EvaluationPlotKind::Roc;

    static const ParameterSchema<EvaluationPlotSettings>& getSchema();
};

/// Curves show all of `results`, and the other plots only `results[selectedIndex]`. A rated test set has a
/// scatter plot instead of curves. `spec` describes the whole evaluation; its kind is replaced.
Figure buildEvaluationPlot(EvaluationPlotKind kind, std::span<const EvaluationResult> results,
                           std::size_t selectedIndex, FigureSpec spec);

} // namespace loewner
