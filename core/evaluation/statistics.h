#pragma once

// Statistics of scores against gold values. Each takes a sample that is sorted by score and needs one pass,
// which makes 1,000 resamples cheap. Tied scores are always treated alike.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace loewner {

struct Observation {
    double score = 0;
    /// A rating, or a label that is positive for a true pair.
    double gold = 0;
    /// Whether the predicted direction is correct, should the pair be classified as true.
    bool hasCorrectDirection = true;
    /// Index into Dataset::items.
    std::uint32_t itemIndex = 0;
    /// The number of smaller gold values. Set by sortObservations.
    std::uint32_t goldRank = 0;
};

/// In the order of sortObservations.
using Sample = std::span<const Observation>;

/// Sorts by ascending score, and sets `goldRank`.
std::vector<Observation> sortObservations(std::vector<Observation> observations);

/// Draws `itemCount` item indices with replacement. The indices depend only on `seed` and `replicate`, so the
/// replicates of two systems are paired.
std::vector<Observation> drawBootstrapSample(Sample sample, std::size_t itemCount, std::uint32_t seed,
                                             std::uint32_t replicate);

using Curve = std::vector<std::array<double, 2>>;

/// (false positive rate, true positive rate) for each distinct score. Empty unless both classes occur.
Curve computeRocCurve(Sample sample);
/// (recall, precision) for each distinct score. Empty unless both classes occur.
Curve computePrecisionRecallCurve(Sample sample);

std::optional<double> computeAreaUnderRoc(Sample sample);
/// Σ (Rₙ − Rₙ₋₁) Pₙ
std::optional<double> computeAveragePrecision(Sample sample);
/// Empty if the scores or the gold values are constant.
std::optional<double> computeSpearman(Sample sample);
/// The accuracy of classifying scores strictly above `threshold` as true.
std::optional<double> computeThresholdAccuracy(Sample sample, double threshold);

/// The mean accuracy of trials that each tune a threshold on a random 2% of the sample and test it on the
/// remainder.
std::optional<double> computeTunedAccuracy(Sample sample, int trialCount, std::uint32_t seed,
                                           std::uint32_t stream = 0);

struct Interval {
    double low = 0;
    double high = 0;
};

/// From the 2.5th to the 97.5th percentile, ignoring NaN.
std::optional<Interval> computePercentileInterval(std::vector<double> values);

/// min(1, testCount · p), where p is from Student's t-test that the mean of `values` is above `nullMean`
/// (Bonferroni's correction). For a paired test, pass the differences.
double computeOneSidedPValue(std::span<const double> values, double nullMean, std::size_t testCount = 1);

} // namespace loewner
