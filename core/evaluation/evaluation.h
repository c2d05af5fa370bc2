#pragma once

#include "core/evaluation/evaluation_plan.h"
#include "core/evaluation/scoring.h"
#include "core/evaluation/statistics.h"

namespace loewner {

inline constexpr std::size_t bootstrapReplicateCount = 1000;

/// The result of one system (model, composition and measure) on one data set.
struct EvaluationResult {
    enum class Purpose { Requested, LookUpBaseline, RandomControl };

    DatasetPtr dataset;
    ModelConfig modelConfig;
    CompositionOptions composition;
    MeasurePtr measure;
    Purpose purpose = Purpose::Requested;
    ModelProvenance provenance;

    /// Indexed by item.
    std::vector<PairScore> scores;
    std::vector<std::string> unknownPhrases;
    /// The scored pairs.
    std::vector<Observation> sample;
    /// The statistic of the data set's scoring method. Empty where it is undefined.
    std::optional<double> value;
    /// The statistic on each bootstrap resample, with NaN where it is undefined.
    std::vector<double> replicates;

    bool isControl() const { return purpose != Purpose::Requested; }
    std::size_t getSkippedCount() const { return dataset->items.size() - sample.size(); }
};

/// One result for each measure.
std::vector<EvaluationResult> evaluateSystem(const Model& model, const DatasetPtr& dataset,
                                             const CompositionOptions& composition,
                                             std::span<const MeasurePtr> measures, std::uint32_t seed,
                                             const TaskContext& context = {});

/// `loadedModel` may be null, and is reused for its own configuration. `onPartialResult` receives all results
/// up to that point after each data set.
std::vector<EvaluationResult>
runEvaluation(const EvaluationPlan& plan, const ModelPtr& loadedModel, const TaskContext& context = {},
              const std::function<void(const std::vector<EvaluationResult>&)>& onPartialResult = {});

/// The options that select the system of `result`, and no other.
EvaluationOptions getSystemOptions(const EvaluationResult& result);

/// The two phrases of an item, preprocessed as for `result`. Throws an Error for an unknown word.
std::array<Phrase, 2> parseItem(const Model& model, const EvaluationResult& result, std::size_t itemIndex);

} // namespace loewner
