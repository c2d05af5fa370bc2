#pragma once

// The order of two phrases as the tensor power grows.

#include "core/analysis/power_curve.h"
#include "ui/figures/figure_registry.h"

namespace loewner {

/// k_E against the power, in both directions, with the spec's power marked. The points are
/// ElementKind::Power.
Figure buildPowerFigure(const PowerCurve& curve, FigureSpec spec);

/// Two discs at the spec's power. The fraction of A's area that is inside B is k_E.
Figure buildContainmentFigure(const PowerCurve& curve, FigureSpec spec);

FigureKind createPowerFigureKind();
FigureKind createContainmentFigureKind();

} // namespace loewner
