#include "core/analysis/word_readings.h"

#include "core/analysis/exclusions.h"
#include "core/model/model.h"

namespace loewner {
namespace {

/// The phrase's term, then the other base forms of its surface form.
std::vector<Term> listWordReadings(const Model& model, const Phrase& phrase) {
    std::vector<Term> terms{phrase.getTerm()};
    terms.append_range(findAlternativeTerms(model, phrase.tree[phrase.tree.getRoot()].surfaceForm, terms[0]));
    return terms;
}

void replaceRootTerm(Phrase& phrase, const Term& term) {
    std::vector<SyntaxNode> nodes = phrase.tree.getNodes();
    nodes[phrase.tree.getRoot()].lemma = term.getLemma();
    nodes[phrase.tree.getRoot()].term = term;
    phrase = Phrase::fromTree(SyntaxTree(std::move(nodes)));
}

} // namespace

void selectRelatedBaseForms(const Model& model, Phrase& first, Phrase& second) {
    if (!first.isWord() || !second.isWord()) {
        return;
    }
    const std::vector<Term> firstTerms = listWordReadings(model, first);
    const std::vector<Term> secondTerms = listWordReadings(model, second);
    if (firstTerms.size() == 1 && secondTerms.size() == 1) {
        return;
    }
    for (const Term& a : firstTerms) {
        for (const Term& b : secondTerms) {
            const bool areRelated =
                isListedUnder(model.getLexicon(), a, b) || isListedUnder(model.getLexicon(), b, a);
            if (areRelated && !model.findInstances(a).instances.empty() &&
                !model.findInstances(b).instances.empty()) {
                replaceRootTerm(first, a);
                replaceRootTerm(second, b);
                return;
            }
        }
    }
}

} // namespace loewner
