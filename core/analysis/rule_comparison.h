#pragma once

#include "core/analysis/measures.h"

namespace loewner {

/// The scores of one pair of phrases under one rule.
struct RuleResult {
    RulePtr rule;
    Scores forward;
    Scores backward;
    /// Whether this rule and the scaling guarantee that ordered words give ordered phrases.
    bool preservesOrder = false;
    /// The words are ordered, but the phrases are not.
    bool violatesOrder = false;
};

using RuleResultCallback = std::function<void(const std::vector<RuleResult>&)>;

/// Compares the phrases of `comparison` under its scaling and each registered rule, ignoring any `@rule`.
/// `onPartialResult` is called after each rule.
std::vector<RuleResult> compareUnderAllRules(const PhraseComparison& comparison,
                                             const TaskContext& context = {},
                                             const RuleResultCallback& onPartialResult = {});

} // namespace loewner
