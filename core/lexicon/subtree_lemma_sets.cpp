#include "core/lexicon/subtree_lemma_sets.h"

#include "core/base/cancellation.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace loewner {
namespace {

constexpr std::uint32_t unassignedIndex = std::numeric_limits<std::uint32_t>::max();

} // namespace

void mergeRanges(std::vector<IndexRange>& ranges) {
    std::ranges::sort(ranges, {}, &IndexRange::begin);
    std::vector<IndexRange> merged;
    for (const IndexRange& range : ranges) {
        if (!merged.empty() && range.begin <= merged.back().end) {
            merged.back().end = std::max(merged.back().end, range.end);
        } else if (range.begin < range.end) {
            merged.push_back(range);
        }
    }
    ranges = std::move(merged);
}

SubtreeLemmaSets::SubtreeLemmaSets(const Lexicon& lexicon, std::vector<SynsetId> roots)
    : indexByLemma_(lexicon.getLemmaCount(), unassignedIndex),
      stackIndexBySynset_(lexicon.getSynsetCount(), unassignedIndex),
      componentBySynset_(lexicon.getSynsetCount(), unassignedIndex) {
    // Starting inside a tree would split its range.
    std::ranges::stable_partition(roots, [&](SynsetId root) { return lexicon.getParents(root).empty(); });
    for (const SynsetId root : roots) {
        if (componentBySynset_[root] == unassignedIndex) {
            visitDescendants(lexicon, root);
        }
    }
}

SubtreeLemmaSets::SubtreeLemmaSets(const Lexicon& lexicon)
    : SubtreeLemmaSets(lexicon,
                       {std::from_range,
                        std::views::iota(SynsetId{0}, static_cast<SynsetId>(lexicon.getSynsetCount()))}) {}

std::size_t SubtreeLemmaSets::countLemmas(SynsetId synset) const {
    std::size_t count = 0;
    for (const auto [begin, end] : getRanges(synset)) {
        count += end - begin;
    }
    return count;
}

/// Gabow's path-based search for strongly connected components, without recursion.
void SubtreeLemmaSets::visitDescendants(const Lexicon& lexicon, SynsetId root) {
    struct Frame {
        SynsetId synset;
        std::span<const Link> remainingLinks;
    };
    std::vector<Frame> path;
    std::vector<SynsetId> stack;
    std::vector<std::uint32_t> componentStarts;
    const auto enterSynset = [&](SynsetId synset) {
        stackIndexBySynset_[synset] = static_cast<std::uint32_t>(stack.size());
        componentStarts.push_back(stackIndexBySynset_[synset]);
        stack.push_back(synset);
        path.push_back({synset, lexicon.getChildren(synset)});
    };
    enterSynset(root);
    while (!path.empty()) {
        auto& [synset, remainingLinks] = path.back();
        if (remainingLinks.empty()) {
            if (const std::uint32_t start = componentStarts.back(); start == stackIndexBySynset_[synset]) {
                addComponent(lexicon, std::span(stack).subspan(start));
                stack.resize(start);
                componentStarts.pop_back();
            }
            path.pop_back();
            continue;
        }
        const Link link = remainingLinks.front();
        remainingLinks = remainingLinks.subspan(1);
        if (link.kind == LinkKind::Similar || componentBySynset_[link.target] != unassignedIndex) {
            continue;
        }
        if (stackIndexBySynset_[link.target] == unassignedIndex) {
            enterSynset(link.target);
        }
        while (componentStarts.back() > stackIndexBySynset_[link.target]) {
            componentStarts.pop_back();
        }
    }
}

void SubtreeLemmaSets::addComponent(const Lexicon& lexicon, std::span<const SynsetId> members) {
    throwIfCancelled();
    std::vector<IndexRange> ranges;
    const auto addLemma = [&](LemmaId lemma) {
        if (indexByLemma_[lemma] == unassignedIndex) {
            indexByLemma_[lemma] = static_cast<std::uint32_t>(lemmas_.size());
            lemmas_.push_back(lemma);
        }
        ranges.push_back({indexByLemma_[lemma], indexByLemma_[lemma] + 1});
    };
    for (const SynsetId synset : members) {
        std::ranges::for_each(lexicon.getLemmas(synset), addLemma);
        std::ranges::for_each(lexicon.getArguments(synset), addLemma, &Argument::lemma);
        for (const Link& link : lexicon.getChildren(synset)) {
            if (link.kind != LinkKind::Similar && componentBySynset_[link.target] != unassignedIndex) {
                ranges.append_range(getRanges(link.target));
            }
        }
    }
    mergeRanges(ranges);
    for (const SynsetId synset : members) {
        componentBySynset_[synset] = static_cast<std::uint32_t>(rangesByComponent_.size());
    }
    rangesByComponent_.push_back(std::move(ranges));
}

} // namespace loewner
