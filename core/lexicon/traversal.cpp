#include "core/lexicon/traversal.h"

#include "core/base/sort_unique.h"

#include <algorithm>
#include <utility>

namespace loewner {
namespace {

using LinkGetter = std::span<const Link> (Lexicon::*)(SynsetId) const;

struct BreadthFirstTree {
    /// In order of visit.
    std::vector<SynsetId> synsets;
    /// The index in `synsets` from which each was reached. A start synset has its own index.
    std::vector<std::size_t> predecessorIndices;
};

BreadthFirstTree traverseBreadthFirst(const Lexicon& lexicon, std::span<const SynsetId> starts,
                                      LinkGetter getLinks, bool followsSimilarLinks, int maxDepth = INT_MAX) {
    BreadthFirstTree tree;
    // Reusing the cleared flags makes the cost independent of the lexicon's size.
    thread_local std::vector<bool> clearedFlags;
    std::vector<bool> isVisited = std::exchange(clearedFlags, {});
    isVisited.resize(std::max(isVisited.size(), lexicon.getSynsetCount()));
    const auto visitSynset = [&](SynsetId synset, std::size_t predecessorIndex) {
        if (!isVisited[synset]) {
            isVisited[synset] = true;
            tree.synsets.push_back(synset);
            tree.predecessorIndices.push_back(predecessorIndex);
        }
    };
    for (const SynsetId start : starts) {
        visitSynset(start, tree.synsets.size());
    }
    const int depthLimit = std::min(maxDepth, lexicon.getMaxDepth());
    std::size_t index = 0;
    for (int depth = 0; depth < depthLimit && index < tree.synsets.size(); ++depth) {
        for (const std::size_t levelEnd = tree.synsets.size(); index < levelEnd; ++index) {
            for (const Link& link : (lexicon.*getLinks)(tree.synsets[index])) {
                if (followsSimilarLinks || link.kind != LinkKind::Similar) {
                    visitSynset(link.target, index);
                }
            }
        }
    }
    for (const SynsetId synset : tree.synsets) {
        isVisited[synset] = false;
    }
    clearedFlags = std::move(isVisited);
    return tree;
}

} // namespace

bool hasDepthLimit(const Lexicon& lexicon) {
    return lexicon.getMaxDepth() < INT_MAX;
}

std::vector<SynsetId> findDescendants(const Lexicon& lexicon, std::span<const SynsetId> roots,
                                      bool followsSimilarLinks, int maxDepth) {
    return traverseBreadthFirst(lexicon, roots, &Lexicon::getChildren, followsSimilarLinks, maxDepth).synsets;
}

std::vector<SynsetId> findAncestors(const Lexicon& lexicon, std::span<const SynsetId> synsets, int maxDepth) {
    return traverseBreadthFirst(lexicon, synsets, &Lexicon::getParents, true, maxDepth).synsets;
}

std::vector<Link> findTopWeightedParents(const Lexicon& lexicon, SynsetId synset, std::size_t maxCount) {
    std::vector<Link> parents(std::from_range, lexicon.getParents(synset));
    std::ranges::stable_sort(parents, std::greater(), &Link::weight);
    parents.resize(std::min(parents.size(), maxCount));
    return parents;
}

std::vector<LemmaId> collectLemmas(const Lexicon& lexicon, std::span<const SynsetId> synsets) {
    std::vector<LemmaId> lemmas;
    for (const SynsetId synset : synsets) {
        lemmas.append_range(lexicon.getLemmas(synset));
        for (const Argument& argument : lexicon.getArguments(synset)) {
            lemmas.push_back(argument.lemma);
        }
    }
    sortUnique(lemmas, lexicon.getLemmaCount());
    return lemmas;
}

std::vector<SynsetId> findPathToAncestor(const Lexicon& lexicon, SynsetId start,
                                         std::span<const SynsetId> targets) {
    const BreadthFirstTree tree = traverseBreadthFirst(lexicon, {&start, 1}, &Lexicon::getParents, true);
    const auto target = std::ranges::find_first_of(tree.synsets, targets);
    if (target == tree.synsets.end()) {
        return {};
    }
    std::vector<SynsetId> path;
    for (auto index = static_cast<std::size_t>(target - tree.synsets.begin()); index != 0;
         index = tree.predecessorIndices[index]) {
        path.push_back(tree.synsets[index]);
    }
    path.push_back(start);
    std::ranges::reverse(path);
    return path;
}

} // namespace loewner
