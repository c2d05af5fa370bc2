#pragma once

#include "core/lexicon/morphology.h"
#include "core/model/model.h"
#include "core/syntax/function_words.h"

#include <utility>

namespace loewner {

/// The likeliest analysis of a word in one part of speech.
struct WordAnalysis {
    std::string lemma;
    Inflection inflection = Inflection::None;
    /// −ln P(part of speech | word), from WordNet's tagged corpus.
    double cost = 0;
};

/// A word, a clitic, a punctuation mark, or a function word of several words.
struct Token {
    /// As typed, without `non-` and `@rule`.
    std::string surfaceForm;
    /// `surfaceForm`, normalized. A contraction is spelled out.
    std::string text;
    /// `text` without tags, unions and exclusions.
    std::string word;
    /// The 1-based position in the input.
    std::size_t wordNumber = 0;
    /// It has the prefix `non-`.
    bool isNegated = false;
    /// The name after `@`, not validated.
    std::string rule;
    /// Any if it has no tag.
    PartOfSpeech taggedPos = PartOfSpeech::Any;
    FunctionWord function;
    /// Indexed by PartOfSpeech, whatever the tag.
    std::array<std::optional<WordAnalysis>, partsOfSpeech.size()> analyses;

    bool is(FunctionKind kind) const { return function.kind == kind; }
    bool isContentWord() const { return is(FunctionKind::None); }
    bool isCapitalized() const;
    /// Whether it has a sense number, a union or an exclusion.
    bool selectsSenses() const {
        return text.size() > word.size() + (taggedPos == PartOfSpeech::Any ? 0 : 2);
    }
    const std::optional<WordAnalysis>& getAnalysis(PartOfSpeech pos) const {
        return analyses[std::to_underlying(pos)];
    }
    bool hasInflection(PartOfSpeech pos, Inflection inflection) const {
        return getAnalysis(pos) && getAnalysis(pos)->inflection == inflection;
    }
    /// The tag, if it has one. Any for a word without analyses.
    PartOfSpeech getLikeliestPos() const;
};

/// Returns at least one token, or throws an Error.
std::vector<Token> tokenize(const Model& model, std::string_view text);

/// For an index beyond either end, a punctuation mark without text.
const Token& getTokenOrBoundary(std::span<const Token> tokens, std::size_t index);

/// One token for the words of `tokens`, which the dictionary need not list.
Token joinTokens(const Model& model, std::span<const Token> tokens);

/// The smoothed frequency of `lemma` with this part of speech in WordNet's tagged corpus.
double computePosWeight(const Lexicon& dictionary, std::string_view lemma, PartOfSpeech pos);

/// A node without a parent or a term. The lemma is that of `pos`, or the function word's if `pos` is Any.
SyntaxNode createNode(const Token& token, WordClass wordClass, PartOfSpeech pos = PartOfSpeech::Any);

WordClass toWordClass(PartOfSpeech pos);
/// Any for a class of function words.
PartOfSpeech toPartOfSpeech(WordClass wordClass);

} // namespace loewner
