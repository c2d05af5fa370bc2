#include "core/analysis/measures/fit_bounds.h"

#include "core/algebra/order.h"
#include "core/analysis/measures/bound_margin.h"
#include "core/model/operator_builder.h"

#include <cmath>

namespace loewner {

FitUpperBounds::FitUpperBounds(const UpperBoundQuery& query, const TaskContext& context)
    : instanceIndex_(query.model.getInstanceIndex(context)), searchesAbove_(query.searchesAbove),
      rank_(query.model.getOperatorBuilder()->getRank()) {
    const WordOperatorHandle word = query.model.getWordOperator(query.word, context);
    const Operator& whitened = *word->getWhitenedOperator(context);
    queryPurity_ = computePurity(whitened);
    overlaps_ = instanceIndex_.computeOverlaps(whitened, context);
    if (searchesAbove_) {
        lemmaStatistics_ = instanceIndex_.getOperatorStatistics(context);
    }
}

double FitUpperBounds::getLooseBound(LemmaId lemma, bool /*isListed*/) const {
    const std::optional<double> bound = computeFit(getOverlapBound(lemma), getConclusionPurity(lemma), rank_);
    // The overlap with a zero operator is NaN.
    return bound && !std::isnan(*bound) ? *bound : std::numeric_limits<double>::infinity();
}

double FitUpperBounds::getOverlapBound(LemmaId lemma) const {
    return overlaps_[lemma] * (1 + upperBoundMargin);
}

double FitUpperBounds::getConclusionPurity(LemmaId lemma) const {
    return searchesAbove_ ? lemmaStatistics_[lemma].purity : queryPurity_;
}

} // namespace loewner
