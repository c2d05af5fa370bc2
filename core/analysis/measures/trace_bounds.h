#pragma once

// Upper bounds derived from tr(AB), which one matrix product gives for every lemma.

#include "core/algebra/operator.h"
#include "core/analysis/score_upper_bounds.h"
#include "core/model/instance_index.h"

namespace loewner {

class ProductTraceBounds : public ScoreUpperBounds {
protected:
    ProductTraceBounds(const UpperBoundQuery& query, const TaskContext& context);

    /// An upper bound on tr(AB).
    double getProductTraceBound(LemmaId lemma) const;
    double getLemmaNorm(LemmaId lemma) const { return lemmaStatistics_[lemma].norm; }
    /// ‖A‖
    double getPremiseNorm(LemmaId lemma) const;
    /// A − B ⊑ E gives tr(X (A − B)) ≤ ‖X‖ ‖E‖ for every positive X. With X = A, k_E ‖A‖² ≤ tr(AB).
    double getKeBound(LemmaId lemma) const;

    const InstanceIndex& instanceIndex_;
    bool searchesAbove_;
    OperatorPtr queryOperator_;

private:
    std::vector<double> productTraces_;
    std::span<const InstanceIndex::OperatorStatistics> lemmaStatistics_;
};

/// Upper bounds on k_E, and on any measure that `convertKeBound` bounds in terms of k_E.
class KeUpperBounds : public ProductTraceBounds {
public:
    KeUpperBounds(const UpperBoundQuery& query, const TaskContext& context);

    double getLooseBound(LemmaId lemma, bool isListed) const override;
    double computeTightBound(LemmaId lemma) const override;

private:
    virtual double convertKeBound(LemmaId /*lemma*/, double kE) const { return kE; }

    const OperatorBuilder& operatorBuilder_;
    /// t (B + tI)⁻¹, with t the mean trace of B's instances. Empty when searching above.
    Matrix resolvent_;
};

/// For Measure::createUpperBounds. The instance index describes unscaled operators only.
template <std::derived_from<ProductTraceBounds> Bounds>
std::unique_ptr<ScoreUpperBounds> createTraceBounds(const UpperBoundQuery& query,
                                                    const TaskContext& context) {
    return query.isUnscaled ? std::make_unique<Bounds>(query, context) : nullptr;
}

} // namespace loewner
