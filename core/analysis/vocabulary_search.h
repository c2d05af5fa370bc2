#pragma once

// The words that have a vector but are not in the lexicon.

#include "core/model/model.h"

namespace loewner {

struct VocabularyWord {
    std::string word;
    /// Lower-scoring words that have the same first sense in the dictionary.
    std::vector<std::string> synonyms;
};

/// The rows whose words are not lemmas, without the variant spellings of a word.
std::vector<Instance> listVocabularyRows(const Model& model, const TaskContext& context);

/// The words of at most `maxCount` of `rows`, by descending score. It omits function words, tokens without a
/// letter, inflected forms, and words that the dictionary has only in other parts of speech than `pos`.
std::vector<VocabularyWord> selectVocabularyWords(const Model& model, std::span<const Instance> rows,
                                                  std::span<const double> scores, PartOfSpeech pos,
                                                  std::size_t maxCount, const TaskContext& context);

/// The vocabulary words whose whitened vectors overlap most with the whitened operator of `term`.
std::vector<VocabularyWord> findOverlappingVocabulary(const Model& model, const Term& term,
                                                      std::size_t maxCount, const TaskContext& context);

} // namespace loewner
