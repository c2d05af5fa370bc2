#pragma once

#include "core/analysis/rule_comparison.h"
#include "ui/figures/figure_registry.h"

namespace loewner {

struct RulesFigureOptions {
    MeasurePtr measure = getMeasure("k_E");

    static const ParameterSchema<RulesFigureOptions>& getSchema();
};

/// One measure under every rule, in both directions. `results` is in registry order, and can be a partial
/// result. Reads RulesFigureOptions from the spec. The bars are ElementKind::Rule.
Figure buildRulesFigure(std::span<const RuleResult> results, const Phrase& a, const Phrase& b,
                        FigureSpec spec);

FigureKind createRulesFigureKind();

} // namespace loewner
