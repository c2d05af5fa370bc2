#pragma once

// Which synset is the direct parent of a word? A conditional logit model over features of the vectors, the
// names and the definitions. tools/link_calibration fits its weights.

#include "core/analysis/vocabulary_search.h"

#include <array>

namespace loewner {

struct ParentQuery {
    /// A normalized word. If it has no vector, the query has no candidates.
    std::string word;
    /// Set if the word is in the lexicon. Its descendants are then no candidates.
    std::optional<SynsetId> synset;
    /// If empty, the dictionary's is used.
    std::string definition;
    /// False if the word may be placed already, or belong to another domain.
    bool needsParent = true;
};

struct ParentCandidate {
    enum Feature : std::uint8_t {
        /// Cosines of centered vectors.
        ParentSimilarity,
        MaxChildSimilarity,
        MeanChildSimilarity,
        /// Σ 1 / rank over the children that are among the word's nearest synsets.
        NeighborVotes,
        IsLeaf,
        LogChildCount,
        /// The parent's name is the longest ending of the word's head phrase: "goat cheese", "cheese".
        IsHead,
        /// The parent's name is any other run of the word's words.
        IsInName,
        /// The parent's name ends the word's head: "cheesecake", "cake".
        IsSuffix,
        /// ln(1 + the number of children with the same head word).
        SharedHeads,
        /// In (0, 1] if the definition names the parent, and higher near its start.
        DefinitionMention,
        /// 1 / the number of links from the word up to the parent's name in the dictionary, or 0.
        DictionaryLink,
        /// 1 for the alternative that no candidate is the parent.
        IsNone,
        FeatureCount,
    };
    using Features = std::array<double, FeatureCount>;

    SynsetId parent = 0;
    Features features{};
    /// The probabilities of a query's candidates sum to less than 1.
    double probability = 0;
    /// Whether the lexicon lists the word below the parent, at any depth.
    bool isListed = false;
    /// The child that is most similar to the word, other than the word.
    std::optional<SynsetId> nearestChild;
};

struct ParentRanking {
    /// By descending probability.
    std::vector<ParentCandidate> candidates;
    /// By descending cosine.
    std::vector<SynsetId> nearestSynsets;
};

/// Thread-safe. `model` must outlive it.
class ParentRanker {
public:
    /// Only the synsets of `scope` are candidates.
    ParentRanker(const Model& model, std::vector<SynsetId> scope, const TaskContext& context);
    ~ParentRanker();

    std::vector<ParentRanking> rankParents(std::span<const ParentQuery> queries,
                                           const TaskContext& context) const;

    /// The nouns outside the lexicon whose vectors are nearest to the children of one of the largest
    /// categories.
    std::vector<VocabularyWord> findRelatedVocabulary(std::size_t maxCount, const TaskContext& context) const;

private:
    class Implementation;
    std::unique_ptr<const Implementation> implementation_;
};

} // namespace loewner
