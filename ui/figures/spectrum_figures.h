#pragma once

// Charts of eigenvalues. Each builder reads SpectrumFigureOptions from the spec.

#include "core/analysis/phrase_comparison.h"
#include "core/analysis/profile.h"
#include "ui/figures/figure_registry.h"

namespace loewner {

struct SpectrumFigureOptions {
    bool isLogarithmic = false;

    static const ParameterSchema<SpectrumFigureOptions>& getSchema();
};

/// The points of the first spectrum are ElementKind::Eigenvalue.
Figure buildSpectrumFigure(std::span<const Spectrum> spectra, FigureSpec spec);

/// The spectra of the spec's arguments, which share one scale factor.
Figure buildPhraseSpectrumFigure(const Model& model, const FigureSpec& spec, const TaskContext& context);

/// The signed spectrum of B − A. The bars are ElementKind::Eigenvalue.
Figure buildDifferenceFigure(const PhraseComparison& comparison, FigureSpec spec);

FigureKind createSpectrumFigureKind();
FigureKind createDifferenceFigureKind();

} // namespace loewner
