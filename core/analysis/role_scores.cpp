#include "core/analysis/role_scores.h"

#include "core/analysis/role_matching.h"

namespace loewner {

std::vector<RoleScore> collectRoleScores(const PhraseComparison& comparison) {
    if (!comparison.isFactored()) {
        return {};
    }
    const RoleMatching& matching = comparison.getRoleMatching(Forward);
    std::vector<RoleScore> roleScores;
    roleScores.reserve(matching.pairs.size() + matching.unmatchedLabels.size());
    for (const auto& [role, words, direction] : matching.pairs) {
        roleScores.push_back({.role = role,
                              .lowerLabel = words->getPremise(direction).formatLabel(),
                              .upperLabel = words->getConclusion(direction).formatLabel(),
                              .scores = words->getOrderScores(direction)});
    }
    for (const std::string& label : matching.unmatchedLabels) {
        roleScores.push_back({.upperLabel = label, .scores = matching.orderScores});
    }
    return roleScores;
}

} // namespace loewner
