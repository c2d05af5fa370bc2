#include "ui/figures/matrix_figures.h"

#include "core/analysis/explanation.h"
#include "core/analysis/profile.h"
#include "core/syntax/parser.h"
#include "ui/figures/figure_arguments.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace loewner {
namespace {

constexpr std::size_t maxHintonSize = 12;
constexpr std::string_view saturationCaption = "The largest entries lie beyond the scale.";

struct HeatMapColorScale {
    double limit = 1;
    /// Whether the magnitude of some entry exceeds `limit`.
    bool isSaturated = false;
};

/// `matrices` have equal sizes.
HeatMapColorScale computeColorScale(std::initializer_list<const DenseSquareMatrix*> matrices) {
    std::vector<double> magnitudes;
    for (const DenseSquareMatrix* matrix : matrices) {
        std::ranges::transform(matrix->values, std::back_inserter(magnitudes),
                               [](double value) { return std::abs(value); });
    }
    const double maxMagnitude = std::ranges::max(magnitudes);
    // In a large matrix a few outliers, mostly on the diagonal, would map all other entries to white. The
    // limit excludes as many entries as 0.5% of one matrix.
    const bool isLarge = (*matrices.begin())->size > maxHintonSize;
    const std::ptrdiff_t outlierCount = isLarge ? std::ssize(magnitudes) / 200 / std::ssize(matrices) : 0;
    const auto quantile = magnitudes.end() - 1 - outlierCount;
    std::ranges::nth_element(magnitudes, quantile);
    const double limit = *quantile > 0 ? *quantile : maxMagnitude > 0 ? maxMagnitude : 1;
    return {limit, limit < maxMagnitude};
}

ResultTable buildMatrixTable(const DenseSquareMatrix& matrix, std::span<const std::string> dimensionNames) {
    ResultTable table;
    for (std::size_t row = 0; row < matrix.size; ++row) {
        table.header.push_back(dimensionNames.empty() ? std::to_string(row + 1) : dimensionNames[row]);
        const auto rowValues = std::span(matrix.values).subspan(row * matrix.size, matrix.size);
        table.rows.emplace_back(rowValues.begin(), rowValues.end());
    }
    return table;
}

/// The matrices are symmetric, so the table holds their upper triangles.
ResultTable buildComparisonMatrixTable(const ComparisonMatrices& matrices) {
    ResultTable table{{"row", "column", "A", "B", "B − A", "E"}};
    for (std::size_t row = 0; row < matrices.a.size; ++row) {
        for (std::size_t column = row; column < matrices.a.size; ++column) {
            table.rows.push_back({static_cast<double>(row + 1), static_cast<double>(column + 1),
                                  matrices.a(row, column), matrices.b(row, column),
                                  matrices.difference(row, column), matrices.error(row, column)});
        }
    }
    return table;
}

} // namespace

Chart buildHeatMapChart(HeatMap heatMap, std::span<const std::string> labels) {
    Axis axis{.label = labels.empty() ? "dimension" : "", .hasIntegerTicks = true};
    for (const std::string& label : labels) {
        axis.ticks.push_back({static_cast<double>(axis.ticks.size() + 1), label});
    }
    Chart chart{.x = axis, .y = axis, .heatMap = std::move(heatMap)};
    chart.y.isReversed = true;
    return chart;
}

Figure buildMatrixFigure(DenseSquareMatrix matrix, const std::string& label,
                         std::span<const std::string> dimensionNames, FigureSpec spec) {
    const HeatMapColorScale colorScale = computeColorScale({&matrix});
    const bool isHinton = matrix.size <= maxHintonSize;
    Figure figure{.spec = std::move(spec),
                  .title = std::format("Matrix of “{}”", label),
                  .data = shareTable(buildMatrixTable(matrix, dimensionNames))};
    if (isHinton) {
        figure.legend = {{"positive", {ColorSpec::Positive}}, {"negative", {ColorSpec::Negative}}};
        figure.caption = "The area of a square is the size of its entry.";
    } else if (colorScale.isSaturated) {
        figure.caption = saturationCaption;
    }
    figure.panels.push_back({buildHeatMapChart(
        {.matrix = std::move(matrix), .limit = colorScale.limit, .isHinton = isHinton}, dimensionNames)});
    return figure;
}

Figure buildHeatMapsFigure(const PhraseComparison& comparison, FigureSpec spec) {
    ComparisonMatrices matrices = computeComparisonMatrices(comparison);
    const HeatMapColorScale colorScale =
        computeColorScale({&matrices.a, &matrices.b, &matrices.difference, &matrices.error});
    Figure figure{.spec = std::move(spec),
                  .title = std::format("A = “{}”, B = “{}”", comparison.getPremise().formatLabel(),
                                       comparison.getConclusion().formatLabel()),
                  .caption = "One colour scale serves all four. E is what B lacks to be above A.",
                  .data = shareTable(buildComparisonMatrixTable(matrices))};
    if (colorScale.isSaturated) {
        figure.caption += std::format(" {}", saturationCaption);
    }
    const auto addPanel = [&](std::string title, DenseSquareMatrix matrix) {
        figure.panels.push_back({buildHeatMapChart({std::move(matrix), colorScale.limit},
                                                   comparison.getModel().getDimensionNames()),
                                 std::move(title)});
    };
    addPanel("A", std::move(matrices.a));
    addPanel("B", std::move(matrices.b));
    addPanel("B − A", std::move(matrices.difference));
    addPanel("E", std::move(matrices.error));
    return figure;
}

FigureKind createMatrixFigureKind() {
    return {.name = "matrix",
            .argumentNames = {"PHRASE"},
            .summary = "a heat map, or a Hinton diagram",
            .descriptors = getDescriptors<CompositionOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                const Phrase phrase = parsePhrase(*model, spec.arguments[0]);
                return buildMatrixFigure(
                    computePhraseMatrix(*model, phrase, spec.parameters.parse<CompositionOptions>(), context),
                    phrase.formatLabel(), model->getDimensionNames(), spec);
            }};
}

FigureKind createHeatMapsFigureKind() {
    return {.name = "heatmaps",
            .argumentNames = {"PHRASE", "PHRASE"},
            .summary = "A, B, B − A and E",
            .descriptors = getDescriptors<CompositionOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildHeatMapsFigure(parseSpecComparison(*model, spec, context), spec);
            }};
}

} // namespace loewner
