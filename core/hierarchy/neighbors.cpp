#include "core/hierarchy/neighbors.h"

#include "core/base/error.h"
#include "core/base/thread_pool.h"
#include "core/lexicon/subtree_lemma_sets.h"
#include "core/lexicon/traversal.h"

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

/// The synset's first lemma, with a sense number only if that is needed to select the synset.
Term createShortestTerm(const Model& model, SynsetId synset, PartOfSpeech pos) {
    const SenseSelector selector = createSelector(model.getLexicon(), synset);
    const Term tagged{{{selector.lemma, pos}}};
    const Term unnumbered =
        pos == PartOfSpeech::Any ? createUnambiguousTerm(model.getLexicon(), selector.lemma) : tagged;
    const bool isMainSense =
        !unnumbered.findSynsets(model.getLexicon()).empty() && findMainSense(model, unnumbered) == synset;
    return isMainSense ? unnumbered : Term{{selector}};
}

bool hasMainSense(const Model& model, const Term& word) {
    return !word.selectors.front().findSenses(model.getLexicon()).empty();
}

} // namespace

std::size_t countSubtreeLemmas(const Lexicon& lexicon, SynsetId synset) {
    const bool followsSimilarLinks = lexicon.getPartOfSpeech(synset) == PartOfSpeech::Adjective;
    return collectLemmas(lexicon, findDescendants(lexicon, {&synset, 1}, followsSimilarLinks)).size();
}

std::vector<std::size_t> countSubtreeLemmas(const Lexicon& lexicon, const std::vector<SynsetId>& synsets) {
    // For fewer synsets, separate traversals are faster than merging sets.
    constexpr std::size_t minSharedTraversalCount = 128;
    std::optional<SubtreeLemmaSets> subtrees;
    if (synsets.size() >= minSharedTraversalCount && !hasDepthLimit(lexicon)) {
        subtrees.emplace(lexicon, synsets);
    }
    std::vector<std::size_t> counts(synsets.size());
    parallelFor(synsets.size(), [&](std::size_t index) {
        const SynsetId synset = synsets[index];
        counts[index] = subtrees && lexicon.getPartOfSpeech(synset) != PartOfSpeech::Adjective
                            ? subtrees->countLemmas(synset)
                            : countSubtreeLemmas(lexicon, synset);
    });
    return counts;
}

std::vector<SizedSynset> getChildrenBySize(const Lexicon& lexicon, SynsetId parent) {
    struct SortEntry {
        std::tuple<float, std::size_t, float> key;
        SizedSynset child;
    };
    // Among Hearst pairs the largest children are the least reliable, so link counts take precedence.
    const bool sortsByWeight = hasDepthLimit(lexicon);
    std::vector<SortEntry> entries;
    const std::span<const Link> links = lexicon.getChildren(parent);
    const std::vector<std::size_t> sizes = countSubtreeLemmas(
        lexicon, links | std::views::transform(&Link::target) | std::ranges::to<std::vector>());
    for (const auto& [link, size] : std::views::zip(links, sizes)) {
        const float frequencyScore = lexicon.getFrequencyScore(lexicon.getLemmas(link.target).front());
        entries.push_back({{sortsByWeight ? link.weight : 0, size, frequencyScore}, {link.target, size}});
    }
    std::ranges::stable_sort(entries, std::greater(), &SortEntry::key);
    return entries | std::views::transform(&SortEntry::child) | std::ranges::to<std::vector>();
}

SynsetId findMainSense(const Model& model, const Term& word) {
    const Lexicon& lexicon = model.getLexicon();
    std::vector<Sense> senses = word.selectors.front().findSenses(lexicon);
    if (senses.empty()) {
        throw Error("“{}” is not in {}, so it has no node in the hierarchy.", word.formatLabel(),
                    lexicon.getName());
    }
    const std::uint32_t maxCount = std::ranges::max(senses, {}, &Sense::count).count;
    std::erase_if(senses, [&](const Sense& sense) { return sense.count < maxCount; });
    if (senses.size() == 1) {
        return senses[0].synset;
    }
    const auto getSubtreeSize = [&](const Sense& sense) { return countSubtreeLemmas(lexicon, sense.synset); };
    return std::ranges::max(senses, {}, getSubtreeSize).synset;
}

std::vector<Term> getHypernyms(const Model& model, const Term& word) {
    constexpr std::size_t maxCount = 12;
    if (!hasMainSense(model, word)) {
        return {};
    }
    std::vector<Term> terms;
    for (const Link& parent :
         findTopWeightedParents(model.getLexicon(), findMainSense(model, word), maxCount)) {
        terms.push_back(createShortestTerm(model, parent.target, word.getPartOfSpeech()));
    }
    return terms;
}

std::vector<Term> getHyponyms(const Model& model, const Term& word) {
    constexpr std::size_t maxCount = 24;
    if (!hasMainSense(model, word)) {
        return {};
    }
    const std::vector<SizedSynset> children =
        getChildrenBySize(model.getLexicon(), findMainSense(model, word));
    std::vector<Term> terms;
    for (const SizedSynset& child : children | std::views::take(maxCount)) {
        terms.push_back(createShortestTerm(model, child.synset, word.getPartOfSpeech()));
    }
    return terms;
}

std::vector<std::string> getMainSenseWithChildren(const Model& model, const Term& word) {
    constexpr std::size_t maxChildCount = 12;
    const Lexicon& lexicon = model.getLexicon();
    const SynsetId mainSense = findMainSense(model, word);
    const std::vector<SizedSynset> children = getChildrenBySize(lexicon, mainSense);
    std::vector texts{createSelector(lexicon, mainSense).formatText()};
    for (const SizedSynset& child : children | std::views::take(maxChildCount)) {
        texts.push_back(createSelector(lexicon, child.synset).formatText());
    }
    return texts;
}

} // namespace loewner
