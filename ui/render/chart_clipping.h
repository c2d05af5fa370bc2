#pragma once

#include "ui/render/chart.h"

#include <QRectF>

namespace loewner {

/// Fixes the axis ranges to `dataRect` and clips the geometry to it, because Qt 6.4 writes no clip paths to
/// SVG. Bars and heat maps are unchanged: their layers clip them while painting.
Chart clipChart(Chart chart, const QRectF& dataRect);

/// Clips a series of bars to `dataRect`. A bar whose width changes becomes a series of its own.
std::vector<Series> clipBars(const Series& bars, const QRectF& dataRect);

} // namespace loewner
