#include "core/hierarchy/word_steps.h"

#include "core/analysis/inference.h"
#include "core/hierarchy/neighbors.h"

namespace loewner {

std::optional<Term> findStepTarget(const Model& model, const Term& term, HierarchyStep step) {
    const std::vector<Term> terms =
        step == HierarchyStep::Generalize ? getHypernyms(model, term) : getHyponyms(model, term);
    return terms.empty() ? std::nullopt : std::optional(terms.front());
}

std::vector<StepPreview> previewSteps(const Model& model, const std::array<Phrase, 2>& phrases,
                                      Direction side, const TaskContext& context) {
    const SyntaxTree& tree = phrases[side].tree;
    std::vector<StepPreview> previews;
    for (const NodeId id : tree.findTermNodes()) {
        for (const HierarchyStep step : {HierarchyStep::Generalize, HierarchyStep::Specialize}) {
            context.throwIfCancelled();
            SyntaxNode node = tree[id];
            node.term =
                node.term.and_then([&](const Term& term) { return findStepTarget(model, term, step); });
            if (!node.term) {
                continue;
            }
            node.lemma = node.surfaceForm = node.term->getLemma();
            std::array editedPhrases = phrases;
            editedPhrases[side] = Phrase::fromTree(tree.replaceNode(id, node));
            const InferenceRelation relation =
                decideRelation(model, editedPhrases[Forward], editedPhrases[Backward], context);
            previews.push_back({id, step, *node.term, relation == InferenceRelation::Entailment});
        }
    }
    return previews;
}

} // namespace loewner
