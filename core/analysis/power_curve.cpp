#include "core/analysis/power_curve.h"

#include "core/base/thread_pool.h"

#include <algorithm>
#include <ranges>

namespace loewner {

const OrderScores* PowerCurve::findScores(int power, Direction direction) const {
    const auto& scores = scoresByPower.at(power - 1);
    return scores ? &(*scores)[direction] : nullptr;
}

PowerCurve computePowerPoint(const PhraseComparison& comparison) {
    PowerCurve curve{{comparison.getPremise().formatLabel(), comparison.getConclusion().formatLabel()}};
    curve.scoresByPower.at(comparison.getComposition().power - 1) = {comparison.getOrderScores(Forward),
                                                                     comparison.getOrderScores(Backward)};
    return curve;
}

PowerCurve computePowerCurve(const PhraseComparison& comparison, const TaskContext& context,
                             const std::function<void(const PowerCurve&)>& onPartialResult) {
    // Constructing a comparison validates its power, so a refusal precedes all results.
    std::vector<std::unique_ptr<const PhraseComparison>> comparisons;
    for (CompositionOptions options = comparison.getComposition();
         const int power : std::views::iota(1, maxTensorPower + 1)) {
        options.power = power;
        comparisons.push_back(std::make_unique<const PhraseComparison>(
            comparison.getModel(), comparison.getPremise(), comparison.getConclusion(), options, context));
    }
    std::ranges::stable_sort(comparisons, {}, [&](const auto& other) {
        return std::abs(other->getComposition().power - comparison.getComposition().power);
    });

    PowerCurve curve;
    std::mutex curveMutex;
    const CancellationScope cancellationScope(context.stopToken);
    parallelFor(comparisons.size(), [&](std::size_t index) {
        const PhraseComparison& atPower = index == 0 ? comparison : *comparisons[index];
        const PowerCurve point = computePowerPoint(atPower);
        const int powerIndex = atPower.getComposition().power - 1;
        const std::scoped_lock lock(curveMutex);
        curve.labels = point.labels;
        curve.scoresByPower.at(powerIndex) = point.scoresByPower.at(powerIndex);
        if (onPartialResult) {
            onPartialResult(curve);
        }
    });
    return curve;
}

} // namespace loewner
