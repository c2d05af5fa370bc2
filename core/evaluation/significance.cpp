#include "core/evaluation/significance.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>

namespace loewner {
namespace {

constexpr std::size_t testedReplicateCount = 100;

std::vector<double> subtractReplicates(const EvaluationResult& result, const EvaluationResult& reference) {
    std::vector<double> differences;
    std::ranges::transform(result.replicates, reference.replicates, std::back_inserter(differences),
                           std::minus());
    return differences;
}

/// Two-sided and uncorrected. The standard deviation of the paired replicates is the standard error.
std::optional<double> computeBootstrapPValue(const EvaluationResult& result,
                                             const EvaluationResult& reference) {
    std::vector<double> differences = subtractReplicates(result, reference);
    std::erase_if(differences, [](double difference) { return std::isnan(difference); });
    if (!result.value || !reference.value || differences.size() < 2) {
        return std::nullopt;
    }
    if (*result.value == *reference.value) {
        return 1;
    }
    const auto count = static_cast<double>(differences.size());
    const double mean = std::accumulate(differences.begin(), differences.end(), 0.0) / count;
    double squareSum = 0;
    for (const double difference : differences) {
        squareSum += (difference - mean) * (difference - mean);
    }
    const double z = std::abs(*result.value - *reference.value) / std::sqrt(squareSum / (count - 1));
    // The standard error of a tiny sample may be 0, but no exact test on n pairs gives less than 2^(1 − n).
    const auto pairCount = static_cast<double>(std::min(result.sample.size(), reference.sample.size()));
    return std::max(std::erfc(z / std::numbers::sqrt2), std::exp2(1 - pairCount));
}

/// Holm's step-down correction of one family of tests, in place.
void applyHolmCorrection(std::vector<double*> pValues) {
    std::ranges::sort(pValues, {}, [](const double* pValue) { return *pValue; });
    double maximum = 0;
    for (std::size_t index = 0; index < pValues.size(); ++index) {
        maximum = std::max(maximum, static_cast<double>(pValues.size() - index) * *pValues[index]);
        *pValues[index] = std::min(1.0, maximum);
    }
}

} // namespace

double computePValueAbove(const EvaluationResult& result, double referenceValue, std::size_t testCount) {
    return computeOneSidedPValue(std::span(result.replicates).first(testedReplicateCount), referenceValue,
                                 testCount);
}

double computePValueAbove(const EvaluationResult& result, const EvaluationResult& reference,
                          std::size_t testCount) {
    const std::vector<double> differences = subtractReplicates(result, reference);
    return computeOneSidedPValue(std::span(differences).first(testedReplicateCount), 0, testCount);
}

std::vector<std::optional<PairedDifference>> compareResults(std::span<const EvaluationResult> results) {
    std::vector<std::optional<PairedDifference>> differences(results.size());
    std::map<DatasetPtr, std::vector<double*>> pValuesByDataset;
    for (const auto& [result, difference] : std::views::zip(results, differences)) {
        const EvaluationResult& reference =
            *std::ranges::find(results, result.dataset, &EvaluationResult::dataset);
        if (&result == &reference) {
            continue;
        }
        difference = {.interval = computePercentileInterval(subtractReplicates(result, reference)),
                      .pValue = computeBootstrapPValue(result, reference)};
        if (difference->pValue) {
            pValuesByDataset[result.dataset].push_back(&*difference->pValue);
        }
    }
    std::ranges::for_each(pValuesByDataset | std::views::values, applyHolmCorrection);
    return differences;
}

} // namespace loewner
