#include "core/analysis/measures/trace_bounds.h"

#include "core/analysis/measures/bound_margin.h"
#include "core/model/operator_builder.h"

#include <algorithm>
#include <cmath>

namespace loewner {

ProductTraceBounds::ProductTraceBounds(const UpperBoundQuery& query, const TaskContext& context)
    : instanceIndex_(query.model.getInstanceIndex(context)), searchesAbove_(query.searchesAbove) {
    const WordOperatorHandle word = query.model.getWordOperator(query.word, context);
    queryOperator_ = word->getOperator(context);
    productTraces_ = instanceIndex_.computeProductTraces(*queryOperator_, context);
    lemmaStatistics_ = instanceIndex_.getOperatorStatistics(context);
}

double ProductTraceBounds::getProductTraceBound(LemmaId lemma) const {
    return productTraces_[lemma] * (1 + upperBoundMargin);
}

double ProductTraceBounds::getPremiseNorm(LemmaId lemma) const {
    return searchesAbove_ ? queryOperator_->getNorm() : getLemmaNorm(lemma);
}

double ProductTraceBounds::getKeBound(LemmaId lemma) const {
    return std::min(1.0, getProductTraceBound(lemma) / std::pow(getPremiseNorm(lemma), 2));
}

KeUpperBounds::KeUpperBounds(const UpperBoundQuery& query, const TaskContext& context)
    : ProductTraceBounds(query, context), operatorBuilder_(*query.model.getOperatorBuilder()) {
    if (searchesAbove_) {
        return;
    }
    const Operator& b = *queryOperator_;
    const auto& [values, vectors] = b.getEigensystem();
    const double t =
        b.getTrace() / static_cast<double>(query.model.getWordOperator(query.word).getInstanceCount());
    const Vector dampingFactors = (values.array() / (values.array() + t)).sqrt();
    resolvent_ = Matrix::Identity(b.getDimensionCount(), b.getDimensionCount()) -
                 computeOuterProduct(vectors * dampingFactors.asDiagonal());
}

double KeUpperBounds::getLooseBound(LemmaId lemma, bool /*isListed*/) const {
    return convertKeBound(lemma, getKeBound(lemma));
}

/// The inequality of getKeBound with a better X. E's eigenvectors lie in (B + μI)⁻¹ times the span of A, so
/// X = RAR with the resolvent R is close to optimal.
double KeUpperBounds::computeTightBound(LemmaId lemma) const {
    constexpr double noBound = std::numeric_limits<double>::infinity();
    if (resolvent_.size() == 0 ||
        instanceIndex_.getInstanceCount(lemma) >= operatorBuilder_.getEmbeddings().getDimensionCount()) {
        return noBound;
    }
    const OperatorPtr a = operatorBuilder_.buildOperator(instanceIndex_.collectInstances(lemma));
    const OperatorPtr x = applyCongruence(resolvent_, *a);
    const double excess = computeProductTrace(*x, *a) - computeProductTrace(*x, *queryOperator_);
    if (excess > 0) {
        return convertKeBound(lemma,
                              std::min(1.0, 1 - excess / (x->getNorm() * a->getNorm()) + upperBoundMargin));
    }
    return noBound;
}

} // namespace loewner
