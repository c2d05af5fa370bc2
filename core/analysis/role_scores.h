#pragma once

#include "core/analysis/phrase_comparison.h"

namespace loewner {

/// One factor in the scores of A ⊑ B for phrases that are compared role by role.
struct RoleScore {
    /// Empty if `upperLabel` has no counterpart in the other phrase.
    std::string role;
    /// At a downward position, the lower word is the conclusion's.
    std::string lowerLabel;
    std::string upperLabel;
    OrderScores scores;
};

/// Empty unless `comparison.isFactored()`.
std::vector<RoleScore> collectRoleScores(const PhraseComparison& comparison);

} // namespace loewner
