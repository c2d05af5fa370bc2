#pragma once

#include "core/analysis/score_upper_bounds.h"
#include "core/model/instance_index.h"

namespace loewner {

/// Upper bounds on fit, from the overlap of the whitened query word with every lemma.
class FitUpperBounds : public ScoreUpperBounds {
public:
    /// The model must support fit.
    FitUpperBounds(const UpperBoundQuery& query, const TaskContext& context);

    /// Infinite where fit is undefined.
    double getLooseBound(LemmaId lemma, bool isListed) const override;

protected:
    /// An upper bound on tr(ÃB̃) / (tr à tr B̃).
    double getOverlapBound(LemmaId lemma) const;
    /// tr(B̃B̃) / (tr B̃)²
    double getConclusionPurity(LemmaId lemma) const;

    const InstanceIndex& instanceIndex_;
    bool searchesAbove_;
    /// The rank of the whitened space.
    std::size_t rank_;

private:
    double queryPurity_ = 0;
    std::vector<double> overlaps_;
    /// Empty unless searching above.
    std::span<const InstanceIndex::OperatorStatistics> lemmaStatistics_;
};

} // namespace loewner
