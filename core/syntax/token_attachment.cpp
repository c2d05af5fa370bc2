// Attaches the tokens that were omitted from Link Grammar's input, or that it left unlinked, by their
// neighbours.

#include "core/syntax/linkage_reader.h"

#include <algorithm>

namespace loewner {
namespace {

constexpr double unlinkedTokenCost = 4;

class TokenAttacher {
public:
    TokenAttacher(std::span<const Token> tokens, const std::vector<bool>& isLinked, DependencyParse& parse)
        : tokens_(tokens), isLinked_(isLinked), parse_(parse), dependencies_(parse.dependencies) {}

    void attachAll() {
        joinFragments();
        for (std::size_t index = tokens_.size(); index-- > 0;) {
            if (!isLinked_[index] && index != root_) {
                attachUnlinkedToken(index);
            }
        }
        std::ranges::sort(parse_.unlinkedTokens);
    }

private:
    /// The library links each clause of a compound sentence to the start of the sentence.
    void joinFragments() {
        std::optional<std::size_t> root;
        for (std::size_t index = 0; index < tokens_.size(); ++index) {
            if (!isLinked_[index] || dependencies_[index].head) {
                continue;
            }
            const WordClass wordClass = dependencies_[index].wordClass;
            const bool lacksFirstConjunct =
                wordClass == WordClass::Conjunction &&
                std::ranges::none_of(
                    std::span(dependencies_).first(index), [&](const Dependency& dependency) {
                        return dependency.head == index && dependency.role == SyntaxRole::Conjunct;
                    });
            if (!root) {
                root = index;
            } else if (lacksFirstConjunct) {
                attachToken(dependencies_, std::exchange(*root, index), index, SyntaxRole::Conjunct);
            } else if (wordClass == WordClass::Verb && dependencies_[*root].wordClass != WordClass::Verb) {
                attachToken(dependencies_, std::exchange(*root, index), index, SyntaxRole::Modifier);
                parse_.cost += 2;
            } else {
                attachToken(dependencies_, index, *root, SyntaxRole::Modifier);
                parse_.cost += 2;
            }
        }
        root_ = root.value_or(0);
    }

    bool isAttached(std::size_t index) const {
        return index == root_ || (index < tokens_.size() && dependencies_[index].head);
    }

    /// The noun whose phrase contains the token after `index`, if that token is the noun or precedes it.
    std::optional<std::size_t> findFollowingNoun(std::size_t index) const {
        using enum SyntaxRole;
        std::size_t noun = index + 1;
        if (!isAttached(noun)) {
            return std::nullopt;
        }
        while (dependencies_[noun].head > noun &&
               std::ranges::contains(std::array{Determiner, Modifier, Possessor, Numeral},
                                     dependencies_[noun].role)) {
            noun = *dependencies_[noun].head;
        }
        const WordClass wordClass = dependencies_[noun].wordClass;
        return wordClass == WordClass::Verb || wordClass == WordClass::Preposition ? std::nullopt
                                                                                   : std::optional(noun);
    }

    /// The nearest attached token before `index` that satisfies `predicate`.
    std::optional<std::size_t> findPreceding(std::size_t index, auto predicate) const {
        while (index-- > 0) {
            if (isAttached(index) && predicate(index)) {
                return index;
            }
        }
        return std::nullopt;
    }

    std::size_t findNegatedToken(std::size_t index) const {
        const std::optional<std::size_t> previous = findPreceding(
            index, [&](std::size_t other) { return dependencies_[other].wordClass != WordClass::Adverb; });
        if (previous &&
            (tokens_[*previous].is(FunctionKind::Auxiliary) || tokens_[*previous].is(FunctionKind::Modal))) {
            return *previous;
        }
        if (!isAttached(index + 1)) {
            return previous.value_or(root_);
        }
        const Dependency& next = dependencies_[index + 1];
        return next.wordClass == WordClass::Adverb && next.head > index
                   ? *next.head
                   : findFollowingNoun(index).value_or(index + 1);
    }

