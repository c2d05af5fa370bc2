#include "core/analysis/measures.h"
#include "core/analysis/measures/fit_bounds.h"
#include "core/analysis/term_fit.h"
#include "core/base/error.h"
#include "core/model/operator_builder.h"

namespace loewner {
namespace {

std::optional<double> computeFitScore(const PhraseComparison& comparison, Direction direction) {
    if (!comparison.isWordPair()) {
        return std::nullopt;
    }
    return computeTermFit(comparison.getModel(), comparison.getPremise(direction).getTerm(),
                          comparison.getConclusion(direction).getTerm());
}

std::unique_ptr<ScoreUpperBounds> createFitUpperBounds(const UpperBoundQuery& query,
                                                       const TaskContext& context) {
    const OperatorBuilder& builder = *query.model.getOperatorBuilder();
    if (!builder.supportsFit()) {
        throw Error(
            "fit is undefined for {}: the number of words with a vector ({}) must exceed the number of "
            "dimensions ({}).",
            query.model.getLexicon().getName(), builder.getEmbeddings().size(), builder.getDimensionCount());
    }
    return std::make_unique<FitUpperBounds>(query, context);
}

} // namespace

Measure createFitMeasure() {
    return {.name = "fit",
            .description = "How like B the instances of A are, free of size: 0 for any word, 1 for B's own",
            .formula = "tr(A°B°) / tr(B°B°), for whitened and centred A° and B°",
            .ignoresComposition = true,
            .computeScore = computeFitScore,
            .createUpperBounds = createFitUpperBounds};
}

} // namespace loewner
