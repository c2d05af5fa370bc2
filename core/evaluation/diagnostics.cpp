#include "core/evaluation/diagnostics.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace loewner {
namespace {

/// The fraction of `sortedValues` below `value`, with each tie counted as one half.
double computeFractionBelow(std::span<const double> sortedValues, double value) {
    if (sortedValues.empty()) {
        return 0;
    }
    const auto ties = std::ranges::equal_range(sortedValues, value);
    return (static_cast<double>(ties.begin() - sortedValues.begin()) + static_cast<double>(ties.size()) / 2) /
           static_cast<double>(sortedValues.size());
}

std::string getHistogramGroup(const Dataset& dataset, const Dataset::Item& item, bool groupsByRelation) {
    if (groupsByRelation && !item.relation.empty()) {
        return item.relation;
    }
    return std::string(dataset.isRated() ? "all pairs" : getLabelName(item.gold));
}

/// Limits the number of distinct names by renaming the smallest groups to "others".
void mergeSmallGroups(std::vector<std::string>& groupNames) {
    constexpr std::size_t maxGroupCount = 8;
    std::map<std::string, std::size_t> sizeByName;
    for (const std::string& name : groupNames) {
        ++sizeByName[name];
    }
    if (sizeByName.size() <= maxGroupCount) {
        return;
    }
    std::vector<std::pair<std::size_t, std::string>> largestGroups;
    largestGroups.reserve(sizeByName.size());
    for (const auto& [name, size] : sizeByName) {
        largestGroups.emplace_back(size, name);
    }
    std::ranges::sort(largestGroups, std::greater());
    largestGroups.resize(maxGroupCount - 1);
    for (std::string& name : groupNames) {
        if (!std::ranges::contains(largestGroups | std::views::values, name)) {
            name = "others";
        }
    }
}

} // namespace

std::vector<PairError> computePairErrors(const EvaluationResult& result) {
    // The score lists are sorted because the sample is.
    std::vector<double> allScores;
    std::vector<double> trueScores;
    std::vector<double> falseScores;
    std::vector<double> goldValues;
    for (const Observation& observation : result.sample) {
        allScores.push_back(observation.score);
        (observation.gold > 0 ? trueScores : falseScores).push_back(observation.score);
        goldValues.push_back(observation.gold);
    }
    std::ranges::sort(goldValues);

    const auto computeError = [&](const Observation& observation) -> double {
        const double score = observation.score;
        if (result.dataset->isRated()) {
            return std::abs(computeFractionBelow(allScores, score) -
                            computeFractionBelow(goldValues, observation.gold));
        }
        if (result.dataset->scoringMethod == ScoringMethod::DirectionOfTruePairs) {
            return score > 0 ? 0 : 0.5 + std::min(0.5, -score / 2);
        }
        if (observation.gold <= 0) {
            return computeFractionBelow(trueScores, score);
        }
        return observation.hasCorrectDirection ? 1 - computeFractionBelow(falseScores, score) : 1;
    };
    std::vector<PairError> errors;
    errors.reserve(result.sample.size());
    for (const Observation& observation : result.sample) {
        errors.push_back({.itemIndex = observation.itemIndex,
                          .score = *result.scores[observation.itemIndex].forward,
                          .error = computeError(observation)});
    }
    std::ranges::sort(errors, {},
                      [](const PairError& pair) { return std::pair(-pair.error, pair.itemIndex); });
    return errors;
}

Histogram computeHistogram(const EvaluationResult& result, bool groupsByRelation) {
    constexpr std::size_t binCount = 20;
    if (result.sample.empty()) {
        return {};
    }
    const Dataset& dataset = *result.dataset;
    std::vector<double> scores;
    std::vector<std::string> groupNames;
    for (const Observation& observation : result.sample) {
        scores.push_back(*result.scores[observation.itemIndex].forward);
        groupNames.push_back(
            getHistogramGroup(dataset, dataset.items[observation.itemIndex], groupsByRelation));
    }
    mergeSmallGroups(groupNames);

    const auto [minScore, maxScore] = std::ranges::minmax(scores);
    Histogram histogram{.low = minScore,
                        .binWidth = (maxScore > minScore ? maxScore - minScore : 1) / binCount};
    for (const auto& [score, groupName] : std::views::zip(scores, groupNames)) {
        const auto bin = static_cast<std::size_t>((score - histogram.low) / histogram.binWidth);
        std::vector<double>& counts = histogram.counts[groupName];
        counts.resize(binCount);
        counts[std::min(bin, binCount - 1)] += 1;
    }
    return histogram;
}

std::string_view getLabelName(double gold) {
    return gold > 0 ? "true" : gold < 0 ? "reversed" : "false";
}

} // namespace loewner
