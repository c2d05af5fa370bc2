#include "core/syntax/phrase.h"

#include "core/syntax/function_words.h"
#include "core/syntax/tree_text.h"

#include <algorithm>

namespace loewner {

Phrase Phrase::fromTerm(Term term) {
    return fromTree(SyntaxTree({{.lemma = term.getLemma(), .term = std::move(term)}}));
}

bool Phrase::isWord() const {
    return tree.getNodeCount() > 0 && std::ranges::all_of(tree.getNodes(), [](const SyntaxNode& node) {
               if (node.role == SyntaxRole::Root) {
                   return node.term && !node.isNegated;
               }
               return node.role == SyntaxRole::Marker ||
                      (node.role == SyntaxRole::Determiner && isInWordList(node.lemma, "a the some"));
           });
}

const Term& Phrase::getTerm() const {
    return tree[tree.getRoot()].term.value();
}

bool Phrase::hasNegation() const {
    return std::ranges::any_of(tree.getNodes(), [](const SyntaxNode& node) {
        return node.isNegated || node.role == SyntaxRole::Negation;
    });
}

std::string Phrase::formatText() const {
    return formatTreeText(tree, TextStyle::Tagged);
}

std::string Phrase::formatLabel() const {
    return formatTreeText(tree, TextStyle::Label);
}

} // namespace loewner
