#pragma once

// The effect of Term::excludedInstances on hyponymy. It depends on the lexicon alone, not on the vectors.

#include "core/model/term.h"

namespace loewner {

struct ExclusionConflict {
    /// The instances of A that B excludes. Empty if there is no conflict.
    std::vector<std::string> instances;
    /// The fraction of A's instances that are not in `instances`, or 0 if A's own lemmas all are.
    double remainingFraction = 1;
};

/// If `isListed`, an exclusion that removes nothing from `b` is ignored: it is in a sense of `a` that is not
/// under `b`.
ExclusionConflict findExclusionConflict(const Lexicon& lexicon, const Term& a, const Term& b, bool isListed);

/// Whether `a` has exclusions, and all its remaining instances are instances of `b`.
bool isSubsetAfterExclusions(const Lexicon& lexicon, const Term& a, const Term& b);

/// The lemmas that are instances of `term`, without the excluded ones.
std::vector<LemmaId> collectRemainingLemmas(const Lexicon& lexicon, const Term& term);

/// Whether the lexicon lists `a` under `b`, given the exclusions of both.
bool isListedUnder(const Lexicon& lexicon, const Term& a, const Term& b);

} // namespace loewner
