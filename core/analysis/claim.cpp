#include "core/analysis/inference.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/semantics/quantifier.h"
#include "core/syntax/function_words.h"
#include "core/syntax/parser.h"
#include "core/syntax/question.h"

#include <algorithm>

namespace loewner {
namespace {

/// "dog" in "a kind of dog".
NodeId skipKindOf(const SyntaxTree& tree, NodeId noun) {
    const std::optional<NodeId> modifier = tree.findChild(noun, SyntaxRole::Modifier);
    const bool isKindOf =
        isInWordList(tree[noun].lemma, "kind sort type") && modifier && tree[*modifier].lemma == "of";
    return isKindOf ? tree.findChild(*modifier, SyntaxRole::Object).value_or(noun) : noun;
}

/// The text of a noun phrase without its own determiner and negation.
std::string formatBareNounPhrase(const SyntaxTree& tree, NodeId noun, bool isComplemented) {
    const std::vector<NodeId> quantifierNodes = findQuantifierNodes(tree, noun);
    std::vector<std::string> words;
    for (const NodeId id : tree.findSubtree(noun)) {
        if (!std::ranges::contains(quantifierNodes, id) &&
            (tree[id].parent != noun || tree[id].role != SyntaxRole::Negation)) {
            words.push_back((tree[id].isNegated != (isComplemented && id == noun) ? "non-" : "") +
                            tree[id].surfaceForm);
        }
    }
    return joinStrings(words, " ");
}

std::optional<std::array<std::string, 2>> splitCopularClause(const SyntaxTree& tree) {
    using enum SyntaxRole;
    const NodeId root = tree.getRoot();
    const std::optional<NodeId> subject = tree.findChild(root, Subject);
    const std::optional<NodeId> predicate =
        tree.findChild(root, Predicate).transform([&](NodeId id) { return skipKindOf(tree, id); });
    if (!tree[root].isCopula() || !subject || !predicate || tree.findChild(root, Modal) ||
        tree.findChild(root, Modifier)) {
        return std::nullopt;
    }
    const Quantifier quantifier = readQuantifier(tree, *subject);
    const bool isNone = quantifier.kind == Quantifier::Kind::FewerThan && quantifier.count == 1;
    const bool isNegative =
        isNone != (tree.findChild(root, Negation) || tree.findChild(*predicate, Negation) ||
                   tree.getDeterminer(*predicate) == "no");
    const bool isGeneral = isNone || quantifier.kind == Quantifier::Kind::All || quantifier.isDefinite ||
                           (quantifier.count == 1 && isInWordList(tree.getDeterminer(*subject), "a "));
    // "non-" complements one word, not a phrase.
    const bool hasModifier = tree.findChild(*predicate, Modifier) ||
                             tree.findChild(*predicate, RelativeClause) || !tree[*predicate].isContentWord();
    if (!isGeneral || (isNegative && hasModifier)) {
        return std::nullopt;
    }
    return std::array{formatBareNounPhrase(tree, *subject, false),
                      formatBareNounPhrase(tree, *predicate, isNegative)};
}

} // namespace

std::array<std::string, 2> splitClaim(const Model& model, std::string_view text) {
    // Two words need no parser.
    if (const auto words = parseQuestion(text);
        words && findTerm(model, (*words)[0]) && findTerm(model, (*words)[1])) {
        return *words;
    }
    for (const Phrase& phrase : parseAll(model, text)) {
        if (auto phrases = splitCopularClause(phrase.tree)) {
            return std::move(*phrases);
        }
    }
    throw UsageError(
        "“{}” needs a second phrase to be compared with. One sentence is enough if it has the form "
        "“is a whale a fish?”, “all dogs are animals” or “no dogs are cats”.",
        text);
}

} // namespace loewner
