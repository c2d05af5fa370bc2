#pragma once

#include "core/evaluation/scoring.h"
#include "core/lexicon/answer.h"
#include "core/semantics/proof.h"

namespace loewner {

struct ScoreOptions {
    /// Empty selects every measure that is available at the power.
    std::vector<MeasurePtr> measures;
    CompositionOptions composition;

    static const ParameterSchema<ScoreOptions>& getSchema();
};

struct PairAnswer {
    /// Unknown also if a word is unknown.
    Answer answer = Answer::Unknown;
    /// Empty for two single words.
    std::optional<InferenceRelation> relation;
};

/// A user's table of pairs with the scores of each row.
struct ScoredTable {
    /// See getPairHeader.
    Cells inputHeader;
    /// All cells of each row, in the order of `pairs.items`.
    std::vector<Cells> inputRows;
    Dataset pairs;
    std::vector<MeasurePtr> measures;
    CompositionOptions composition;
    ScoredDataset scoredPairs;
    /// The result of answerPairs, or empty.
    std::vector<PairAnswer> answers;
};

ScoredTable scoreTable(const Model& model, const std::string& path, const ScoreOptions& options,
                       const TaskContext& context = {});

/// One answer for each item, as `compare` gives it.
std::vector<PairAnswer> answerPairs(const Model& model, const Dataset& pairs,
                                    const TaskContext& context = {});

} // namespace loewner
