#include "core/semantics/quantifier.h"

#include "core/base/text.h"
#include "core/syntax/function_words.h"

#include <algorithm>
#include <cmath>

namespace loewner {
namespace {

/// The words of a determiner, without its numerals.
class DeterminerWords {
public:
    DeterminerWords(const SyntaxTree& tree, NodeId noun) {
        for (const NodeId id : findQuantifierNodes(tree, noun)) {
            if (const std::optional<double> value = tree[id].numericValue) {
                number = number.value_or(1) * *value;
            } else {
                addWords(tree[id].lemma);
            }
        }
        if (tree[noun].wordClass == WordClass::Pronoun && words_.empty()) {
            addWords(tree.getDeterminer(noun));
        }
    }

    /// Whether one of the space-separated `words` occurs.
    bool has(std::string_view words) const {
        return std::ranges::any_of(words_, [&](std::string_view word) { return isInWordList(word, words); });
    }
    bool isEmpty() const { return words_.empty() && !number; }

    std::optional<double> number;

private:
    void addWords(std::string_view lemma) {
        for (const std::string_view word : splitText(lemma, "_")) {
            words_.emplace_back(word);
        }
    }

    std::vector<std::string> words_;
};

/// The noun, or the outermost conjunction of which it is a conjunct.
NodeId findCoordinationRoot(const SyntaxTree& tree, NodeId id) {
    return tree[id].role == SyntaxRole::Conjunct ? findCoordinationRoot(tree, *tree[id].parent) : id;
}

/// Whether `noun` is the subject of "is" or "are" with a noun or an adjective.
bool hasTimelessPredicate(const SyntaxTree& tree, NodeId noun) {
    const SyntaxNode& subject = tree[findCoordinationRoot(tree, noun)];
    if (subject.role != SyntaxRole::Subject || !tree[*subject.parent].isCopula() ||
        tree[*subject.parent].tense != Tense::Present ||
        tree.findChild(*subject.parent, SyntaxRole::Expletive)) {
        return false;
    }
    const std::optional<NodeId> predicate = tree.findChild(*subject.parent, SyntaxRole::Predicate);
    return predicate && tree[*predicate].wordClass != WordClass::Preposition;
}

/// A capitalized singular without a determiner is a name, even if the dictionary has it: "Tom", "Mary".
bool isNameLike(const SyntaxNode& node) {
    return node.isName || (!node.isPlural && node.surfaceForm != normalizeLemma(node.surfaceForm) &&
                           node.surfaceForm == capitalize(node.surfaceForm));
}

bool isProperSubject(const SyntaxTree& tree, NodeId noun) {
    const SyntaxNode& node = tree[findCoordinationRoot(tree, noun)];
    return node.role == SyntaxRole::Subject && !tree.findChild(*node.parent, SyntaxRole::Expletive);
}

bool allowsFreeChoice(const SyntaxTree& tree, NodeId noun) {
    const std::optional<NodeId> parent = tree[findCoordinationRoot(tree, noun)].parent;
    return isProperSubject(tree, noun) || (parent && tree.findChild(*parent, SyntaxRole::Modal));
}

Quantifier readNumericQuantifier(const DeterminerWords& words, double number) {
    using enum Quantifier::Kind;
    const double successor = std::floor(number) + 1;
    if (words.has("percent %")) {
        return {Proportion, number / 100};
    }
    if (words.has("less fewer under")) {
        return {words.has("no") ? AtLeast : FewerThan, number};
    }
    if (words.has("more over")) {
        return {words.has("no") ? FewerThan : AtLeast, successor};
    }
    if (words.has("most up")) {
        return {FewerThan, successor};
    }
    if (words.has("exactly precisely only just")) {
        return {Exactly, number};
    }
    if (words.has("almost nearly approximately roughly")) {
        // It implies every smaller number, but not the number itself.
        return {Exactly, number - 0.5};
    }
    if (words.has("all every each")) {
        return {All};
    }
    return number == 0 || words.has("no") ? Quantifier{FewerThan, std::max(number, 1.0)}
                                          : Quantifier{AtLeast, number};
}

Quantifier readDeterminer(const SyntaxTree& tree, NodeId noun, const DeterminerWords& words,
                          Polarity context) {
    using enum Quantifier::Kind;
    const bool isApproximate = words.has("almost nearly practically virtually");
    if (words.has("half")) {
        return {Proportion, words.has("less fewer most") ? Quantifier::minority
                            : words.has("more")          ? 0.51
                                                         : 0.5};
    }
    if (words.number) {
        return readNumericQuantifier(words, *words.number);
    }
    if (words.has("hardly scarcely barely")) {
        return {FewerThan, Quantifier::vagueCount};
    }
    if (words.has("no none") || (words.has("neither") && tree[noun].role != SyntaxRole::Conjunct &&
                                 tree[noun].wordClass != WordClass::Conjunction)) {
        return {FewerThan, isApproximate ? Quantifier::vagueCount : 1};
    }
    if (words.has("all every each") ||
        (words.has("any") && context == Polarity::Upward && allowsFreeChoice(tree, noun))) {
        return isApproximate ? Quantifier{Proportion, 0.9} : Quantifier{All};
    }
    if (words.has("most majority")) {
        return {Proportion, 0.51};
    }
    if (words.has("both") && tree[noun].role != SyntaxRole::Conjunct) {
        return {Proportion, 1};
    }
    if (words.has("few little") && (!words.has("a") || words.has("only"))) {
        return {FewerThan, Quantifier::vagueCount};
    }
    if (words.has("many much lot lots plenty numerous")) {
        const bool isProportional = words.has("many") && isProperSubject(tree, noun);
        return {isProportional ? Proportion : AtLeast, Quantifier::vagueCount};
    }
    if (words.has("only")) {
        return {Only};
    }
    return {AtLeast, words.has("few several") ? 3.0 : words.has("couple") ? 2.0 : 1.0};
}

} // namespace

Polarity Quantifier::getRestrictorPolarity() const {
    using enum Polarity;
    return std::array{Upward, Downward, Neither, Downward, Upward, Neither, Upward}[std::to_underlying(kind)];
}

Polarity Quantifier::getScopePolarity() const {
    using enum Polarity;
    if (kind == Kind::Proportion && count == minority) {
        return Downward;
    }
    return std::array{
        Upward, Downward, Neither, Upward, Downward, Upward, Downward}[std::to_underlying(kind)];
}

Quantifier readQuantifier(const SyntaxTree& tree, NodeId noun, Polarity context) {
    using enum Quantifier::Kind;
    const DeterminerWords words(tree, noun);
    const SyntaxNode& node = tree[noun];
    Quantifier quantifier = readDeterminer(tree, noun, words, context);
    if (words.has("not")) {
        const bool isCardinal = quantifier.kind == AtLeast || quantifier.count == Quantifier::vagueCount;
        quantifier.kind = quantifier.kind == FewerThan ? AtLeast : isCardinal ? FewerThan : NotAll;
    }
    if (quantifier.kind != AtLeast) {
        return quantifier;
    }
    quantifier.isDefinite = (words.has("the this that these those") && !words.has("of")) ||
                            tree.findChild(noun, SyntaxRole::Possessor) ||
                            (words.isEmpty() && (isNameLike(node) || node.wordClass == WordClass::Pronoun));
    if (words.isEmpty() && !quantifier.isDefinite && hasTimelessPredicate(tree, noun)) {
        // "Dogs are animals" is about all dogs, and "water is wet" names a kind.
        return node.isPlural ? Quantifier{All} : Quantifier{.isDefinite = true};
    }
    return quantifier;
}

std::vector<NodeId> findQuantifierNodes(const SyntaxTree& tree, NodeId noun) {
    const auto findOwnNodes = [&](NodeId id) {
        std::vector<NodeId> ids;
        for (const NodeId child : tree.getChildren(id)) {
            if (tree[child].role == SyntaxRole::Determiner || tree[child].role == SyntaxRole::Numeral) {
                std::ranges::copy(tree.findSubtree(child), std::back_inserter(ids));
            }
        }
        if (tree[id].wordClass == WordClass::Determiner || tree[id].wordClass == WordClass::Numeral) {
            ids.push_back(id);
        }
        return ids;
    };
    // The determiner of "no student's dog" governs the whole noun phrase.
    const auto governsPossession = [&](NodeId id) {
        return tree[id].role == SyntaxRole::Possessor && tree.findChild(id, SyntaxRole::Determiner) &&
               isInWordList(tree.getDeterminer(id), "no every each");
    };
    if (governsPossession(noun)) {
        return {};
    }
    if (const std::optional<NodeId> possessor = tree.findChild(noun, SyntaxRole::Possessor);
        possessor && governsPossession(*possessor)) {
        return findOwnNodes(*possessor);
    }
    std::vector<NodeId> ids = findOwnNodes(noun);
    if (!ids.empty() || tree[noun].role != SyntaxRole::Conjunct || tree[noun].wordClass != WordClass::Noun) {
        return ids;
    }
    // A bare conjunct shares a determiner: "all boys and girls", "no cats or dogs".
    const NodeId conjunction = *tree[noun].parent;
    const NodeId firstConjunct = *tree.findChild(conjunction, SyntaxRole::Conjunct);
    const bool sharesFirst = !tree[noun].isName && !tree.findChild(noun, SyntaxRole::Possessor) &&
                             isInWordList(tree.getDeterminer(firstConjunct), "no all every each few most");
    return findOwnNodes(sharesFirst ? firstConjunct : conjunction);
}

} // namespace loewner
