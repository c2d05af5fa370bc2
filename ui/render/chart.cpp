#include "ui/render/chart.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace loewner {
namespace {

/// Includes the widths of bars, and their baseline on a linear axis. Empty if the chart has no points.
std::optional<Range> computeDataExtent(const Chart& chart, bool isHorizontal, bool isLogarithmic) {
    double minimum = std::numeric_limits<double>::infinity();
    double maximum = -minimum;
    for (const Series& series : chart.series) {
        const bool isCategoryAxis = series.isBarSeries() && isHorizontal == (series.shape == Series::Bars);
        const bool includesZero = series.isBarSeries() && !isCategoryAxis && !isLogarithmic;
        const double halfWidth = isCategoryAxis ? series.barWidth / 2 : 0;
        for (const QPointF point : series.points) {
            const double value = isHorizontal ? point.x() : point.y();
            const double baseline = includesZero ? 0 : value;
            minimum = std::min({minimum, value - halfWidth, baseline});
            maximum = std::max({maximum, value + halfWidth, baseline});
        }
    }
    return minimum > maximum ? std::nullopt : std::optional(Range{minimum, maximum});
}

} // namespace

Range computeAxisRange(const Chart& chart, Qt::Orientation orientation) {
    const bool isHorizontal = orientation == Qt::Horizontal;
    const Axis& axis = isHorizontal ? chart.x : chart.y;
    if (axis.range) {
        return *axis.range;
    }
    if (chart.heatMap) {
        return {0.5, static_cast<double>(chart.heatMap->matrix.size) + 0.5};
    }
    const std::optional<Range> extent = computeDataExtent(chart, isHorizontal, axis.isLogarithmic);
    if (!extent) {
        return axis.isLogarithmic ? Range{1, 10} : Range{0, 1};
    }
    const auto [minimum, maximum] = *extent;
    if (axis.isLogarithmic) {
        constexpr double paddingFactor = 1.6;
        return {minimum / paddingFactor, maximum * paddingFactor};
    }
    // Annotations extend horizontally beyond their points.
    const bool hasAnnotations = !chart.annotations.empty();
    const double paddingFraction = isHorizontal && hasAnnotations ? 0.25 : 0.04;
    const double padding =
        maximum > minimum ? (maximum - minimum) * paddingFraction : std::max(0.5, std::abs(maximum) / 2);
    const bool startsAtZero = minimum == 0 && maximum > 0 && !hasAnnotations;
    return {startsAtZero ? 0 : minimum - padding, maximum + padding};
}

Qt::PenStyle getPenStyle(int pattern) {
    constexpr std::array<Qt::PenStyle, Series::patternCount> styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine,
                                                                    Qt::DashDotLine};
    return pattern == Series::noOutline ? Qt::NoPen : styles[pattern % Series::patternCount];
}

} // namespace loewner
