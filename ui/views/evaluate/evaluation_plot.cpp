#include "ui/views/evaluate/evaluation_plot.h"

#include "ui/figures/evaluation_figures.h"

namespace loewner {
namespace {

/// A spec of the same test set that evaluates only the system of `result`.
FigureSpec createSingleSystemSpec(std::string kind, FigureSpec spec, const EvaluationResult& result) {
    spec.kind = std::move(kind);
    spec.modelConfig = result.modelConfig;
    spec.parameters = spec.parameters.select(getDescriptors<DatasetOptions>())
                          .merge(ParameterValues::serialize(getSystemOptions(result)));
    return spec;
}

} // namespace

std::vector<ParameterChoice> getEnumChoices(EvaluationPlotKind) {
    return {{"roc", "ROC, or scores against ratings"},
            {"precision-recall", "Precision and recall"},
            {"histogram", "Scores by label"},
            {"relations", "Scores by relation"}};
}

const ParameterSchema<EvaluationPlotSettings>& EvaluationPlotSettings::getSchema() {
    static const ParameterSchema<EvaluationPlotSettings> schema{
        {&EvaluationPlotSettings::kind, {.name = "plot", .valueName = "KIND", .label = "Plot"}},
    };
    return schema;
}

Figure buildEvaluationPlot(EvaluationPlotKind kind, std::span<const EvaluationResult> results,
                           std::size_t selectedIndex, FigureSpec spec) {
    using enum EvaluationPlotKind;
    const EvaluationResult& result = results[selectedIndex];
    if (kind == HistogramByLabel || kind == HistogramByRelation) {
        FigureSpec histogramSpec = createSingleSystemSpec("histogram", std::move(spec), result);
        histogramSpec.parameters.set(&HistogramFigureOptions::groupsByRelation, kind == HistogramByRelation);
        return buildHistogramFigure(result, std::move(histogramSpec));
    }
    if (result.dataset->isRated()) {
        return buildScatterFigure(result, createSingleSystemSpec("scatter", std::move(spec), result));
    }
    if (kind == PrecisionRecall) {
        spec.kind = "precision-recall";
        return buildPrecisionRecallFigure(results, std::move(spec));
    }
    spec.kind = "roc";
    return buildRocFigure(results, std::move(spec));
}

} // namespace loewner
