#pragma once

// Conversions from a GraphLayout to Qt's geometry.

#include "core/hierarchy/layout.h"

#include <QPainterPath>

#include <span>

namespace loewner {

QRectF toRect(const Box& box);

/// Joins consecutive points by cubic Bézier curves with vertical tangents. A horizontal segment is straight.
QPainterPath buildRoutePath(std::span<const std::array<double, 2>> points);

} // namespace loewner
