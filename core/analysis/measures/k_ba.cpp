#include "core/analysis/measures.h"
#include "core/analysis/measures/bound_margin.h"
#include "core/analysis/measures/trace_bounds.h"

#include <algorithm>

namespace loewner {
namespace {

class KbaUpperBounds : public KeUpperBounds {
public:
    KbaUpperBounds(const UpperBoundQuery& query, const TaskContext& context) : KeUpperBounds(query, context) {
        const Vector& eigenvalues = queryOperator_->getEigensystem().values;
        if (searchesAbove_ && eigenvalues.size() == queryOperator_->getDimensionCount() &&
            eigenvalues.minCoeff() > upperBoundMargin * eigenvalues[0]) {
            leverages_ = instanceIndex_.computeProductTraces(
                *Operator::fromMatrix(computePower(*queryOperator_, -1)), context);
        }
    }

private:
    /// Σ|λ| = tr(B − A) + 2 tr E, and tr E ≥ ‖E‖ = (1 − k_E) ‖A‖.
    double convertKeBound(LemmaId lemma, double kE) const override {
        const double queryTrace = queryOperator_->getTrace();
        const double differenceTrace =
            (searchesAbove_ ? 1 : -1) * (instanceIndex_.getTrace(lemma) - queryTrace) +
            upperBoundMargin * queryTrace;
        return differenceTrace > 0
                   ? differenceTrace / (differenceTrace + 2 * (1 - kE) * getPremiseNorm(lemma))
                   : computeNegativeBound(lemma, -differenceTrace);
    }

    /// For traceDeficit = tr(A − B) ≥ 0. Then Σ|λ| = traceDeficit + 2 tr P for the positive part P of B − A,
    /// and B ⊑ tA with t = tr(A⁻¹B) gives tr P ≤ (1 − 1/t) tr B.
    double computeNegativeBound(LemmaId lemma, double traceDeficit) const {
        const double positiveFraction =
            leverages_.empty() ? 1
                               : std::max(0.0, 1 - 1 / (leverages_[lemma] * (1 + 100 * upperBoundMargin)));
        const double traceB = (searchesAbove_ ? instanceIndex_.getTrace(lemma) : queryOperator_->getTrace()) *
                              (1 + upperBoundMargin);
        return traceDeficit > 0 ? -traceDeficit / (traceDeficit + 2 * positiveFraction * traceB) : 0;
    }

    /// tr(A⁻¹B) by lemma. Empty unless the query word is A and is well conditioned.
    std::vector<double> leverages_;
};

} // namespace

Measure createKbaMeasure() {
    return {.name = "k_BA",
            .description = "The balance of positive and negative eigenvalues, from −1 to 1",
            .formula = "Σλ / Σ|λ| over the eigenvalues λ of B − A",
            .range = {-1, 1},
            .readsOrderScores = true,
            .computeScore = [](const PhraseComparison& comparison,
                               Direction direction) { return comparison.getOrderScores(direction).kBA; },
            .createUpperBounds = createTraceBounds<KbaUpperBounds>};
}

} // namespace loewner
