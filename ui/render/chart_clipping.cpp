#include "ui/render/chart_clipping.h"

#include <QPolygonF>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace loewner {
namespace {

/// Liang–Barsky: the interval of t in [0, 1] for which start + t (end − start) is inside `box`.
std::optional<Range> clipSegment(QPointF start, QPointF end, const QRectF& box) {
    const QPointF delta = end - start;
    double entry = 0;
    double exit = 1;
    // Each edge of the box imposes p t ≤ q.
    for (const auto [p, q] :
         {Range{-delta.x(), start.x() - box.left()}, Range{delta.x(), box.right() - start.x()},
          Range{-delta.y(), start.y() - box.top()}, Range{delta.y(), box.bottom() - start.y()}}) {
        if (p < 0) {
            entry = std::max(entry, q / p);
        } else if (p > 0) {
            exit = std::min(exit, q / p);
        } else if (p == 0 && q < 0) {
            return std::nullopt;
        }
    }
    return entry <= exit ? std::optional(Range{entry, exit}) : std::nullopt;
}

/// A point with a NaN ordinate precedes each connected part of the result.
std::vector<QPointF> clipPolyline(const std::vector<QPointF>& points, const QRectF& box) {
    std::vector<QPointF> clippedPoints;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const QPointF start = points[index - 1];
        const QPointF end = points[index];
        const QPointF delta = end - start;
        const std::optional<Range> interval =
            std::isnan(delta.y()) ? std::nullopt : clipSegment(start, end, box);
        if (!interval) {
            continue;
        }
        const auto [entry, exit] = *interval;
        const QPointF entryPoint = start + delta * entry;
        if (clippedPoints.empty() || clippedPoints.back() != entryPoint) {
            clippedPoints.emplace_back(entryPoint.x(), NAN);
            clippedPoints.push_back(entryPoint);
        }
        clippedPoints.push_back(exit == 1 ? end : start + delta * exit);
    }
    return clippedPoints;
}

std::vector<QPointF> clipPolygon(const std::vector<QPointF>& points, const QRectF& box) {
    const QPolygonF polygon(QList<QPointF>(points.begin(), points.end()));
    const QPolygonF clippedPolygon =
        box.contains(polygon.boundingRect()) ? polygon : polygon.intersected(box);
    return {clippedPolygon.begin(), clippedPolygon.end()};
}

/// Markers and outlines become separate series, so that the edges of the box gain neither.
void appendClippedSeries(std::vector<Series>& output, Series series, const QRectF& box) {
    const auto isOutside = [&](QPointF point) { return !box.contains(point); };
    switch (series.shape) {
    case Series::Line:
        if (series.hasMarkers) {
            Series& markers = output.emplace_back(series);
            markers.shape = Series::Points;
            std::erase_if(markers.points, isOutside);
            series.hasMarkers = false;
        }
        series.points = clipPolyline(series.points, box);
        break;
    case Series::Area:
        output.push_back({Series::Line, series.color, clipPolyline(series.points, box), series.pattern});
        series.points = clipPolygon(series.points, box);
        series.pattern = Series::noOutline;
        break;
    case Series::Points:
        std::erase_if(series.points, isOutside);
        break;
    case Series::Bars:
    case Series::HorizontalBars:
        break;
    }
    output.push_back(std::move(series));
}

} // namespace

Chart clipChart(Chart chart, const QRectF& dataRect) {
    chart.x.range = {dataRect.left(), dataRect.right()};
    chart.y.range = {dataRect.top(), dataRect.bottom()};
    chart.hasEqualScales = false;
    std::erase_if(chart.annotations, [&](const Chart::Annotation& annotation) {
        return !dataRect.contains(annotation.position);
    });

    // Segments are straight on the page, so a logarithmic axis is clipped in log y.
    const bool isLogarithmic = chart.y.isLogarithmic;
    const auto mapToLinear = [&](QPointF point) {
        return isLogarithmic ? QPointF(point.x(), std::log(point.y())) : point;
    };
    const auto mapFromLinear = [&](QPointF point) {
        return isLogarithmic ? QPointF(point.x(), std::exp(point.y())) : point;
    };
    const QRectF box(mapToLinear(dataRect.topLeft()), mapToLinear(dataRect.bottomRight()));
    for (Series& series : std::exchange(chart.series, {})) {
        std::ranges::transform(series.points, series.points.begin(), mapToLinear);
        appendClippedSeries(chart.series, std::move(series), box);
    }
    for (Series& series : chart.series) {
        std::ranges::transform(series.points, series.points.begin(), mapFromLinear);
    }
    return chart;
}

std::vector<Series> clipBars(const Series& bars, const QRectF& dataRect) {
    // In the orientation of vertical bars.
    const auto orient = [&](QPointF point) {
        return bars.shape == Series::Bars ? point : point.transposed();
    };
    const QRectF box(orient(dataRect.topLeft()), orient(dataRect.bottomRight()));
    const Series emptyBars{.shape = bars.shape, .color = bars.color, .barWidth = bars.barWidth};
    std::vector clippedSeries{emptyBars};
    for (const QPointF point : bars.points | std::views::transform(orient)) {
        const double left = point.x() - bars.barWidth / 2;
        const double right = point.x() + bars.barWidth / 2;
        const double height = std::clamp(point.y(), box.top(), box.bottom());
        if (left >= box.left() && right <= box.right()) {
            clippedSeries.front().points.push_back(orient({point.x(), height}));
        } else if (left < box.right() && right > box.left()) {
            const double clippedLeft = std::max(left, box.left());
            Series& bar = clippedSeries.emplace_back(emptyBars);
            bar.barWidth = std::min(right, box.right()) - clippedLeft;
            bar.points = {orient({clippedLeft + bar.barWidth / 2, height})};
        }
    }
    return clippedSeries;
}

} // namespace loewner