    /// Coordinates the phrase after the conjunction `index` with the nearest phrase of its kind before it.
    bool coordinateNeighbors(std::size_t index) {
        if (!isAttached(index + 1)) {
            return false;
        }
        std::size_t right = index + 1;
        while (dependencies_[right].head > index) {
            right = *dependencies_[right].head;
        }
        const auto getInflection = [&](std::size_t token) {
            return tokens_[token].getAnalysis(PartOfSpeech::Verb).transform([](const WordAnalysis& verb) {
                return verb.inflection;
            });
        };
        const std::optional<std::size_t> left = findPreceding(index, [&](std::size_t other) {
            return dependencies_[other].wordClass == dependencies_[right].wordClass &&
                   (dependencies_[other].wordClass != WordClass::Verb ||
                    getInflection(other) == getInflection(right));
        });
        for (std::optional<std::size_t> ancestor = left; ancestor; ancestor = dependencies_[*ancestor].head) {
            if (ancestor == right) {
                return false;
            }
        }
        if (!left) {
            return false;
        }
        dependencies_[index] = dependencies_[*left];
        dependencies_[index].wordClass = WordClass::Conjunction;
        dependencies_[index].joinsNextToken = false;
        for (const std::size_t conjunct : {*left, right}) {
            dependencies_[conjunct].head = index;
            dependencies_[conjunct].role = SyntaxRole::Conjunct;
            dependencies_[conjunct].gapRole.reset();
        }
        root_ = root_ == *left ? index : root_;
        return true;
    }

    /// Returns whether the token is one that the input omits on purpose.
    bool attachDeterminer(std::size_t index) {
        const std::optional<std::size_t> noun = findFollowingNoun(index);
        const std::string& text = tokens_[index].text;
        if (isInWordList(text, "all both each") && index > 0 &&
            tokens_[index - 1].is(FunctionKind::Pronoun) && isAttached(index - 1)) {
            return attachToken(dependencies_, index, index - 1, SyntaxRole::Determiner);
        }
        if (isInWordList(text, "either neither both") && isAttached(index + 1)) {
            const Dependency& phrase = dependencies_[noun.value_or(index + 1)];
            if (phrase.role == SyntaxRole::Conjunct) {
                return attachToken(dependencies_, index, *phrase.head, SyntaxRole::Marker);
            }
        }
        return noun && attachToken(dependencies_, index, *noun, SyntaxRole::Determiner);
    }

    void attachUnlinkedToken(std::size_t index) {
        const Token& token = tokens_[index];
        const WordClass wordClass = dependencies_[index].wordClass;
        if (token.is(FunctionKind::Punctuation)) {
            attachToken(dependencies_, index, root_, SyntaxRole::Marker);
            return;
        }
        if (token.is(FunctionKind::Negation)) {
            attachToken(dependencies_, index, findNegatedToken(index), SyntaxRole::Negation);
            return;
        }
        if ((wordClass == WordClass::Determiner || wordClass == WordClass::Numeral) &&
            attachDeterminer(index)) {
            const bool isArticle = token.is(FunctionKind::Determiner);
            parse_.cost += isArticle ? unlinkedTokenCost : 0;
            return;
        }
        if (token.is(FunctionKind::Conjunction) && coordinateNeighbors(index)) {
            parse_.cost += 1;
            return;
        }
        parse_.cost += token.is(FunctionKind::Adverbial) ? 0
                       : wordClass == WordClass::Adverb  ? 1
                                                         : unlinkedTokenCost;
        if (wordClass != WordClass::Adverb) {
            parse_.unlinkedTokens.push_back(index);
        }
        const bool modifiesNoun = wordClass == WordClass::Adjective || wordClass == WordClass::Noun;
        const std::optional<std::size_t> noun = modifiesNoun ? findFollowingNoun(index) : std::nullopt;
        const std::optional<std::size_t> previous = findPreceding(index, [&](std::size_t other) {
            return dependencies_[other].wordClass == (modifiesNoun ? WordClass::Noun : WordClass::Verb);
        });
        attachToken(dependencies_, index, noun.value_or(previous.value_or(root_)), SyntaxRole::Modifier);
    }

    std::span<const Token> tokens_;
    const std::vector<bool>& isLinked_;
    DependencyParse& parse_;
    std::vector<Dependency>& dependencies_;
    std::size_t root_ = 0;
};

} // namespace

void attachRemainingTokens(std::span<const Token> tokens, const std::vector<bool>& isLinked,
                           DependencyParse& parse) {
    TokenAttacher(tokens, isLinked, parse).attachAll();
}

} // namespace loewner
