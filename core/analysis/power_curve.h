#pragma once

#include "core/analysis/phrase_comparison.h"

namespace loewner {

/// The order scores of two phrases at each tensor power.
struct PowerCurve {
    /// Of A and of B.
    std::array<std::string, 2> labels;
    /// Indexed by power − 1, then by Direction. Empty for a power that a partial result lacks.
    std::array<std::optional<std::array<OrderScores, 2>>, maxTensorPower> scoresByPower{};

    /// Null if the curve lacks that power.
    const OrderScores* findScores(int power, Direction direction) const;
};

/// A curve with only the power of `comparison`.
PowerCurve computePowerPoint(const PhraseComparison& comparison);

/// The phrases, the rule and the scaling are those of `comparison`, whose own power is computed first. Throws
/// a UsageError if they are available only at power 1. `onPartialResult` is called after each power, by one
/// thread at a time.
PowerCurve computePowerCurve(const PhraseComparison& comparison, const TaskContext& context = {},
                             const std::function<void(const PowerCurve&)>& onPartialResult = {});

} // namespace loewner
