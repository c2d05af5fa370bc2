#pragma once

// How likely a reader is to think of a sense: √((n + 1) / (N + 1)) for a sense that is tagged n times, where
// N is the count of the most frequent sense in question.

#include "core/model/term.h"

namespace loewner {

struct WeightedSynset {
    SynsetId synset = 0;
    double weight = 1;
};

/// The senses that `terms` select, each weighted within its selector.
std::vector<WeightedSynset> weighSelectedSenses(const Lexicon& lexicon, std::span<const Term> terms);

/// The weight of `synset` among the senses of `lemma` that have its part of speech.
double computeSenseWeight(const Lexicon& lexicon, LemmaId lemma, SynsetId synset);

/// `roots` and their descendants, each once, with the largest weight of a root above it.
std::vector<WeightedSynset> weighDescendants(const Lexicon& lexicon, std::vector<WeightedSynset> roots);

} // namespace loewner
