#pragma once

// Measures link suggestions by removing a fifth of a taxonomy's leaves and placing them again.

#include "core/analysis/link_suggestion.h"

namespace loewner {

struct HeldOutLeaves {
    /// Its lexicon lacks the leaves. They keep their vectors, which do not depend on any link.
    ModelPtr model;
    std::vector<SynsetId> scope;
    std::vector<ParentQuery> queries;
    /// For each query, in the reduced lexicon.
    std::vector<std::vector<SynsetId>> trueParents;
};

/// See SuggestOptions::rootTerm. Throws an Error if there are fewer than five leaves.
HeldOutLeaves holdOutLeaves(const Model& model, const std::string& rootTerm, std::uint32_t seed,
                            const TaskContext& context = {});

/// The fractions of the leaves for which a true parent is first, and among the first five.
struct ParentAccuracy {
    double topOne = 0;
    double topFive = 0;
};

struct LinkValidation {
    std::size_t leafCount = 0;
    ParentAccuracy suggestions;
    /// Baselines: the parents of the terms with the nearest vectors, and those terms themselves.
    ParentAccuracy neighborParents;
    ParentAccuracy neighbors;
};

LinkValidation validateSuggestions(const HeldOutLeaves& leaves, const TaskContext& context = {});

} // namespace loewner
