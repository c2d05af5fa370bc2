#pragma once

#include "core/analysis/measures.h"

namespace loewner {

struct RankOptions {
    /// Search for words above the query word, not below it.
    bool searchesAbove = false;
    /// Omit the words that the lexicon lists in that direction.
    bool excludesListed = false;
    int maxResultCount = 20;
    MeasurePtr measure = getMeasure("entail");
    CompositionOptions composition;
    /// Keep only words with more instances than the query word, or with fewer when searching below. It has
    /// no descriptor.
    bool filtersBySize = false;

    static const ParameterSchema<RankOptions>& getSchema();
    bool operator==(const RankOptions&) const = default;
};

struct RankedWord {
    std::string word;
    double score = 0;
    bool isListed = false;
    std::size_t instanceCount = 0;
    /// The sense in which it is listed, otherwise its most frequent. Empty if it is not in the lexicon.
    std::optional<SynsetId> sense;
    /// With RankOptions::excludesListed, the synonyms that have no row of their own.
    std::vector<std::string> synonyms;
};

using RankCallback = std::function<void(const std::vector<RankedWord>&)>;

/// The highest-scoring lemmas of the whole lexicon, each in all its senses, with the scores of comparePhrases
/// after roundScore. Ties are ordered listed words first, then by frequency. A tagged `word` is compared only
/// with lemmas that have its part of speech. `onPartialResult` is called after each batch that changes the
/// result. With RankOptions::excludesListed, the words of the vectors' vocabulary that overlap most with
/// `word` are candidates too.
std::vector<RankedWord> rankWords(const Model& model, const Term& word, const RankOptions& options = {},
                                  const TaskContext& context = {}, const RankCallback& onPartialResult = {});

} // namespace loewner
