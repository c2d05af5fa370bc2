#include "core/analysis/measures.h"
#include "core/analysis/measures/trace_bounds.h"

#include <algorithm>

namespace loewner {
namespace {

class SimilarityUpperBounds : public ProductTraceBounds {
public:
    SimilarityUpperBounds(const UpperBoundQuery& query, const TaskContext& context)
        : ProductTraceBounds(query, context) {}

    double getLooseBound(LemmaId lemma, bool /*isListed*/) const override {
        return std::min(1.0, getProductTraceBound(lemma) / (queryOperator_->getNorm() * getLemmaNorm(lemma)));
    }
};

} // namespace

Measure createSimilarityMeasure() {
    return {.name = "similarity",
            .description = "The cosine of the two operators",
            .formula = "tr(AB) / (‖A‖ ‖B‖)",
            .range = {0, 1},
            .isSymmetric = true,
            .computeScore =
                [](const PhraseComparison& comparison, Direction) {
                    return computeSimilarity(comparison.getPremiseOperator(),
                                             comparison.getConclusionOperator());
                },
            .createUpperBounds = createTraceBounds<SimilarityUpperBounds>};
}

} // namespace loewner
