#include "core/analysis/comparison_answer.h"

#include "core/analysis/word_readings.h"
#include "core/model/model.h"
#include "core/syntax/parser.h"

namespace loewner {
namespace {

bool hasInstances(const Model& model, const Term& term) {
    return !model.findInstances(term).instances.empty();
}

void restrictSense(const Model& model, Direction side, NodeId id, const Term& usedTerm,
                   ComparisonAnswer& answer) {
    Phrase& phrase = answer.usedPhrases[side];
    if (phrase.tree[id].term != usedTerm && hasInstances(model, usedTerm)) {
        phrase = replaceTerm(phrase, id, usedTerm);
        answer.restrictsSenses = true;
    }
}

} // namespace

std::array<Phrase, 2> parsePhrasePair(const Model& model, std::string_view a, std::string_view b) {
    std::array phrases{parsePhrase(model, a), parsePhrase(model, b)};
    selectRelatedBaseForms(model, phrases[Forward], phrases[Backward]);
    return phrases;
}

ComparisonAnswer decideAnswer(const Model& model, const Phrase& premise, const Phrase& conclusion,
                              const TaskContext& context) {
    ComparisonAnswer answer{.phrases = {premise, conclusion}, .usedPhrases = {premise, conclusion}};
    if (premise.isWord() && conclusion.isWord()) {
        const Term& a = premise.getTerm();
        const Term& b = conclusion.getTerm();
        const WordRelation& relation = answer.wordRelation.emplace(classifyWordRelation(model, a, b));
        answer.answer = relation.answer;
        answer.score = relation.score;
        answer.hasOperators =
            relation.answer == Answer::Unknown || (hasInstances(model, a) && hasInstances(model, b));
        restrictSense(model, Forward, premise.tree.getRoot(), relation.usedA, answer);
        restrictSense(model, Backward, conclusion.tree.getRoot(), relation.usedB, answer);
        return answer;
    }
    const InferenceResult& inference =
        answer.inference.emplace(decideInference(model, premise, conclusion, context));
    answer.answer = inference.answer;
    answer.score = inference.score;
    for (const auto& [words, side, specificNode, generalNode] : collectReplacements(inference)) {
        if (const auto relation = lookUpWordRelation(model.getLexicon(), words.specific, words.general);
            relation && relation->answer == Answer::Yes) {
            restrictSense(model, side, specificNode, relation->usedA, answer);
            restrictSense(model, reverseDirection(side), generalNode, relation->usedB, answer);
        }
    }
    return answer;
}

std::vector<WordReplacement> collectReplacements(const InferenceResult& inference) {
    std::vector<WordReplacement> replacements;
    for (const ProofStep& step : inference.proof.steps) {
        if (!step.comparison || !step.premiseNode || !step.conclusionNode) {
            continue;
        }
        const WordComparison& words = *step.comparison;
        const std::optional<Term>& premiseTerm = inference.premise.tree[*step.premiseNode].term;
        const std::optional<Term>& conclusionTerm = inference.conclusion.tree[*step.conclusionNode].term;
        if (premiseTerm == words.specific && conclusionTerm == words.general) {
            replacements.push_back({words, Forward, *step.premiseNode, *step.conclusionNode});
        } else if (conclusionTerm == words.specific && premiseTerm == words.general) {
            replacements.push_back({words, Backward, *step.conclusionNode, *step.premiseNode});
        }
    }
    return replacements;
}

Phrase replaceTerm(const Phrase& phrase, NodeId id, Term term) {
    SyntaxNode node = phrase.tree[id];
    if (phrase.isWord()) {
        // The label is then that of the term, which names its sense.
        node.surfaceForm.clear();
    }
    node.lemma = term.getLemma();
    node.term = std::move(term);
    return Phrase::fromTree(phrase.tree.replaceNode(id, std::move(node)));
}

} // namespace loewner
