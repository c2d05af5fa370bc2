#include "core/algebra/operator.h"
#include "core/algebra/tolerance.h"
#include "core/analysis/measures.h"
#include "core/analysis/measures/bound_margin.h"
#include "core/model/instance_index.h"

#include <algorithm>
#include <cmath>

namespace loewner {
namespace {

/// The largest entropy of `count` probabilities with Σp² = `purity`: all but the largest are equal.
double computeMaxEntropy(double purity, double count) {
    const double largest = 1 / count + std::sqrt((1 - 1 / count) * std::max(0.0, purity - 1 / count));
    return largest >= 1
               ? 0
               : -largest * std::log(largest) - (1 - largest) * std::log((1 - largest) / (count - 1));
}

/// From lower bounds on S(ρ_A ‖ ρ_B) = −tr ρ_A ln ρ_B − S(ρ_A).
class RepresentativenessUpperBounds : public ScoreUpperBounds {
public:
    RepresentativenessUpperBounds(const UpperBoundQuery& query, const TaskContext& context)
        : instanceIndex_(query.model.getInstanceIndex(context)),
          divergenceBounds_(query.model.getLexicon().getLemmaCount()) {
        const WordOperatorHandle word = query.model.getWordOperator(query.word, context);
        const auto& [values, vectors] = word->getOperator(context)->getEigensystem();
        const Eigensystem density{values / values.sum(), vectors};
        if (query.searchesAbove) {
            boundConclusions(density, context);
        } else {
            boundPremises(density, context);
        }
    }

    double getLooseBound(LemmaId lemma, bool /*isListed*/) const override {
        // The divergence of a zero operator is NaN, which gives the bound 1.
        return 1 / (1 + std::max(0.0, divergenceBounds_[lemma] * (1 - upperBoundMargin) - upperBoundMargin));
    }

private:
    static constexpr double infinity = std::numeric_limits<double>::infinity();

    /// tr(ρ U Uᵀ) for the operator ρ of each lemma, with trace 1.
    std::vector<double> computeExpectations(Matrix u, const TaskContext& context) const {
        std::vector<double> expectations =
            instanceIndex_.computeProductTraces(*Operator::fromFactor(std::move(u)), context);
        for (LemmaId lemma = 0; lemma < expectations.size(); ++lemma) {
            expectations[lemma] /= instanceIndex_.getTrace(lemma);
        }
        return expectations;
    }

    /// The first term is linear in A, and A's purity and rank bound the second.
    void boundPremises(const Eigensystem& b, const TaskContext& context) {
        const Vector rootSurprisals = (-b.values.array().log()).max(0).sqrt();
        const std::vector<double> crossEntropies =
            computeExpectations(b.vectors * rootSurprisals.asDiagonal(), context);
        const std::vector<double> supportWeights = b.vectors.cols() < b.vectors.rows()
                                                       ? computeExpectations(b.vectors, context)
                                                       : std::vector(crossEntropies.size(), 1.0);
        const auto statistics = instanceIndex_.getOperatorStatistics(context);
        for (LemmaId lemma = 0; lemma < divergenceBounds_.size(); ++lemma) {
            const double purity = std::pow(statistics[lemma].norm / instanceIndex_.getTrace(lemma), 2);
            const auto maxRank =
                std::min<std::size_t>(instanceIndex_.getInstanceCount(lemma), b.vectors.rows());
            const double maxEntropy =
                computeMaxEntropy(purity * (1 - upperBoundMargin), static_cast<double>(maxRank));
            divergenceBounds_[lemma] =
                supportWeights[lemma] < 1 - upperBoundMargin ? infinity : crossEntropies[lemma] - maxEntropy;
        }
    }

    /// A measurement does not increase the divergence. This one projects on groups of A's eigenvectors.
    void boundConclusions(const Eigensystem& a, const TaskContext& context) {
        const Index rank = a.values.size();
        for (Index first = 0; first < rank; first = 2 * first + 1) {
            const Index count = std::min(first + 1, rank - first);
            const double p = a.values.segment(first, count).sum();
            const std::vector<double> q = computeExpectations(a.vectors.middleCols(first, count), context);
            for (LemmaId lemma = 0; lemma < q.size(); ++lemma) {
                divergenceBounds_[lemma] += p * std::log(p / (q[lemma] + upperBoundMargin));
            }
        }
        // A support of n dimensions omits at least the weight of A's eigenvalues after the n largest.
        for (LemmaId lemma = 0; lemma < divergenceBounds_.size(); ++lemma) {
            const auto maxRank = static_cast<Index>(instanceIndex_.getInstanceCount(lemma));
            if (maxRank < rank && a.values[maxRank] > 2 * tolerance::eigenvalueTolerance) {
                divergenceBounds_[lemma] = infinity;
            }
        }
    }

    const InstanceIndex& instanceIndex_;
    std::vector<double> divergenceBounds_;
};

std::unique_ptr<ScoreUpperBounds> createRepresentativenessBounds(const UpperBoundQuery& query,
                                                                 const TaskContext& context) {
    return query.isUnscaled ? std::make_unique<RepresentativenessUpperBounds>(query, context) : nullptr;
}

} // namespace

Measure createRepresentativenessMeasure() {
    return {.name = "representativeness",
            .description = "How well B's distribution stands for A's",
            .formula = "1 / (1 + S(ρ_A ‖ ρ_B)), with ρ of trace 1",
            .range = {0, 1},
            .computeScore =
                [](const PhraseComparison& comparison, Direction direction) {
                    return computeRepresentativeness(comparison.getPremiseOperator(direction),
                                                     comparison.getConclusionOperator(direction));
                },
            .createUpperBounds = createRepresentativenessBounds};
}

} // namespace loewner
