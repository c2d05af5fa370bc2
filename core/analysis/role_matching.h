#pragma once

// The comparison of two phrases that are kept as tensor factors, s ⊗ v ⊗ o.

#include "core/analysis/phrase_comparison.h"

namespace loewner {

/// The two words that have the same role in the premise and in the conclusion.
struct RolePair {
    /// The path from the root: "verb", "subject", "subject modifier".
    std::string role;
    /// The premise's word is A, and the conclusion's is B.
    std::shared_ptr<const PhraseComparison> words;
    /// Backward at a downward position, where the factors are complements: I − A ⊑ I − B exactly when B ⊑ A.
    Direction direction = Forward;
};

struct RoleMatching {
    std::vector<RolePair> pairs;
    /// The labels of the phrases that need a counterpart on the other side and have none. Each is a factor
    /// that is outside the order, with the lowest score of every measure.
    std::vector<std::string> unmatchedLabels;
    /// Crisp if every role is, with the product of the roles' graded scores.
    OrderScores orderScores;
};

/// Pairs each factor of the conclusion with one of the premise. A factor that only the premise has is traced
/// out. Where several factors have the same role, the pairing with the highest k_E is chosen.
RoleMatching matchRoles(const Model& model, const Phrase& premise, const Phrase& conclusion,
                        const CompositionOptions& composition);

/// The product, which is negative if either score is: two roles that fail do not cancel.
std::optional<double> multiplyRoleScores(std::optional<double> first, std::optional<double> second);

} // namespace loewner
