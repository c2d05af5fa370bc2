#include "core/analysis/measures.h"
#include "core/analysis/measures/trace_bounds.h"

namespace loewner {
namespace {

std::optional<double> computeKScore(const PhraseComparison& comparison, Direction direction) {
    // k_E is defined unless an operator is zero.
    if (const OrderScores& order = comparison.getOrderScores(direction); order.isCrisp && order.kE) {
        return 1;
    }
    return computeLargestK(comparison.getPremiseOperator(direction),
                           comparison.getConclusionOperator(direction));
}

} // namespace

Measure createKMeasure() {
    return {.name = "k",
            .description = "How far A must shrink to fit under B",
            .formula = "the largest k ≤ 1 with kA ⊑ B",
            .range = {0, 1},
            .computeScore = computeKScore,
            // k ≤ k_E
            .createUpperBounds = createTraceBounds<KeUpperBounds>};
}

} // namespace loewner
