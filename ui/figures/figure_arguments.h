#pragma once

#include "core/analysis/phrase_comparison.h"
#include "core/project/figure_spec.h"

namespace loewner {

/// Compares the spec's two arguments under its CompositionOptions.
inline PhraseComparison parseSpecComparison(const Model& model, const FigureSpec& spec,
                                            const TaskContext& context) {
    return parseComparison(model, spec.arguments[0], spec.arguments[1],
                           spec.parameters.parse<CompositionOptions>(), context);
}

} // namespace loewner
