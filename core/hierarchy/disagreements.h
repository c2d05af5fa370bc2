#pragma once

#include "core/hierarchy/subgraph.h"

namespace loewner {

/// A link on which the operators and the lexicon disagree.
struct Disagreement {
    /// Term texts.
    std::string hyponym;
    std::string hypernym;
    /// True for a listed link with low typicality, false for an unlisted link with high fit.
    bool isListed = false;
    /// The typicality if listed, otherwise the fit.
    double fit = 0;
    double entailScore = 0;
};

/// The links of `subgraph` and those to all children of its main sense, by ascending typicality.
std::vector<Disagreement> findAtypicalLinks(const Model& model, const HierarchySubgraph& subgraph,
                                            std::size_t maxCount, const TaskContext& context = {});

/// The unlisted hypernyms or hyponyms of `word`, by descending fit.
std::vector<Disagreement> findUnlistedLinks(const Model& model, const Term& word, bool searchesAbove,
                                            std::size_t maxCount, const TaskContext& context = {});

using DisagreementCallback = std::function<void(const std::vector<Disagreement>&)>;

/// For the main sense of `word`: up to 12 each of unlisted hypernyms, unlisted hyponyms and atypical links,
/// in that order. `onPartialResult` is called after each group but the last to be computed.
std::vector<Disagreement> findDisagreements(const Model& model, const Term& word,
                                            const TaskContext& context = {},
                                            const DisagreementCallback& onPartialResult = {});

} // namespace loewner
