#include "core/evaluation/statistics.h"

#include "core/base/cancellation.h"
#include "core/base/random.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace loewner {
namespace {

constexpr double tuningFraction = 0.02;

/// Calls visit(begin, end) with the index range of each run of equal scores, in ascending order.
template <typename Visit>
void forEachTieGroup(Sample sample, const Visit& visit) {
    for (std::size_t begin = 0, end = 1; begin < sample.size(); ++end) {
        if (end == sample.size() || sample[end].score != sample[begin].score) {
            visit(begin, end);
            begin = end;
        }
    }
}

/// (false pair count, true pair count) at or above each distinct score, from (0, 0) to the totals. Empty
/// unless both classes occur.
Curve computeCumulativeCounts(Sample sample) {
    Curve counts;
    std::array<double, 2> totals{};
    forEachTieGroup(sample, [&](std::size_t begin, std::size_t end) {
        counts.push_back(totals);
        for (const Observation& observation : sample.subspan(begin, end - begin)) {
            totals[observation.gold > 0 ? 1 : 0] += 1;
        }
    });
    counts.push_back(totals);
    for (auto& [falseCount, trueCount] : counts) {
        falseCount = totals[0] - falseCount;
        trueCount = totals[1] - trueCount;
    }
    std::ranges::reverse(counts);
    return totals[0] > 0 && totals[1] > 0 ? counts : Curve();
}

bool isPredictionCorrect(const Observation& observation, bool isPredictedTrue) {
    return isPredictedTrue ? observation.gold > 0 && observation.hasCorrectDirection : observation.gold <= 0;
}

/// What a tuning trial reads of an observation. It is small, because trials skip through the sample.
struct TuningItem {
    /// The index of the first observation with the same score.
    std::uint32_t splitIndex;
    bool isTrue;
    bool isCorrectIfPredictedTrue;
};

struct TuningTrial {
    std::size_t itemCount = 0;
    /// The observations from this index are predicted true.
    std::uint32_t splitIndex = 0;
    int correctCount = 0;
};

/// Includes each item with probability tuningFraction, by geometrically distributed gaps. The threshold is
/// the lowest included score that, as an inclusive threshold, maximizes the number of correct labels.
TuningTrial runTuningTrial(std::span<const TuningItem> items, Random& random) {
    const auto drawGap = [&random, logFraction = std::log1p(-tuningFraction)] {
        return static_cast<std::size_t>(std::log(random.drawUniform()) / logFraction);
    };
    TuningTrial trial;
    // Of the labels and of the predictions so far, relative to predicting true for every pair.
    int labelGain = 0;
    int predictionGain = 0;
    int maxLabelGain = -1;
    int bestPredictionGain = 0;
    std::optional<std::uint32_t> previousSplitIndex;
    for (std::size_t index = drawGap(); index < items.size(); index += 1 + drawGap()) {
        const TuningItem& item = items[index];
        if (labelGain > maxLabelGain && item.splitIndex != previousSplitIndex) {
            maxLabelGain = labelGain;
            bestPredictionGain = predictionGain;
            trial.splitIndex = item.splitIndex;
        }
        previousSplitIndex = item.splitIndex;
        labelGain += 1 - 2 * int{item.isTrue};
        predictionGain += int{!item.isTrue} - int{item.isCorrectIfPredictedTrue};
        trial.correctCount += int{item.isCorrectIfPredictedTrue};
        ++trial.itemCount;
    }
    trial.correctCount += bestPredictionGain;
    return trial;
}

} // namespace

std::vector<Observation> sortObservations(std::vector<Observation> observations) {
    std::ranges::stable_sort(observations, {}, &Observation::gold);
    for (std::uint32_t index = 0; index < observations.size(); ++index) {
        const bool isTied = index > 0 && observations[index].gold == observations[index - 1].gold;
        observations[index].goldRank = isTied ? observations[index - 1].goldRank : index;
    }
    std::ranges::stable_sort(observations, {}, &Observation::score);
    return observations;
}

std::vector<Observation> drawBootstrapSample(Sample sample, std::size_t itemCount, std::uint32_t seed,
                                             std::uint32_t replicate) {
    Random random(seed, replicate);
    std::vector<std::uint32_t> drawCounts(itemCount);
    for (std::size_t draw = 0; draw < itemCount; ++draw) {
        ++drawCounts[random.drawIndex(itemCount)];
    }
    // Writing the first copies unconditionally avoids a mispredicted branch for most observations.
    constexpr std::uint32_t unconditionalCopyCount = 3;
    std::vector<Observation> resample(itemCount + unconditionalCopyCount);
    auto end = resample.begin();
    for (const Observation& observation : sample) {
        const std::uint32_t drawCount = drawCounts[observation.itemIndex];
        std::fill_n(end, unconditionalCopyCount, observation);
        if (drawCount > unconditionalCopyCount) {
            std::fill_n(end, drawCount, observation);
        }
        end += drawCount;
    }
    resample.erase(end, resample.end());
    return resample;
}

Curve computeRocCurve(Sample sample) {
    Curve curve = computeCumulativeCounts(sample);
    for (auto& point : curve) {
        point = {point[0] / curve.back()[0], point[1] / curve.back()[1]};
    }
    return curve;
}

