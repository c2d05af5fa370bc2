#pragma once

#include "core/analysis/evidence.h"
#include "core/lexicon/answer.h"

namespace loewner {

struct LabeledPair {
    Term a;
    Term b;
    bool isTrue = false;
    /// The unit of cross-validation and of resampling.
    std::size_t categoryIndex = 0;
};

/// The rows of a table with the columns word1, word2 and label. Each value of word2 is a category.
std::vector<LabeledPair> readCategoryPairs(const Model& model, const std::string& path);

struct TrainingExample {
    enum class Source {
        /// Things that people have sorted into categories.
        Categories,
        /// Close relatives, most of which are not hyponyms: HyperLex's train fold, and cousins in WordNet.
        Relatives,
        RemovedMembers,
    };

    Source source = Source::Categories;
    bool isTrue = false;
    double weight = 1;
    std::size_t categoryIndex = 0;
    /// The answer of the look-up, if it has one. The example then takes no part in the regression.
    std::optional<Answer> listedAnswer;
    /// One for each pair of senses.
    std::vector<Evidence> evidence;
};

/// No example of Relatives is a pair of BLESS, WBLESS, BIBLESS or HyperLex's other folds, whose files in
/// `hypernymyDirectory` are read only to exclude their pairs.
std::vector<TrainingExample> buildTrainingSet(std::span<const LabeledPair> categoryPairs,
                                              const std::string& hypernymyDirectory);

} // namespace loewner
