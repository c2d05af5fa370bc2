#include "core/analysis/measures.h"
#include "core/analysis/measures/trace_bounds.h"

#include <cmath>

namespace loewner {
namespace {

/// A ⊑ B requires k_E = 1.
class CrispUpperBounds : public ProductTraceBounds {
public:
    CrispUpperBounds(const UpperBoundQuery& query, const TaskContext& context)
        : ProductTraceBounds(query, context) {}

    double getLooseBound(LemmaId lemma, bool /*isListed*/) const override {
        return std::floor(getKeBound(lemma));
    }
};

} // namespace

Measure createCrispMeasure() {
    return {.name = "crisp",
            .description = "The Löwner order A ⊑ B",
            .formula = "B − A has no negative eigenvalue",
            .scoreType = ScoreType::Boolean,
            .range = {0, 1},
            .readsOrderScores = true,
            .computeScore =
                [](const PhraseComparison& comparison, Direction direction) {
                    return comparison.getOrderScores(direction).isCrisp ? 1.0 : 0.0;
                },
            .createUpperBounds = createTraceBounds<CrispUpperBounds>};
}

} // namespace loewner
