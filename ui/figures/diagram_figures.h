#pragma once

// The string diagram of a phrase, and the spectrum at one of its elements.

#include "core/analysis/derivation_selector.h"
#include "core/analysis/phrase_comparison.h"
#include "ui/figures/figure_registry.h"

namespace loewner {

struct DiagramFigureOptions {
    /// Draws the doubled wires of operators, instead of the single wires of vectors.
    bool isDoubled = false;

    static const ParameterSchema<DiagramFigureOptions>& getSchema();
};

struct StepFigureOptions {
    DerivationSelector step;

    static const ParameterSchema<StepFigureOptions>& getSchema();
};

/// The string diagram of the pregroup reduction. Reads DiagramFigureOptions and the rule from the spec.
Figure buildDiagramFigure(const Phrase& phrase, FigureSpec spec);

/// The spectrum of one derivation node. Reads StepFigureOptions and SpectrumFigureOptions from the spec.
Figure buildStepFigure(const PhraseComparison& comparison, FigureSpec spec);

/// The derivation node that an element of the diagram of `side` represents.
DerivationSelector toDerivationSelector(const ElementId& id, Direction side);
/// The element that represents the node in the diagram of `selector.side`.
ElementId toElementId(const DerivationSelector& selector);

FigureKind createDiagramFigureKind();
FigureKind createStepFigureKind();

} // namespace loewner
