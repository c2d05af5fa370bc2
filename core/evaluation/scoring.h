#pragma once

#include "core/evaluation/dataset.h"

namespace loewner {

struct PairScore {
    /// Empty if a word is unknown or the measure is undefined.
    std::optional<double> forward;
    /// Computed only if requiresBackwardScores holds for the data set.
    std::optional<double> backward;
    /// Whether either score is an estimate.
    bool isApproximate = false;
};

struct ScoredDataset {
    /// Indexed by measure, then by item.
    std::vector<std::vector<PairScore>> scores;
    /// The words or phrases that have no operator, sorted.
    std::vector<std::string> unknownPhrases;
};

/// Composes each pair once for all the measures. Throws a UsageError if one is not available at the power.
ScoredDataset scorePairs(const Model& model, const Dataset& dataset, const CompositionOptions& composition,
                         std::span<const MeasurePtr> measures, const TaskContext& context = {});

} // namespace loewner
