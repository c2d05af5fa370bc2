#include "ui/figures/evaluation_figures.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/evaluation/diagnostics.h"
#include "core/report/evaluation_report.h"

#include <algorithm>
#include <format>

namespace loewner {
namespace {

/// A curve that a classifier traces as its threshold varies.
struct ClassifierCurveType {
    std::string title;
    std::string xLabel;
    std::string yLabel;
    Curve (*computeCurve)(Sample) = nullptr;
    std::optional<double> (*computeArea)(Sample) = nullptr;
    /// Whether the curve is drawn as a step function, because `computeArea` integrates it as one.
    bool isStepFunction = false;
};

Figure buildClassifierCurveFigure(const ClassifierCurveType& curveType,
                                  std::span<const EvaluationResult> results, FigureSpec spec) {
    const Dataset& dataset = *results.front().dataset;
    if (dataset.isRated()) {
        throw Error(
            "The figure {} requires labels, but the data set “{}” has ratings. Use the figure scatter.",
            spec.kind, dataset.name);
    }
    constexpr Range paddedUnitRange{-0.01, 1.02};
    Chart chart{.x = {.label = curveType.xLabel, .range = paddedUnitRange},
                .y = {.label = curveType.yLabel, .range = paddedUnitRange}};
    Figure figure{.spec = std::move(spec),
                  .title = curveType.title,
                  .data = shareTable({{"system", curveType.xLabel, curveType.yLabel}})};
    for (const EvaluationResult& result : results) {
        const auto index = static_cast<int>(chart.series.size());
        Series series{
            .shape = Series::Line, .color = {ColorSpec::Word, static_cast<double>(index)}, .pattern = index};
        const std::string label = formatSystemLabel(result, results.front());
        double previousX = 0;
        for (const auto [x, y] : curveType.computeCurve(result.sample)) {
            if (curveType.isStepFunction) {
                series.points.emplace_back(previousX, y);
                previousX = x;
            }
            series.points.emplace_back(x, y);
            figure.data->rows.push_back({label, x, y});
        }
        figure.legend.push_back(
            {std::format("{} ({})", label, formatNumber(curveType.computeArea(result.sample), 3)),
             series.color, LegendEntry::Line, series.pattern});
        chart.series.push_back(std::move(series));
    }
    if (figure.data->rows.empty()) {
        figure.caption = "The scored pairs are all of one class, so there is no curve.";
    }
    figure.panels.push_back({std::move(chart)});
    return figure;
}

/// The spec's argument is the task.
EvaluationPlan buildSpecEvaluationPlan(const Model& model, const FigureSpec& spec) {
    return buildEvaluationPlan(model, {.protocol = getProtocol(spec.arguments[0]),
                                       .dataset = spec.parameters.parse<DatasetOptions>(),
                                       .evaluation = spec.parameters.parse<EvaluationOptions>()});
}

std::vector<EvaluationResult> evaluateAllSystems(const ModelPtr& model, const FigureSpec& spec,
                                                 const TaskContext& context) {
    return runEvaluation(buildSpecEvaluationPlan(*model, spec), model, context);
}

EvaluationResult evaluateFirstSystem(const ModelPtr& model, const FigureSpec& spec,
                                     const TaskContext& context) {
    EvaluationPlan plan = buildSpecEvaluationPlan(*model, spec);
    plan.includesControls = false;
    return std::move(runEvaluation(plan, model, context).front());
}

} // namespace

const ParameterSchema<HistogramFigureOptions>& HistogramFigureOptions::getSchema() {
    static const ParameterSchema<HistogramFigureOptions> schema{
        {&HistogramFigureOptions::groupsByRelation,
         {.name = "by-relation",
          .label = "By relation",
          .help = "Group the pairs by relation, not by label"}},
    };
    return schema;
}

Figure buildRocFigure(std::span<const EvaluationResult> results, FigureSpec spec) {
    return buildClassifierCurveFigure({.title = "ROC",
                                       .xLabel = "false positive rate",
                                       .yLabel = "true positive rate",
                                       .computeCurve = computeRocCurve,
                                       .computeArea = computeAreaUnderRoc},
                                      results, std::move(spec));
}

Figure buildPrecisionRecallFigure(std::span<const EvaluationResult> results, FigureSpec spec) {
    return buildClassifierCurveFigure({.title = "Precision and recall",
                                       .xLabel = "recall",
                                       .yLabel = "precision",
                                       .computeCurve = computePrecisionRecallCurve,
                                       .computeArea = computeAveragePrecision,
                                       .isStepFunction = true},
                                      results, std::move(spec));
}

Figure buildHistogramFigure(const EvaluationResult& result, FigureSpec spec) {
    const Histogram histogram =
        computeHistogram(result, spec.parameters.parse<HistogramFigureOptions>().groupsByRelation);
    Figure figure{.spec = std::move(spec),
                  .title = "Scores of " + formatSystemName(result),
                  .data = shareTable({{"group", "from", "to", "pairs"}})};
    Chart chart{.x = {.label = result.measure->name}, .y = {.label = "pairs", .hasIntegerTicks = true}};
    // The bars of all groups share the central 90% of a bin.
    const auto groupCount = static_cast<double>(histogram.counts.size());
    const double barWidth = 0.9 * histogram.binWidth / groupCount;
    for (const auto& [group, counts] : histogram.counts) {
        const auto groupIndex = static_cast<double>(chart.series.size());
        // Steps of lightness distinguish the groups in grayscale.
        const double lightness = 0.15 + 0.85 * groupIndex / std::max(1.0, groupCount - 1);
        Series series{
            .shape = Series::Bars, .color = {ColorSpec::Sequential, lightness}, .barWidth = barWidth};
        for (std::size_t bin = 0; bin < counts.size(); ++bin) {
            const double lowerEdge = histogram.low + histogram.binWidth * static_cast<double>(bin);
            const double upperEdge = lowerEdge + histogram.binWidth;
            series.points.emplace_back(lowerEdge + 0.05 * histogram.binWidth + barWidth * (groupIndex + 0.5),
                                       counts[bin]);
            series.tooltips.push_back(std::format("{}: {} from {} to {}", group, counts[bin],
                                                  formatNumber(lowerEdge, 2), formatNumber(upperEdge, 2)));
            figure.data->rows.push_back({group, lowerEdge, upperEdge, counts[bin]});
        }
        figure.legend.push_back({group, series.color});
        chart.series.push_back(std::move(series));
    }
    figure.panels.push_back({std::move(chart)});
    return figure;
}

Figure buildScatterFigure(const EvaluationResult& result, FigureSpec spec) {
    Figure figure{.spec = std::move(spec),
                  .title = std::format("{} against the ratings", formatSystemName(result)),
                  .caption =
                      std::format("Spearman's ρ = {}", formatNumber(computeSpearman(result.sample), 3)),
                  .data = shareTable({{"a", "b", "rating", result.measure->name}})};
    Chart chart{.x = {"rating"}, .y = {result.measure->name}};
    Series& series = chart.series.emplace_back(Series{Series::Points, {ColorSpec::Accent, 0, 0.5}});
    for (const Observation& observation : result.sample) {
        const Dataset::Item& item = result.dataset->items[observation.itemIndex];
        series.points.emplace_back(item.gold, observation.score);
        series.tooltips.push_back(std::format("{}, {}: rated {}, scored {}", item.a, item.b,
                                              formatNumber(item.gold), formatNumber(observation.score, 3)));
        series.ids.push_back({.kind = ElementKind::DatasetItem, .index = observation.itemIndex});
        figure.data->rows.push_back({item.a, item.b, item.gold, observation.score});
    }
    figure.panels.push_back({std::move(chart)});
    return figure;
}

FigureKind createRocFigureKind() {
    return {.name = "roc",
            .argumentNames = {"TASK"},
            .summary = "ROC curves on --file",
            .descriptors = getDescriptors<DatasetOptions, EvaluationOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildRocFigure(evaluateAllSystems(model, spec, context), spec);
            }};
}

FigureKind createPrecisionRecallFigureKind() {
    return {.name = "precision-recall",
            .argumentNames = {"TASK"},
            .summary = "precision against recall on --file",
            .descriptors = getDescriptors<DatasetOptions, EvaluationOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildPrecisionRecallFigure(evaluateAllSystems(model, spec, context), spec);
            }};
}

FigureKind createHistogramFigureKind() {
    return {.name = "histogram",
            .argumentNames = {"TASK"},
            .summary = "scores by label on --file",
            .descriptors = getDescriptors<HistogramFigureOptions, DatasetOptions, EvaluationOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildHistogramFigure(evaluateFirstSystem(model, spec, context), spec);
            }};
}

FigureKind createScatterFigureKind() {
    return {.name = "scatter",
            .argumentNames = {"TASK"},
            .summary = "scores against ratings on --file",
            .descriptors = getDescriptors<DatasetOptions, EvaluationOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildScatterFigure(evaluateFirstSystem(model, spec, context), spec);
            }};
}

} // namespace loewner
