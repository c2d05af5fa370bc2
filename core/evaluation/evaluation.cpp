#include "core/evaluation/evaluation.h"

#include "core/base/thread_pool.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace loewner {
namespace {

constexpr int tuningTrialCount = 1000;
/// The mean of fewer trials has a higher variance, which widens the interval by a few percent.
constexpr int tuningTrialCountPerReplicate = 50;

/// Omits the items that lack a required score.
std::vector<Observation> buildSample(const Dataset& dataset, std::span<const PairScore> scores) {
    const ScoringMethod method = dataset.scoringMethod;
    std::vector<Observation> observations;
    for (std::uint32_t itemIndex = 0; itemIndex < scores.size(); ++itemIndex) {
        const auto [forward, backward, isApproximate] = scores[itemIndex];
        if (!forward || (requiresBackwardScores(method) && !backward)) {
            continue;
        }
        Observation observation{
            .score = *forward, .gold = dataset.items[itemIndex].gold, .itemIndex = itemIndex};
        if (method == ScoringMethod::DirectionOfTruePairs) {
            observation.score = *forward - *backward;
        } else if (method == ScoringMethod::DetectionAndDirection) {
            observation.score = std::max(*forward, *backward);
            observation.hasCorrectDirection = (*forward >= *backward) == (observation.gold > 0);
            observation.gold = std::abs(observation.gold);
        }
        observations.push_back(observation);
    }
    return sortObservations(std::move(observations));
}

std::optional<double> computeStatistic(ScoringMethod method, Sample sample, int trialCount,
                                       std::uint32_t seed, std::uint32_t stream) {
    switch (method) {
    case ScoringMethod::DirectionOfTruePairs:
        return computeThresholdAccuracy(sample, 0);
    case ScoringMethod::Detection:
    case ScoringMethod::DetectionAndDirection:
        return computeTunedAccuracy(sample, trialCount, seed, stream);
    case ScoringMethod::Correlation:
        return computeSpearman(sample);
    case ScoringMethod::AreaUnderRoc:
        return computeAreaUnderRoc(sample);
    }
    std::unreachable();
}

std::vector<double> computeReplicates(const Dataset& dataset, Sample sample, std::uint32_t seed,
                                      const TaskContext& context) {
    // Above 20,000 pairs the interval is so narrow that fewer resamples locate its ends to about 0.0005.
    constexpr std::size_t maxDrawCount = 20'000 * bootstrapReplicateCount;
    constexpr std::size_t minReplicateCount = 200;
    std::vector<double> replicates(std::clamp(maxDrawCount / std::max(dataset.items.size(), 1UZ),
                                              minReplicateCount, bootstrapReplicateCount));
    parallelFor(replicates.size(), [&](std::size_t index) {
        context.throwIfCancelled();
        // Stream 0 is that of the statistic on the full sample.
        const auto stream = static_cast<std::uint32_t>(index + 1);
        const std::vector<Observation> resample =
            drawBootstrapSample(sample, dataset.items.size(), seed, stream);
        replicates[index] =
            computeStatistic(dataset.scoringMethod, resample, tuningTrialCountPerReplicate, seed, stream)
                .value_or(NAN);
    });
    return replicates;
}

} // namespace

std::vector<EvaluationResult> evaluateSystem(const Model& model, const DatasetPtr& dataset,
                                             const CompositionOptions& composition,
                                             std::span<const MeasurePtr> measures, std::uint32_t seed,
                                             const TaskContext& context) {
    ScoredDataset scoredPairs = scorePairs(model, *dataset, composition, measures, context);
    std::vector<EvaluationResult> results;
    for (std::size_t measureIndex = 0; measureIndex < measures.size(); ++measureIndex) {
        EvaluationResult result{.dataset = dataset,
                                .modelConfig = model.getConfig(),
                                .composition = composition,
                                .measure = measures[measureIndex],
                                .provenance = model.getProvenance(),
                                .scores = std::move(scoredPairs.scores[measureIndex]),
                                .unknownPhrases = scoredPairs.unknownPhrases};
        result.sample = buildSample(*dataset, result.scores);
        result.value = computeStatistic(dataset->scoringMethod, result.sample, tuningTrialCount, seed, 0);
        result.replicates = computeReplicates(*dataset, result.sample, seed, context);
        results.push_back(std::move(result));
    }
    return results;
}

std::vector<EvaluationResult>
runEvaluation(const EvaluationPlan& plan, const ModelPtr& loadedModel, const TaskContext& context,
              const std::function<void(const std::vector<EvaluationResult>&)>& onPartialResult) {
    using Purpose = EvaluationResult::Purpose;
    std::vector<EvaluationResult> results;
    const auto evaluateModel = [&](const Model& model, std::span<const CompositionOptions> compositions,
                                   std::vector<MeasurePtr> measures, Purpose purpose) {
        for (const CompositionOptions& composition : compositions) {
            for (const DatasetPtr& dataset : plan.datasets) {
                for (EvaluationResult& result :
                     evaluateSystem(model, dataset, composition, measures, plan.seed, context)) {
                    results.emplace_back(std::move(result)).purpose = purpose;
                }
                if (onPartialResult) {
                    onPartialResult(results);
                }
            }
            // These would give the same results under the remaining compositions.
            std::erase_if(measures, [](const MeasurePtr& measure) { return measure->ignoresComposition; });
        }
    };
    const MeasurePtr baselineMeasure = getMeasure("symb");
    for (const ModelConfig& config : plan.modelConfigs) {
        const ModelPtr model =
            loadedModel && loadedModel->getConfig() == config ? loadedModel : loadModel(config, context);
        evaluateModel(*model, plan.compositions, plan.measures, Purpose::Requested);
        if (plan.includesControls && !std::ranges::contains(plan.measures, baselineMeasure)) {
            evaluateModel(*model, std::array{CompositionOptions()}, {baselineMeasure},
                          Purpose::LookUpBaseline);
        }
        if (plan.includesControls && !config.randomSeed) {
            ModelConfig controlConfig = config;
            controlConfig.randomSeed = static_cast<int>(plan.seed);
            std::vector<MeasurePtr> controlMeasures = plan.measures;
            std::erase(controlMeasures, baselineMeasure);
            evaluateModel(*loadModel(controlConfig, context), plan.compositions, controlMeasures,
                          Purpose::RandomControl);
        }
    }
    return results;
}

EvaluationOptions getSystemOptions(const EvaluationResult& result) {
    return {.measures = {result.measure},
            .ruleList = {{result.composition.rule}},
            .scalings = {result.composition.scaling},
            .powers = {result.composition.power}};
}

std::array<Phrase, 2> parseItem(const Model& model, const EvaluationResult& result, std::size_t itemIndex) {
    const Protocol& protocol = *result.dataset->protocol;
    const Dataset::Item& item = result.dataset->items.at(itemIndex);
    return {protocol.parseCell(model, item.a, *result.measure),
            protocol.parseCell(model, item.b, *result.measure)};
}

} // namespace loewner
