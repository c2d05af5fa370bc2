#include "core/analysis/inference.h"
#include "core/analysis/measures.h"

namespace loewner {
namespace {

class SymbUpperBounds : public ScoreUpperBounds {
public:
    double getLooseBound(LemmaId /*lemma*/, bool isListed) const override { return isListed ? 1 : 0; }
};

} // namespace

Measure createSymbMeasure() {
    return {.name = "symb",
            .description = "Whether the source lists A under B",
            .formula = "1 if it does, else 0",
            .range = {0, 1},
            .ignoresComposition = true,
            .isLookup = true,
            .computeScore =
                [](const PhraseComparison& comparison, Direction direction) {
                    return hasListedProof(comparison.getModel(), comparison.getPremise(direction),
                                          comparison.getConclusion(direction))
                        .transform([](bool isListed) { return isListed ? 1.0 : 0.0; });
                },
            .createUpperBounds = [](const UpperBoundQuery&,
                                    const TaskContext&) { return std::make_unique<SymbUpperBounds>(); }};
}

} // namespace loewner
