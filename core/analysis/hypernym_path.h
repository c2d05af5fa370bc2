#pragma once

// What the lexicon lists between words.

#include "core/model/term.h"

namespace loewner {

struct HypernymPath {
    /// From a sense of the hyponym up to a sense of the hypernym.
    std::vector<SynsetId> synsets;
    /// That of the senses on the path: see RatedSense.
    double frequency = 1;
    /// Whether the rare sense is the hypernym's: a frankfurter is a dog only as "hot dog".
    bool isHypernymSenseRare = false;
};

/// One term for each lemma of `term`, with its selectors and all the exclusions.
std::vector<Term> splitByLemma(const Term& term);

/// The path from `a` up to `b` through the most common senses. If `a` is a union of words, each needs a path,
/// and the least common one is returned. Exclusions are ignored: see exclusions.h.
std::optional<HypernymPath> findHypernymPath(const Lexicon& lexicon, const Term& a, const Term& b);

} // namespace loewner
