#include "core/syntax/linkage_reader.h"

#include <algorithm>
#include <cmath>

namespace loewner {
namespace {

/// High enough that the other variants of the input are tried.
constexpr double rareConstructionCost = 5;

double computeModifierCost(std::span<const Token> tokens, std::span<const Dependency> dependencies,
                           std::size_t index, std::size_t head) {
    const Token& token = tokens[index];
    const Dependency& dependency = dependencies[index];
    const bool modifiesNoun = dependencies[head].wordClass == WordClass::Noun;
    if (dependency.isParticle) {
        // These are usually prepositions before a noun phrase.
        const bool precedesObject = index + 1 < tokens.size() &&
                                    hasDependent(dependencies, head, SyntaxRole::Object) && index == head + 1;
        return precedesObject && !isInWordList(token.text, "up out off away back") ? 1.5 : 0;
    }
    switch (dependency.wordClass) {
    case WordClass::Preposition:
        return modifiesNoun == (token.text == "of") ? 0 : 0.3;
    case WordClass::Noun:
        return dependency.joinsNextToken                                     ? 0
               : token.hasInflection(PartOfSpeech::Noun, Inflection::Plural) ? 2.5
                                                                             : 0.5;
    case WordClass::Verb:
        return modifiesNoun ? 1.5 : 0;
    default:
        return 0;
    }
}

/// The proxy of a progressive's auxiliary agrees with any subject.
double computeAgreementCost(std::span<const Token> tokens, std::span<const Dependency> dependencies,
                            std::size_t subject, std::size_t verb) {
    const bool isPlural = tokens[subject].text == "and" ||
                          tokens[subject].hasInflection(PartOfSpeech::Noun, Inflection::Plural);
    const bool isSingular = !isPlural && dependencies[subject].wordClass == WordClass::Noun;
    const std::string& text = tokens[verb].text;
    return isPlural && (text == "is" || text == "was")       ? 2
           : isSingular && (text == "are" || text == "were") ? 0.7
                                                             : 0;
}

double computeRoleCost(std::span<const Token> tokens, std::span<const Dependency> dependencies,
                       std::size_t index, std::size_t head) {
    const Dependency& dependency = dependencies[index];
    const std::span<const Dependency> preceding = dependencies.first(index);
    const auto sibling = std::ranges::find_if(preceding, [&](const Dependency& other) {
        return other.head == head && other.role == dependency.role;
    });
    const bool hasSibling = sibling != preceding.end();
    switch (dependency.role) {
    case SyntaxRole::Modifier:
        return computeModifierCost(tokens, dependencies, index, head);
    case SyntaxRole::Subject:
        return dependency.wordClass == WordClass::Verb
                   ? 1.5
                   : computeAgreementCost(tokens, dependencies, index, head);
    case SyntaxRole::Object:
        if (dependencies[head].wordClass == WordClass::Conjunction) {
            return 2;
        }
        // "buys a wedding veil" has one object.
        return !hasSibling                                                               ? 0
               : sibling + 1 == preceding.end() && sibling->wordClass == WordClass::Noun ? 1.5
                                                                                         : 0.7;
    case SyntaxRole::Predicate:
        return hasSibling || (index < head && tokens[index].text != "there") ? 2 : 0;
    case SyntaxRole::Negation:
        // A finite verb takes "not" only after an auxiliary.
        return tokens[index].text == "not" && tokens[head].isContentWord() &&
                       hasDependent(dependencies, head, SyntaxRole::Subject)
                   ? rareConstructionCost
                   : 0;
    case SyntaxRole::Conjunct:
        return hasSibling &&
                       (sibling->wordClass == WordClass::Noun) != (dependency.wordClass == WordClass::Noun) &&
                       (sibling->wordClass == WordClass::Verb || dependency.wordClass == WordClass::Verb ||
                        sibling->wordClass == WordClass::Adjective)
                   ? 3
                   : 0;
    default:
        return 0;
    }
}

} // namespace

double computeAttachmentCost(std::span<const Token> tokens, std::span<const Dependency> dependencies,
                             std::size_t index) {
    const Dependency& dependency = dependencies[index];
    if (!dependency.head) {
        const bool isImperative = dependency.wordClass == WordClass::Verb &&
                                  !hasDependent(dependencies, index, SyntaxRole::Subject);
        return isImperative                              ? 1.5
               : dependency.wordClass == WordClass::Noun ? 1
               : dependency.wordClass == WordClass::Adverb || dependency.wordClass == WordClass::Subordinator
                   ? 2
                   : 0;
    }
    const double distance = std::abs(static_cast<double>(index) - static_cast<double>(*dependency.head));
    // In "birds that do not fly" the last word belongs to "do".
    const bool lacksVerb = (tokens[index].function.lemma == "do" || tokens[index].is(FunctionKind::Modal)) &&
                           dependency.wordClass != WordClass::Noun &&
                           !hasDependent(dependencies, index, SyntaxRole::Complement) &&
                           !hasDependent(dependencies, index, SyntaxRole::Object);
    return (lacksVerb ? rareConstructionCost : 0) + 0.01 * distance +
           computeRoleCost(tokens, dependencies, index, *dependency.head);
}

} // namespace loewner
