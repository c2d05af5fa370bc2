#pragma once

// The description of a match as edits of the user's trees.

#include "core/semantics/form_matcher.h"
#include "core/semantics/reanalysis.h"

namespace loewner {

struct FormMatch {
    InferenceRelation goal = InferenceRelation::Entailment;
    /// Indexed by ProofSide. `links` refer to their trees.
    std::array<const Reanalysis*, 2> analyses{};
    std::vector<MatchLink> links{};
    /// Whether the forms had QuantifierReading::Existential, so that a changed determiner is the fault.
    bool ignoresDeterminers = false;
};

/// Runs the slow comparison for each unlisted replacement.
std::vector<ProofStep> buildProofSteps(const FormMatch& match, const TreePair& originalTrees,
                                       WordJudge& judge);

} // namespace loewner
