#include "core/analysis/measures.h"
#include "core/analysis/measures/trace_bounds.h"

namespace loewner {

Measure createKeMeasure() {
    return {.name = "k_E",
            .description = "How little must be added to B to put it above A",
            .formula = "1 − ‖E‖ / ‖A‖, where E is the negative part of B − A",
            .range = {0, 1},
            .readsOrderScores = true,
            .computeScore = [](const PhraseComparison& comparison,
                               Direction direction) { return comparison.getOrderScores(direction).kE; },
            .createUpperBounds = createTraceBounds<KeUpperBounds>};
}

} // namespace loewner
