#include "core/analysis/inference.h"

#include "core/analysis/exclusions.h"
#include "core/analysis/opposition.h"
#include "core/analysis/word_relation.h"
#include "core/model/model.h"
#include "core/semantics/prover.h"

namespace loewner {
namespace {

WordVerdict toWordVerdict(const WordRelation& relation) {
    return {relation.answer, relation.score};
}

WordComparer createWordComparer(const Model& model) {
    return {.lookUp =
                [&](const Term& a, const Term& b) {
                    return lookUpWordRelation(model.getLexicon(), a, b).transform(toWordVerdict);
                },
            .compare = [&](const Term& a,
                           const Term& b) { return toWordVerdict(classifyWordRelation(model, a, b)); },
            .areOpposed =
                [&](const Term& a, const Term& b) {
                    return findOpposition(model.getLexicon(), a, b) != Opposition::None;
                }};
}

Proof proveWordPair(const Model& model, const Phrase& premise, const Phrase& conclusion) {
    const WordRelation relation = classifyWordRelation(model, premise.getTerm(), conclusion.getTerm());
    return {.steps = {{.kind = ProofStep::Kind::Replace,
                       .premiseNode = premise.tree.getRoot(),
                       .conclusionNode = conclusion.tree.getRoot(),
                       .comparison = WordComparison{premise.getTerm(), conclusion.getTerm()},
                       .answer = relation.answer,
                       .score = relation.score}}};
}

} // namespace

InferenceResult decideInference(const Model& model, const Phrase& premise, const Phrase& conclusion,
                                const TaskContext& context) {
    InferenceResult result{.premise = premise, .conclusion = conclusion};
    result.proof =
        premise.isWord() && conclusion.isWord()
            ? proveWordPair(model, premise, conclusion)
            : findProof(model, premise.tree, conclusion.tree, createWordComparer(model), {}, context);
    result.relation = result.proof.getRelation();
    if (const ProofStep* weakestStep = result.proof.findWeakestStep()) {
        const bool isContradiction = result.relation == InferenceRelation::Contradiction;
        result.answer = isContradiction ? Answer::No : weakestStep->answer;
        result.score = isContradiction ? 0 : weakestStep->score;
    }
    return result;
}

InferenceRelation decideRelation(const Model& model, const Phrase& premise, const Phrase& conclusion,
                                 const TaskContext& context) {
    if (premise.isWord() && conclusion.isWord()) {
        return proveWordPair(model, premise, conclusion).getRelation();
    }
    return findProof(model, premise.tree, conclusion.tree, createWordComparer(model),
                     {.explainsFailure = false}, context)
        .getRelation();
}

std::optional<bool> hasListedProof(const Model& model, const Phrase& premise, const Phrase& conclusion) {
    const auto lookUp = [&](const Term& a, const Term& b) {
        return isListedUnder(model.getLexicon(), a, b) ? WordVerdict{} : WordVerdict{Answer::No, 0};
    };
    if (premise.isWord() && conclusion.isWord()) {
        return lookUp(premise.getTerm(), conclusion.getTerm()).answer == Answer::Yes;
    }
    WordComparer comparer = createWordComparer(model);
    comparer.lookUp = lookUp;
    comparer.compare = lookUp;
    const Proof proof = findProof(model, premise.tree, conclusion.tree, comparer);
    if (proof.steps.empty()) {
        return std::nullopt;
    }
    return proof.goal == InferenceRelation::Entailment && proof.findWeakestStep()->answer == Answer::Yes;
}

} // namespace loewner
