#include "core/syntax/parser.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/syntax/english_parser.h"
#include "core/syntax/simple_parser.h"
#include "core/syntax/tree_text.h"

#include <algorithm>

namespace loewner {
namespace {

constexpr std::size_t maxReadingCount = 6;

SyntaxTree buildWordTree(Term term, SyntaxNode node) {
    node.wordClass = toWordClass(term.getPartOfSpeech());
    node.lemma = term.getLemma();
    node.term = std::move(term);
    return SyntaxTree({std::move(node)});
}

/// The whole text as one word, in every part of speech unless it is tagged.
std::optional<SyntaxTree> parseAsSingleWord(const Model& model, std::string_view text) {
    // "dog.n+cat.n run" is a phrase, although its text also parses as one term.
    const bool isTaggedPhrase = text.find_first_of("+~") != std::string_view::npos &&
                                trimWhitespace(text).contains(' ') && text.contains('.');
    const std::optional<Term> term = isTaggedPhrase ? std::nullopt : findTerm(model, text);
    return term ? std::optional(buildWordTree(
                      *term, {.surfaceForm = std::string(trimWhitespace(text)), .wordNumber = 1}))
                : std::nullopt;
}

/// "non-dog", "not dog" or "dog@add", in every part of speech unless it is tagged.
std::optional<SyntaxTree> parseAsAnnotatedWord(const Model& model, std::span<const Token> tokens) {
    const bool hasNot =
        tokens.size() == 2 && isInWordList(tokens[0].text, "not non non-") && !tokens[1].isNegated;
    if (tokens.size() > 1 && !hasNot) {
        return std::nullopt;
    }
    SyntaxNode node = createNode(tokens.back(), WordClass::Any);
    node.isNegated = node.isNegated || hasNot;
    return buildWordTree(parseTerm(model, tokens.back().text), std::move(node));
}

/// In a list of words, an unknown one is more likely a misspelling than a name.
void rejectUnknownWords(const Model& model, std::span<const Token> tokens) {
    for (const Token& token : tokens) {
        const bool isListed =
            token.getLikeliestPos() != PartOfSpeech::Any && token.getAnalysis(token.getLikeliestPos());
        if (token.isContentWord() && !token.isCapitalized() && (!isListed || token.selectsSenses()) &&
            !isInWordList(token.text, "non non-")) {
            parseTerm(model, token.text);
        }
    }
}

[[noreturn]] void throwSyntaxError(std::span<const Token> tokens, std::size_t tokenIndex) {
    const Token& lastToken = tokens.back();
    using enum FunctionKind;
    if (tokenIndex >= tokens.size() ||
        std::ranges::contains(std::array{Determiner, Conjunction, Subordinator}, lastToken.function.kind)) {
        throw Error("The phrase ends in “{}”, which needs a word after it.", lastToken.surfaceForm);
    }
    throw Error("Word {}, “{}”, does not fit the grammar of the rest of the phrase.",
                tokens[tokenIndex].wordNumber, tokens[tokenIndex].surfaceForm);
}

std::vector<SyntaxTree> parseTokens(const Model& model, std::span<const Token> tokens,
                                    std::size_t maxTreeCount) {
    if (std::optional<SyntaxTree> word = parseAsAnnotatedWord(model, tokens)) {
        return {std::move(*word)};
    }
    SimpleParses simple = parseSimplePhrase(model, tokens);
    if (simple.isConclusive) {
        return std::move(simple.trees);
    }
    if (simple.trees.empty() && simple.coversFunctionWords) {
        rejectUnknownWords(model, tokens);
        if (simple.consumedTokenCount == tokens.size() && !tokens.back().isContentWord()) {
            throwSyntaxError(tokens, tokens.size());
        }
    }
    EnglishParses english = parseEnglish(model, tokens, maxTreeCount);
    if (!simple.trees.empty() && (english.trees.empty() || english.hasUnlinkedToken)) {
        return std::move(simple.trees);
    }
    if (english.trees.empty()) {
        throwSyntaxError(
            tokens, english.worstTokenIndex.value_or(std::min(simple.consumedTokenCount, tokens.size() - 1)));
    }
    return std::move(english.trees);
}

std::vector<Phrase> parseReadings(const Model& model, std::string_view text, std::size_t maxCount) {
    std::vector<Phrase> phrases;
    if (std::optional<SyntaxTree> word = parseAsSingleWord(model, text)) {
        phrases.push_back(Phrase::fromTree(std::move(*word)));
        // In isolation, even "no" and "a" are nouns.
        if (maxCount == 1 || splitText(text, " \t").size() == 1) {
            return phrases;
        }
    }
    const bool isOneWord = !phrases.empty();
    std::vector<std::string> phraseTexts;
    try {
        for (SyntaxTree& tree : parseTokens(model, tokenize(model, text), maxCount)) {
            Phrase phrase = Phrase::fromTree(std::move(tree));
            std::string phraseText = phrase.formatText();
            if (phrases.size() < maxCount && !(isOneWord && phrase.isWord()) &&
                !std::ranges::contains(phraseTexts, phraseText)) {
                phraseTexts.push_back(std::move(phraseText));
                phrases.push_back(std::move(phrase));
            }
        }
    } catch (const Error&) {
        // "vitamin a" is a valid word, but not a valid phrase.
        if (!isOneWord) {
            throw;
        }
    }
    return phrases;
}

} // namespace

std::vector<Phrase> parseAll(const Model& model, std::string_view text) {
    return parseReadings(model, text, maxReadingCount);
}

Phrase parsePhrase(const Model& model, std::string_view text) {
    return std::move(parseReadings(model, text, 1).front());
}

std::string formatPhrase(const Model& model, const Phrase& phrase) {
    const std::string untaggedText = formatTreeText(phrase.tree, TextStyle::Untagged);
    const std::string taggedText = phrase.formatText();
    try {
        return parsePhrase(model, untaggedText).formatText() == taggedText ? untaggedText : taggedText;
    } catch (const Error&) {
        return taggedText;
    }
}

} // namespace loewner
