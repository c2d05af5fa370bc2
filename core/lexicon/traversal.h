#pragma once

// Graph traversals, limited to Lexicon::getMaxDepth() links. Each visits a synset once, so it terminates on
// cycles.

#include "core/lexicon/lexicon.h"

#include <climits>

namespace loewner {

/// Whether the lexicon limits traversal depth, as it does for noisy links such as Hearst pairs.
bool hasDepthLimit(const Lexicon& lexicon);

/// `roots` and their descendants, in breadth-first order.
std::vector<SynsetId> findDescendants(const Lexicon& lexicon, std::span<const SynsetId> roots,
                                      bool followsSimilarLinks, int maxDepth = INT_MAX);

/// `synsets` and their ancestors, in breadth-first order.
std::vector<SynsetId> findAncestors(const Lexicon& lexicon, std::span<const SynsetId> synsets,
                                    int maxDepth = INT_MAX);

/// At most `maxCount` parent links, by descending weight.
std::vector<Link> findTopWeightedParents(const Lexicon& lexicon, SynsetId synset, std::size_t maxCount);

/// The lemmas and arguments of `synsets`, sorted and unique.
std::vector<LemmaId> collectLemmas(const Lexicon& lexicon, std::span<const SynsetId> synsets);

/// A shortest path of parent links from `start` to one of `targets`, with both ends. Empty if none exists.
std::vector<SynsetId> findPathToAncestor(const Lexicon& lexicon, SynsetId start,
                                         std::span<const SynsetId> targets);

} // namespace loewner