Curve computePrecisionRecallCurve(Sample sample) {
    const Curve counts = computeCumulativeCounts(sample);
    Curve curve;
    for (std::size_t index = 1; index < counts.size(); ++index) {
        const auto [falseCount, trueCount] = counts[index];
        curve.push_back({trueCount / counts.back()[1], trueCount / (trueCount + falseCount)});
    }
    return curve;
}

std::optional<double> computeAreaUnderRoc(Sample sample) {
    const Curve curve = computeRocCurve(sample);
    double area = 0;
    for (std::size_t index = 1; index < curve.size(); ++index) {
        area += (curve[index][0] - curve[index - 1][0]) * (curve[index][1] + curve[index - 1][1]) / 2;
    }
    return curve.empty() ? std::nullopt : std::optional(area);
}

std::optional<double> computeAveragePrecision(Sample sample) {
    std::optional<double> sum;
    double previousRecall = 0;
    for (const auto [recall, precision] : computePrecisionRecallCurve(sample)) {
        sum = sum.value_or(0) + (recall - std::exchange(previousRecall, recall)) * precision;
    }
    return sum;
}

std::optional<double> computeSpearman(Sample sample) {
    if (sample.empty()) {
        return std::nullopt;
    }
    // Ranks are centered on 0, and tied values have the mean of their ranks.
    const double meanRank = static_cast<double>(sample.size()) / 2;
    // Indexed by goldRank. Each element is first a count, and then a centered rank.
    std::vector<double> centeredGoldRanks(std::ranges::max(sample, {}, &Observation::goldRank).goldRank + 1);
    for (const Observation& observation : sample) {
        centeredGoldRanks[observation.goldRank] += 1;
    }
    for (double cumulativeCount = 0; double& element : centeredGoldRanks) {
        cumulativeCount += element;
        element = cumulativeCount - element / 2 - meanRank;
    }
    double productSum = 0;
    double scoreSquareSum = 0;
    double goldSquareSum = 0;
    forEachTieGroup(sample, [&](std::size_t begin, std::size_t end) {
        const double scoreRank = static_cast<double>(begin + end) / 2 - meanRank;
        for (const Observation& observation : sample.subspan(begin, end - begin)) {
            const double goldRank = centeredGoldRanks[observation.goldRank];
            productSum += scoreRank * goldRank;
            scoreSquareSum += scoreRank * scoreRank;
            goldSquareSum += goldRank * goldRank;
        }
    });
    if (scoreSquareSum > 0 && goldSquareSum > 0) {
        return productSum / std::sqrt(scoreSquareSum * goldSquareSum);
    }
    return std::nullopt;
}

std::optional<double> computeThresholdAccuracy(Sample sample, double threshold) {
    if (sample.empty()) {
        return std::nullopt;
    }
    const auto correctCount = std::ranges::count_if(sample, [&](const Observation& observation) {
        return isPredictionCorrect(observation, observation.score > threshold);
    });
    return static_cast<double>(correctCount) / static_cast<double>(sample.size());
}

std::optional<double> computeTunedAccuracy(Sample sample, int trialCount, std::uint32_t seed,
                                           std::uint32_t stream) {
    if (sample.size() < 2) {
        return std::nullopt;
    }
    std::vector<TuningItem> items(sample.size());
    // Element i is the change in the number of correct predictions if the first i are predicted false.
    std::vector<int> gainBySplit(sample.size() + 1);
    int allTrueCorrectCount = 0;
    for (std::uint32_t index = 0; index < sample.size(); ++index) {
        const bool isTied = index > 0 && sample[index].score == sample[index - 1].score;
        const TuningItem& item =
            items[index] = {isTied ? items[index - 1].splitIndex : index, sample[index].gold > 0,
                            isPredictionCorrect(sample[index], true)};
        allTrueCorrectCount += int{item.isCorrectIfPredictedTrue};
        gainBySplit[index + 1] = gainBySplit[index] + int{!item.isTrue} - int{item.isCorrectIfPredictedTrue};
    }
    Random random(~seed, stream);
    double accuracySum = 0;
    for (int trialIndex = 0; trialIndex < trialCount; ++trialIndex) {
        throwIfCancelled();
        TuningTrial trial;
        while (trial.itemCount == 0 || trial.itemCount == sample.size()) {
            trial = runTuningTrial(items, random);
        }
        accuracySum +=
            static_cast<double>(allTrueCorrectCount + gainBySplit[trial.splitIndex] - trial.correctCount) /
            static_cast<double>(sample.size() - trial.itemCount);
    }
    return accuracySum / trialCount;
}

std::optional<Interval> computePercentileInterval(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(values);
    const std::size_t tailCount = values.size() / 40;
    return Interval{values[tailCount], values[values.size() - 1 - tailCount]};
}

double computeOneSidedPValue(std::span<const double> values, double nullMean, std::size_t testCount) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squareSum = 0;
    for (const double value : values) {
        squareSum += (value - mean) * (value - mean);
    }
    if (count < 2 || std::isnan(squareSum) || squareSum == 0) {
        return count >= 2 && mean > nullMean ? 0 : 1;
    }
    const double t = (mean - nullMean) / std::sqrt(squareSum / (count - 1) / count);
    return std::min(1.0,
                    static_cast<double>(testCount) * cdf(complement(boost::math::students_t(count - 1), t)));
}

} // namespace loewner
