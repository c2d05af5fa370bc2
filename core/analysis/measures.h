#pragma once

#include "core/analysis/phrase_comparison.h"
#include "core/analysis/score_upper_bounds.h"
#include "core/base/registry.h"

#include <limits>

namespace loewner {

/// A Boolean score is 0 or 1, and is reported as no or yes.
enum class ScoreType { Real, Boolean };

/// Inclusive, up to rounding error. Unbounded by default.
struct ScoreRange {
    double minimum = -std::numeric_limits<double>::infinity();
    double maximum = std::numeric_limits<double>::infinity();
};

/// A function of two phrases. Each built-in measure is one file in measures/ and one entry in measures.cpp.
struct Measure {
    std::string name;
    std::string description;
    std::string formula;
    ScoreType scoreType = ScoreType::Real;
    ScoreRange range;
    /// Whether both directions give the same score.
    bool isSymmetric = false;
    /// Whether the score is the same under every rule and scaling.
    bool ignoresComposition = false;
    /// Whether it reads the lexicon's links between the two words, and not only their operators.
    bool isLookup = false;
    /// Whether it reads only PhraseComparison::getOrderScores, which exist at every tensor power.
    bool readsOrderScores = false;
    /// Returns nullopt where the measure is undefined. Called from several threads at once.
    std::function<std::optional<double>(const PhraseComparison& comparison, Direction direction)>
        computeScore;
    /// Optional, and may return null: ranking then prunes by `range.maximum` alone. Throws an Error if the
    /// measure is undefined for the whole model.
    std::function<std::unique_ptr<ScoreUpperBounds>(const UpperBoundQuery& query, const TaskContext& context)>
        createUpperBounds;

    /// `entail` is the first entry.
    static const Registry<Measure>& getRegistry();
    std::string formatHelp() const;
};

using MeasurePtr = std::shared_ptr<const Measure>;

const std::vector<MeasurePtr>& getMeasures();
/// Throws a UsageError if `name` is not registered.
MeasurePtr getMeasure(std::string_view name);

/// Above power 1, only the order scores and the look-ups, which do not depend on the power, are available.
bool isAvailableAtPower(const Measure& measure, int power);
/// Throws a UsageError that names the first measure that is not available.
void requireAvailableAtPower(std::span<const MeasurePtr> measures, int power);
/// The registered measures that are available.
std::vector<MeasurePtr> getMeasuresAtPower(int power);

/// Measure::computeScore, or for factored phrases the product of the roles' scores. Throws a UsageError if
/// the measure is not available at the comparison's power.
std::optional<double> computeScore(const Measure& measure, const PhraseComparison& comparison,
                                   Direction direction = Forward);
/// Whether computeScore returns an estimate.
bool isScoreApproximate(const Measure& measure, const PhraseComparison& comparison, Direction direction);

/// Rounds to 10 decimal places, so that rounding error breaks no tie.
double roundScore(double score);
std::optional<double> computeRoundedScore(const Measure& measure, const PhraseComparison& comparison,
                                          Direction direction = Forward);

struct MeasureScore {
    MeasurePtr measure;
    std::optional<double> value;
    bool isApproximate = false;
};

using Scores = std::vector<MeasureScore>;

/// Indexed by Direction. Each list has the order of `measures`, without those that are not available at the
/// comparison's power.
std::array<Scores, 2> computeAllScores(const PhraseComparison& comparison, const TaskContext& context = {},
                                       std::span<const MeasurePtr> measures = getMeasures());

/// Throws std::out_of_range if `scores` has no entry for `measure`.
std::optional<double> getScore(const Scores& scores, const Measure& measure);

} // namespace loewner
