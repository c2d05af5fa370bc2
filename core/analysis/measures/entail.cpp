#include "core/analysis/evidence_bounds.h"
#include "core/analysis/evidence_model.h"
#include "core/analysis/inference.h"
#include "core/analysis/measures.h"
#include "core/model/evidence_space.h"

#include <algorithm>

namespace loewner {
namespace {

class EntailUpperBounds : public ScoreUpperBounds {
public:
    EntailUpperBounds(const UpperBoundQuery& query, const TaskContext& context)
        : lexicon_(query.model.getLexicon()),
          logitBounds_(computeLogitBounds(query.model, query.word, query.searchesAbove, context)) {}

    double getLooseBound(LemmaId lemma, bool isListed) const override {
        if (isListed) {
            return 1;
        }
        double logit = -std::numeric_limits<double>::infinity();
        for (const Sense& sense : lexicon_.getSenses(lemma)) {
            logit = std::max(logit, logitBounds_[sense.synset]);
        }
        return roundScore(computeMaxEvidenceScore(logit));
    }

private:
    const Lexicon& lexicon_;
    std::vector<double> logitBounds_;
};

std::unique_ptr<ScoreUpperBounds> createEntailUpperBounds(const UpperBoundQuery& query,
                                                          const TaskContext& context) {
    return query.model.getEvidenceSpace(context).isAvailable()
               ? std::make_unique<EntailUpperBounds>(query, context)
               : nullptr;
}

} // namespace

Measure createEntailMeasure() {
    return {.name = "entail",
            .description = "The answer as a number; above 0.5 means yes or probably",
            .formula = "1 if listed in the ordinary senses, just under 0.5 in a rare sense, and otherwise by "
                       "the evidence",
            .range = {0, 1},
            .ignoresComposition = true,
            .isLookup = true,
            .computeScore =
                [](const PhraseComparison& comparison, Direction direction) {
                    return decideInference(comparison.getModel(), comparison.getPremise(direction),
                                           comparison.getConclusion(direction))
                        .score;
                },
            .createUpperBounds = createEntailUpperBounds};
}

} // namespace loewner
