#pragma once

// The main sense of a word, and its neighbours in the hierarchy.

#include "core/model/model.h"

namespace loewner {

struct SizedSynset {
    SynsetId synset = 0;
    /// See countSubtreeLemmas.
    std::size_t size = 0;
};

/// The number of lemmas at or below `synset`.
std::size_t countSubtreeLemmas(const Lexicon& lexicon, SynsetId synset);

/// countSubtreeLemmas of each synset. Descendants that many of them share are traversed once.
std::vector<std::size_t> countSubtreeLemmas(const Lexicon& lexicon, const std::vector<SynsetId>& synsets);

/// By descending size. If the lexicon has a depth limit, by descending link weight first.
std::vector<SizedSynset> getChildrenBySize(const Lexicon& lexicon, SynsetId parent);

/// The most frequent sense of `word`; ties go to the largest subtree. Throws an Error if it has no sense.
SynsetId findMainSense(const Model& model, const Term& word);

/// The parents of the main sense, few enough for a menu. A term has a sense number only if that synset is
/// not its lemma's main sense. Empty if `word` is not in the lexicon.
std::vector<Term> getHypernyms(const Model& model, const Term& word);

/// Likewise the children, in the order of getChildrenBySize.
std::vector<Term> getHyponyms(const Model& model, const Term& word);

/// The main sense and its 12 largest children, as term texts such as "dog.n.01".
std::vector<std::string> getMainSenseWithChildren(const Model& model, const Term& word);

} // namespace loewner
