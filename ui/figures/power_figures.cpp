#include "ui/figures/power_figures.h"

#include "core/base/text.h"
#include "core/report/power_report.h"
#include "ui/figures/figure_arguments.h"
#include "ui/figures/figure_style.h"

#include <boost/math/tools/roots.hpp>

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>

namespace loewner {
namespace {

constexpr double premiseDiscRadius = 38;
constexpr double conclusionDiscRadius = 80;
constexpr ColorSpec errorTermColor{ColorSpec::Negative, 0, 0.25};

/// "oven ⊑ animal"
std::string formatCurveLabel(const PowerCurve& curve, Direction direction) {
    return std::format("{} ⊑ {}", curve.labels[direction], curve.labels[reverseDirection(direction)]);
}

Series buildCurveSeries(const PowerCurve& curve, Direction direction, const ColorSpec& color) {
    Series series{.color = color,
                  .pattern = direction == Forward ? Series::solidPattern : Series::dashedPattern,
                  .hasMarkers = true};
    for (int power = 1; power <= maxTensorPower; ++power) {
        if (const OrderScores* scores = curve.findScores(power, direction); scores && scores->kE) {
            series.points.emplace_back(power, *scores->kE);
            series.tooltips.push_back(std::format("{} at power {}: {}", formatCurveLabel(curve, direction),
                                                  power, formatOrderScores(*scores)));
            series.ids.push_back({.kind = ElementKind::Power, .index = static_cast<std::size_t>(power)});
        }
    }
    return series;
}

/// Adds an enlarged point with its value for each direction. `chart.series` holds the two curves.
void markSelectedPower(Chart& chart, const PowerCurve& curve, int power) {
    constexpr double labelOffset = 0.085;
    for (const Direction direction : bothDirections) {
        const OrderScores* scores = curve.findScores(power, direction);
        if (!scores || !scores->kE) {
            continue;
        }
        const Series& line = chart.series[direction];
        const auto pointIndex = std::ranges::find(line.points, power, &QPointF::x) - line.points.begin();
        // The higher value is labeled above its point, and the lower one below, unless it is at the axis.
        const double kE = *scores->kE;
        const double otherKe = curve.findScores(power, reverseDirection(direction))->kE.value_or(0);
        const bool isHigher = kE > otherKe || (kE == otherKe && direction == Forward);
        chart.annotations.push_back({{power - 0.02, kE + (isHigher ? labelOffset : -labelOffset)},
                                     formatOrderScore(kE, scores->isApproximate, 2),
                                     line.color});
        chart.series.push_back({.shape = Series::Points,
                                .color = line.color,
                                .points = {line.points[pointIndex]},
                                .pattern = line.pattern,
                                .tooltips = {line.tooltips[pointIndex]},
                                .ids = {line.ids[pointIndex]},
                                .isDraggable = true});
    }
}

/// The fraction of the premise's disc that is inside the conclusion's, for discs whose boundaries intersect.
double computeDiscOverlap(double centerDistance) {
    const auto computeSegmentArea = [&](double radius, double otherRadius) {
        const double cosine =
            (centerDistance * centerDistance + radius * radius - otherRadius * otherRadius) /
            (2 * centerDistance * radius);
        const double angle = 2 * std::acos(std::clamp(cosine, -1.0, 1.0));
        return radius * radius * (angle - std::sin(angle)) / 2;
    };
    return (computeSegmentArea(premiseDiscRadius, conclusionDiscRadius) +
            computeSegmentArea(conclusionDiscRadius, premiseDiscRadius)) /
           (std::numbers::pi * premiseDiscRadius * premiseDiscRadius);
}

double computeDiscDistance(const OrderScores& scores) {
    // A gap distinguishes the crisp order from a k_E that is merely close to 1.
    constexpr double crispGap = 14;
    constexpr double minDistance = conclusionDiscRadius - premiseDiscRadius;
    if (scores.isCrisp) {
        return minDistance - crispGap;
    }
    const double kE = std::clamp(scores.kE.value_or(0), 1e-6, 1 - 1e-6);
    return boost::math::tools::bisect([&](double distance) { return computeDiscOverlap(distance) - kE; },
                                      minDistance, conclusionDiscRadius + premiseDiscRadius,
                                      boost::math::tools::eps_tolerance<double>(20))
        .first;
}

QPainterPath buildDiscPath(double centerX, double radius) {
    QPainterPath path;
    path.addEllipse(QPointF(centerX, 0), radius, radius);
    return path;
}

Drawing buildContainmentDrawing(const PowerCurve& curve, const OrderScores& scores,
                                const FigureStyleOptions& style) {
    constexpr double labelHeight = 24;
    const double distance = computeDiscDistance(scores);
    const QPainterPath discA = buildDiscPath(distance, premiseDiscRadius);
    const QPainterPath discB = buildDiscPath(0, conclusionDiscRadius);
    const ColorSpec colorA = style.getWordColor(0);
    const ColorSpec colorB = style.getWordColor(1);
    const auto createLabel = [&](Direction side, double centerX, double top, double width) {
        return Label{.box = {centerX - width / 2, top, width, labelHeight},
                     .text = elideText(curve.labels[side], width, 1, true),
                     .color = style.getWordColor(side),
                     .isBold = true};
    };
    // The frame holds every position of A, so that the viewport is the same at every power.
    QPainterPath frame;
    frame.addRect(-conclusionDiscRadius, -conclusionDiscRadius - labelHeight,
                  2 * (conclusionDiscRadius + premiseDiscRadius), 2 * (conclusionDiscRadius + labelHeight));
    constexpr double innerLabelWidth = 2 * premiseDiscRadius - 6;
    const Label labelA =
        measureTextWidth(curve.labels[Forward], 1, true) <= innerLabelWidth
            ? createLabel(Forward, distance, -labelHeight / 2, innerLabelWidth)
            : createLabel(Forward, premiseDiscRadius, conclusionDiscRadius, frame.boundingRect().width());
    // B's opaque disc hides the part of the error term that is inside it, and A's fill halves the rest's
    // opacity.
    return {
        .elements = {
            {.shapes = {{.path = frame}}},
            {.id = {ElementKind::Power, "error"},
             .shapes = {{.path = discA, .fill = errorTermColor.scaleOpacity(2)}}},
            {.id = {ElementKind::Power, "conclusion"},
             .shapes =
                 {{.path = discB, .fill = {ColorSpec::Background}},
                  {.path = discB, .stroke = colorB, .fill = colorB.scaleOpacity(0.16), .strokeWidth = 2}},
             .labels = {createLabel(Backward, 0, -conclusionDiscRadius - labelHeight,
                                    2 * conclusionDiscRadius)}},
            {.id = {ElementKind::Power, "premise"},
             .tooltip = std::format("{}: {}", formatCurveLabel(curve, Forward), formatOrderScores(scores)),
             .shapes = {{.path = discA,
                         .stroke = colorA,
                         .fill = {ColorSpec::Background, 0, 0.5},
                         .strokeWidth = 2}},
             .labels = {labelA}}}};
}

} // namespace

Figure buildPowerFigure(const PowerCurve& curve, FigureSpec spec) {
    // The margins hold the value labels.
    constexpr Range yRange{-0.16, 1.16};
    const auto style = spec.parameters.parse<FigureStyleOptions>();
    const int power = spec.parameters.get(&CompositionOptions::power);
    Figure figure{.spec = std::move(spec),
                  .title = "k_E by power",
                  .caption = formatPowerCurveCaption(curve),
                  .data = shareTable(buildPowerTable(curve))};
    Chart chart{.x = {.label = "tensor power P", .range = Range{0.6, maxTensorPower + 1.3}},
                .y = {.label = "k_E", .range = yRange}};
    for (int tick = 1; tick <= maxTensorPower; ++tick) {
        chart.x.ticks.push_back({static_cast<double>(tick), std::to_string(tick)});
    }
    for (const double tick : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        chart.y.ticks.push_back({tick, formatNumber(tick)});
    }
    for (const Direction direction : bothDirections) {
        const Series& series =
            chart.series.emplace_back(buildCurveSeries(curve, direction, style.getWordColor(direction)));
        figure.legend.push_back(
            {formatCurveLabel(curve, direction), series.color, LegendEntry::Line, series.pattern});
    }
    markSelectedPower(chart, curve, power);
    const auto x = static_cast<double>(power);
    chart.series.push_back({.color = {ColorSpec::Muted},
                            .points = {{x, yRange[0]}, {x, yRange[1]}},
                            .pattern = Series::dottedPattern,
                            .tooltips = {2, std::format("power {}", power)}});
    // From back to front: the power's line, the backward series, and the forward series.
    std::ranges::stable_sort(chart.series, std::greater(), &Series::pattern);
    figure.panels.push_back({std::move(chart)});
    return figure;
}

Figure buildContainmentFigure(const PowerCurve& curve, FigureSpec spec) {
    const int power = spec.parameters.get(&CompositionOptions::power);
    const OrderScores* scores = curve.findScores(power, Forward);
    const auto style = spec.parameters.parse<FigureStyleOptions>();
    return {.spec = std::move(spec),
            .title = std::format("P = {}", power),
            .panels = {{scores ? buildContainmentDrawing(curve, *scores, style) : Drawing()}},
            .legend = {{"the error term E", errorTermColor}},
            .caption = scores ? formatContainmentCaption(*scores) : "Computing…",
            .data = shareTable(buildPowerTable(curve, power))};
}

FigureKind createPowerFigureKind() {
    return {.name = "power",
            .argumentNames = {"PHRASE", "PHRASE"},
            .summary = "k_E against the tensor power, in both directions",
            .descriptors = getDescriptors<CompositionOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildPowerFigure(
                    computePowerCurve(parseSpecComparison(*model, spec, context), context), spec);
            }};
}

FigureKind createContainmentFigureKind() {
    return {.name = "containment",
            .argumentNames = {"PHRASE", "PHRASE"},
            .summary = "k_E at one tensor power, as the overlap of two discs",
            .descriptors = getDescriptors<CompositionOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildContainmentFigure(computePowerPoint(parseSpecComparison(*model, spec, context)),
                                              spec);
            }};
}

} // namespace loewner
