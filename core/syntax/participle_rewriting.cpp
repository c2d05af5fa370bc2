#include "core/syntax/grammar_input.h"

#include <algorithm>

namespace loewner {
namespace {

bool isProgressiveVerb(std::span<const Token> tokens, std::size_t index) {
    const Token& token = getTokenOrBoundary(tokens, index);
    const std::optional<WordAnalysis>& adjective = token.getAnalysis(PartOfSpeech::Adjective);
    return token.hasInflection(PartOfSpeech::Verb, Inflection::PresentParticiple) &&
           (token.getAnalysis(PartOfSpeech::Verb)->cost < 1.5 || !adjective) &&
           (token.word != "going" || getTokenOrBoundary(tokens, index + 1).text != "to");
}

std::size_t skipAdverbs(std::span<const Token> tokens, std::size_t index) {
    while (getTokenOrBoundary(tokens, index).is(FunctionKind::Negation) ||
           (getTokenOrBoundary(tokens, index).isContentWord() &&
            getTokenOrBoundary(tokens, index).getLikeliestPos() == PartOfSpeech::Adverb)) {
        ++index;
    }
    return index;
}

/// "is running and jumping" becomes "should run and jump". The library cannot coordinate most
/// participles, and prefers to read one as a gerund.
void rewriteProgressives(std::span<const Token> tokens, std::span<std::string> words,
                         std::span<PartOfSpeech> fixedPartsOfSpeech) {
    bool isInProgressive = false;
    for (std::size_t index = 1; index < tokens.size(); ++index) {
        const bool isFiniteCopula = isInWordList(tokens[index].text, "am is are was were");
        const bool continuesList =
            isInProgressive && (tokens[index].is(FunctionKind::Conjunction) || words[index] == ",");
        const std::size_t verbIndex = skipAdverbs(tokens, index + 1);
        if (!(isFiniteCopula || continuesList) || !isProgressiveVerb(tokens, verbIndex) ||
            tokens[index - 1].text == "there") {
            isInProgressive = isInProgressive && !isFiniteCopula;
            continue;
        }
        if (words[index] == "," && !std::ranges::any_of(tokens.subspan(index), [](const Token& token) {
                return token.is(FunctionKind::Conjunction);
            })) {
            continue;
        }
        const std::string& lemma = tokens[verbIndex].getAnalysis(PartOfSpeech::Verb)->lemma;
        const bool usesProxy = fixedPartsOfSpeech[verbIndex] != PartOfSpeech::Any;
        words[verbIndex] = usesProxy ? "explore" : lemma;
        words[index] = isFiniteCopula ? "should" : words[index];
        fixedPartsOfSpeech[verbIndex] = PartOfSpeech::Verb;
        isInProgressive = true;
    }
}

/// The library has no linkage for "a man wearing a hat and holding a cup". The omitted "and" is attached
/// later.
void omitConjunctionsOfParticiples(std::span<const Token> tokens, std::span<std::string> words) {
    bool hasParticiple = false;
    for (std::size_t index = 1; index < tokens.size(); ++index) {
        const bool isParticiple = isProgressiveVerb(tokens, index) && words[index].ends_with("ing");
        if (isParticiple && hasParticiple && tokens[index - 1].is(FunctionKind::Conjunction) &&
            !isProgressiveVerb(tokens, index - 2)) {
            words[index - 1].clear();
        }
        hasParticiple = (hasParticiple || isParticiple) && !tokens[index].is(FunctionKind::Auxiliary);
    }
}

} // namespace

void rewriteParticiples(std::span<const Token> tokens, std::span<std::string> words,
                        std::span<PartOfSpeech> fixedPartsOfSpeech) {
    rewriteProgressives(tokens, words, fixedPartsOfSpeech);
    omitConjunctionsOfParticiples(tokens, words);
}

} // namespace loewner
