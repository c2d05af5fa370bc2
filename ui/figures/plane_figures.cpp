#include "ui/figures/plane_figures.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/report/eigenvector_report.h"
#include "ui/figures/figure_arguments.h"
#include "ui/figures/figure_style.h"

#include <algorithm>
#include <format>

namespace loewner {
namespace {

Series buildOutlineSeries(Series::Shape shape, std::span<const Point> outline, const ColorSpec& color,
                          int pattern) {
    Series series{.shape = shape, .color = color, .pattern = pattern};
    for (const auto [x, y] : outline) {
        series.points.emplace_back(x, y);
    }
    return series;
}

} // namespace

const ParameterSchema<EllipsesFigureOptions>& EllipsesFigureOptions::getSchema() {
    static const ParameterSchema<EllipsesFigureOptions> schema{
        {&EllipsesFigureOptions::shrinkFactor,
         {.name = "shrink",
          .valueName = "K",
          .label = "Shrink A",
          .help = "Draw kA instead of A",
          .minimum = 0,
          .maximum = 1}},
    };
    return schema;
}

Figure buildEllipsesFigure(const PlaneProjection& projection, const std::string& labelA,
                           const std::string& labelB, FigureSpec spec) {
    const double k = spec.parameters.parse<EllipsesFigureOptions>().shrinkFactor;
    const auto style = spec.parameters.parse<FigureStyleOptions>();
    Figure figure{.spec = std::move(spec),
                  .title = std::format("“{}” and “{}” in a plane", labelA, labelB),
                  .caption = std::format(
                      "In this plane A fits inside B up to k = {}; in the whole space, up to k = {}. "
                      "A plane can refute the order, but not prove it.",
                      formatNumber(projection.kInPlane, 3), formatNumber(projection.k, 3)),
                  .data = shareTable({{"word", "x", "y"}})};
    const auto addLegendEntry = [&](const std::string& label, const Series& series) {
        figure.legend.push_back({label, series.color, LegendEntry::Line, series.pattern});
    };
    const auto addDataRows = [&](const std::string& label, const Series& series) {
        for (const QPointF point : series.points) {
            figure.data->rows.push_back({label, point.x(), point.y()});
        }
    };

    const Series seriesA = buildOutlineSeries(Series::Area, projection.a.computeOutline(k),
                                              style.getWordColor(0), Series::solidPattern);
    const Series seriesB = buildOutlineSeries(Series::Area, projection.b.computeOutline(),
                                              style.getWordColor(1), Series::dashedPattern);
    const std::string scaledLabelA = k < 1 ? std::format("{} × {}", formatNumber(k, 3), labelA) : labelA;
    addLegendEntry(scaledLabelA, seriesA);
    addLegendEntry(labelB, seriesB);
    addDataRows(scaledLabelA, seriesA);
    addDataRows(labelB, seriesB);
    Chart chart{.x = {formatPlaneAxis(projection.axes[0])},
                .y = {formatPlaneAxis(projection.axes[1])},
                .series = {seriesB, seriesA},
                .hasEqualScales = true};
    if (k < 1) {
        chart.series.push_back(buildOutlineSeries(Series::Line, projection.a.computeOutline(),
                                                  seriesA.color.scaleOpacity(0.6), Series::dottedPattern));
        addLegendEntry(labelA, chart.series.back());
    }
    figure.panels.push_back({std::move(chart)});
    return figure;
}

std::array<std::size_t, 2> getPlaneDimensions(const PlaneOptions& options,
                                              std::span<const std::string> dimensionNames) {
    if (dimensionNames.size() < 2) {
        throw Error("The figure vectors requires an inline model of two or more dimensions, such as "
                    "--example pets; this model has {}.",
                    formatCount(dimensionNames.size(), "named dimension"));
    }
    if (options.axes.size() == 2) {
        const auto findDimension = [&](const std::string& name) {
            return static_cast<std::size_t>(std::ranges::find(dimensionNames, name) - dimensionNames.begin());
        };
        const std::size_t xDimension = findDimension(options.axes[0]);
        const std::size_t yDimension = findDimension(options.axes[1]);
        if (xDimension != yDimension && std::max(xDimension, yDimension) < dimensionNames.size()) {
            return {xDimension, yDimension};
        }
    }
    return {0, 1};
}

Figure buildVectorsFigure(const Model& model, const Term& word, FigureSpec spec) {
    const std::span<const std::string> dimensionNames = model.getDimensionNames();
    const auto [xDimension, yDimension] =
        getPlaneDimensions(spec.parameters.parse<PlaneOptions>(), dimensionNames);
    const ColorSpec instanceColor = spec.parameters.parse<FigureStyleOptions>().getWordColor(0);
    const ColorSpec nonInstanceColor{ColorSpec::Muted};
    Figure figure{.spec = std::move(spec),
                  .title = std::format("“{}” and its instances", word.formatLabel()),
                  .legend = {{"instances", instanceColor, LegendEntry::Line, Series::solidPattern},
                             {"other words", nonInstanceColor, LegendEntry::Line, Series::dottedPattern}},
                  .caption =
                      "The ellipse is the unit circle under the square root of the operator, in this plane.",
                  .data = shareTable({{"word", dimensionNames[xDimension], dimensionNames[yDimension]}})};

    const WordOperatorHandle wordOperator = model.getWordOperator(word);
    const Ellipse ellipse = computeAxisSection(*wordOperator->getOperator(), xDimension, yDimension);
    Chart chart{.x = {dimensionNames[xDimension]},
                .y = {dimensionNames[yDimension]},
                .series = {buildOutlineSeries(Series::Area, ellipse.computeOutline(), instanceColor,
                                              Series::solidPattern)},
                .hasEqualScales = true};
    const Embeddings& embeddings = model.getEmbeddings();
    for (EmbeddingRow row = 0; row < embeddings.size(); ++row) {
        const bool isInstance = std::ranges::contains(wordOperator->getInstances(), row, &Instance::row);
        const ColorSpec color = isInstance ? instanceColor : nonInstanceColor;
        const QPointF tip(embeddings[row][xDimension], embeddings[row][yDimension]);
        const std::string lemma(embeddings.getWord(row));
        chart.series.push_back({.shape = Series::Line,
                                .color = color,
                                .points = {{0, 0}, tip},
                                .pattern = isInstance ? Series::solidPattern : Series::dottedPattern});
        chart.series.push_back({.shape = Series::Points,
                                .color = color,
                                .points = {tip},
                                .ids = {{ElementKind::Vector, lemma}},
                                .isDraggable = true});
        chart.annotations.push_back(
            {tip, formatLemma(lemma), {isInstance ? ColorSpec::Text : ColorSpec::Muted}});
        figure.data->rows.push_back({lemma, tip.x(), tip.y()});
    }
    figure.panels.push_back({std::move(chart)});
    return figure;
}

FigureKind createVectorsFigureKind() {
    return {.name = "vectors",
            .argumentNames = {"WORD"},
            .summary = "the vectors of an inline model, and a word's ellipse",
            .descriptors = getDescriptors<PlaneOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext&) {
                return buildVectorsFigure(*model, parseTerm(*model, spec.arguments[0]), spec);
            }};
}

FigureKind createEllipsesFigureKind() {
    return {.name = "ellipses",
            .argumentNames = {"PHRASE", "PHRASE"},
            .summary = "both operators in a plane",
            .descriptors = getDescriptors<PlaneOptions, EllipsesFigureOptions, CompositionOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                const PhraseComparison comparison = parseSpecComparison(*model, spec, context);
                return buildEllipsesFigure(
                    projectOntoPlane(comparison, spec.parameters.parse<PlaneOptions>()),
                    comparison.getPremise().formatLabel(), comparison.getConclusion().formatLabel(), spec);
            }};
}

} // namespace loewner
