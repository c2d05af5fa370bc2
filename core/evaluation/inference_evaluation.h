#pragma once

// The task nli: sentence pairs labelled entailment, contradiction or neutral, against the prover.

#include "core/evaluation/dataset.h"
#include "core/evaluation/statistics.h"
#include "core/semantics/proof.h"

namespace loewner {

struct InferenceDataset {
    struct Item {
        std::string premise;
        std::string conclusion;
        /// Empty for "non-entailment", which a contradiction and a neutral pair both are.
        std::optional<InferenceRelation> gold;
    };

    std::string name;
    std::vector<Item> items;
    ReadReport report;
};

/// Reads the columns of MED, SICK, SNLI and the like by their headings. Throws an Error if no row is usable.
InferenceDataset readInferenceDataset(const DatasetOptions& options, const TaskContext& context = {});

struct InferenceEvaluation {
    struct Prediction {
        /// Neutral if a sentence cannot be parsed.
        InferenceRelation relation = InferenceRelation::Neutral;
        /// Empty if both sentences were parsed.
        std::string parseError;
        bool isCorrect = false;
    };

    InferenceDataset dataset;
    ModelProvenance provenance;
    /// Indexed by item.
    std::vector<Prediction> predictions{};
    /// Over every item, with a 95% bootstrap interval.
    double accuracy = 0;
    std::optional<Interval> interval{};
    /// The fraction of predicted entailments and contradictions that are correct.
    std::optional<double> precision{};
    /// The fraction of gold entailments and contradictions that are predicted.
    std::optional<double> recall{};
    std::size_t parsedCount = 0;
};

InferenceEvaluation evaluateInference(const Model& model, InferenceDataset dataset, std::uint32_t seed = 1,
                                      const TaskContext& context = {});

} // namespace loewner
