#include "core/analysis/measures.h"

#include "core/analysis/role_matching.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/thread_pool.h"

#include <cmath>
#include <format>
#include <stdexcept>

namespace loewner {
namespace {

std::vector<MeasurePtr> selectAvailableMeasures(std::span<const MeasurePtr> measures, int power) {
    return measures | std::views::filter([&](const MeasurePtr& measure) {
               return isAvailableAtPower(*measure, power);
           }) |
           std::ranges::to<std::vector>();
}

void requireMeasureAtPower(const Measure& measure, int power) {
    if (!isAvailableAtPower(measure, power)) {
        std::vector<std::string> names;
        for (const MeasurePtr& candidate : getMeasures()) {
            if (candidate->readsOrderScores) {
                names.push_back(candidate->name);
            }
        }
        throw UsageError("The measure {} is available only at power 1. At power {}, use {}.", measure.name,
                         power, formatList(names, "or"));
    }
}

} // namespace

// Each is defined in its own file in measures/.
Measure createEntailMeasure();
Measure createSymbMeasure();
Measure createFitMeasure();
Measure createCrispMeasure();
Measure createKeMeasure();
Measure createKbaMeasure();
Measure createKMeasure();
Measure createRepresentativenessMeasure();
Measure createSimilarityMeasure();

const Registry<Measure>& Measure::getRegistry() {
    static const Registry<Measure> registry(
        "measure", {createEntailMeasure(), createSymbMeasure(), createFitMeasure(), createCrispMeasure(),
                    createKeMeasure(), createKbaMeasure(), createKMeasure(),
                    createRepresentativenessMeasure(), createSimilarityMeasure()});
    return registry;
}

std::string Measure::formatHelp() const {
    return std::format("{}\n{}", description, formula);
}

const std::vector<MeasurePtr>& getMeasures() {
    return Measure::getRegistry().getEntries();
}

MeasurePtr getMeasure(std::string_view name) {
    return Measure::getRegistry().get(name);
}

bool isAvailableAtPower(const Measure& measure, int power) {
    return power == 1 || measure.readsOrderScores || measure.isLookup;
}

void requireAvailableAtPower(std::span<const MeasurePtr> measures, int power) {
    for (const MeasurePtr& measure : measures) {
        requireMeasureAtPower(*measure, power);
    }
}

std::vector<MeasurePtr> getMeasuresAtPower(int power) {
    return selectAvailableMeasures(getMeasures(), power);
}

std::optional<double> computeScore(const Measure& measure, const PhraseComparison& comparison,
                                   Direction direction) {
    requireMeasureAtPower(measure, comparison.getComposition().power);
    if (!comparison.isFactored() || measure.ignoresComposition || measure.readsOrderScores) {
        return measure.computeScore(comparison, direction);
    }
    const RoleMatching& matching = comparison.getRoleMatching(direction);
    if (!matching.unmatchedLabels.empty() ||
        (measure.isSymmetric &&
         !comparison.getRoleMatching(reverseDirection(direction)).unmatchedLabels.empty())) {
        return measure.range.minimum;
    }
    std::optional<double> product = 1;
    for (const RolePair& pair : matching.pairs) {
        product = multiplyRoleScores(product, measure.computeScore(*pair.words, pair.direction));
    }
    return product;
}

bool isScoreApproximate(const Measure& measure, const PhraseComparison& comparison, Direction direction) {
    return measure.readsOrderScores && measure.scoreType == ScoreType::Real &&
           comparison.getOrderScores(direction).isApproximate;
}

double roundScore(double score) {
    return std::nearbyint(score * 1e10) / 1e10;
}

std::optional<double> computeRoundedScore(const Measure& measure, const PhraseComparison& comparison,
                                          Direction direction) {
    return computeScore(measure, comparison, direction).transform(roundScore);
}

std::array<Scores, 2> computeAllScores(const PhraseComparison& comparison, const TaskContext& context,
                                       std::span<const MeasurePtr> measures) {
    comparison.precomputeDecompositions(context);
    const std::vector<MeasurePtr> available =
        selectAvailableMeasures(measures, comparison.getComposition().power);
    std::array scores{Scores(available.size()), Scores(available.size())};
    // Consecutive tasks are the two directions of one measure, so those of a slow measure run in parallel.
    parallelFor(2 * available.size(), [&](std::size_t taskIndex) {
        const Direction direction = bothDirections[taskIndex % 2];
        const MeasurePtr& measure = available[taskIndex / 2];
        scores[direction][taskIndex / 2] = {measure, computeScore(*measure, comparison, direction),
                                            isScoreApproximate(*measure, comparison, direction)};
    });
    return scores;
}

std::optional<double> getScore(const Scores& scores, const Measure& measure) {
    for (const MeasureScore& score : scores) {
        if (score.measure->name == measure.name) {
            return score.value;
        }
    }
    throw std::out_of_range(std::format("The scores have no entry for the measure “{}”.", measure.name));
}

} // namespace loewner
