#pragma once

#include "core/analysis/inference.h"
#include "ui/figures/figure_registry.h"

namespace loewner {

/// The premise above the conclusion, with each word's polarity, and the steps of the proof between them. A
/// replacement is an ElementKind::Link from its specific term to its general one, and a word is a Node.
Figure buildProofFigure(const InferenceResult& result, FigureSpec spec);

FigureKind createProofFigureKind();

} // namespace loewner
