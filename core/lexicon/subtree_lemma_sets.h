#pragma once

#include "core/lexicon/lexicon.h"

namespace loewner {

/// The indices from `begin` up to, but excluding, `end`.
struct IndexRange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// Sorts `ranges`, and merges those that overlap or touch.
void mergeRanges(std::vector<IndexRange>& ranges);

/// The lemmas and arguments at or below each of many synsets, from one pass over the links. Lemmas are
/// numbered in post-order, so a subtree is one range of indices whatever its size, and each link into it from
/// outside adds a range to the sets above that link. Similar links are not followed, and there is no depth
/// limit.
class SubtreeLemmaSets {
public:
    SubtreeLemmaSets(const Lexicon& lexicon, std::vector<SynsetId> roots);
    /// For every synset.
    explicit SubtreeLemmaSets(const Lexicon& lexicon);

    /// The lemma of each index.
    std::span<const LemmaId> getLemmas() const { return lemmas_; }
    /// Sorted and disjoint. `synset` must be a root or a descendant of one.
    std::span<const IndexRange> getRanges(SynsetId synset) const {
        return rangesByComponent_[componentBySynset_[synset]];
    }
    std::size_t countLemmas(SynsetId synset) const;

private:
    void visitDescendants(const Lexicon& lexicon, SynsetId root);
    /// The synsets of a cycle share one set. All other children of `members` must have theirs.
    void addComponent(const Lexicon& lexicon, std::span<const SynsetId> members);

    std::vector<LemmaId> lemmas_;
    std::vector<std::uint32_t> indexByLemma_;
    /// The index in the stack of synsets whose component is incomplete.
    std::vector<std::uint32_t> stackIndexBySynset_;
    std::vector<std::uint32_t> componentBySynset_;
    std::vector<std::vector<IndexRange>> rangesByComponent_;
};

} // namespace loewner
