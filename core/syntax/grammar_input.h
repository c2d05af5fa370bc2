#pragma once

// Rewrites tokens into the words that Link Grammar parses. A word that does not affect the structure is
// replaced by a proxy of its class, or is omitted. Sentences that differ only in such words then have the
// same linkages.

#include "core/syntax/tokens.h"

namespace loewner {

enum class InputVariant {
    Sentence,
    /// The tokens are the object of a fixed subject and verb.
    NounPhrase,
    /// Every content word is a proxy of its likeliest part of speech, and commas are omitted.
    Generic,
};

struct GrammarInput {
    std::vector<std::string> words;
    /// The token of each word; −1 for a word that was added.
    std::vector<int> tokenIndices;
    /// By token: the part of speech that its proxy stands for, or Any.
    std::vector<PartOfSpeech> fixedPartsOfSpeech;
};

GrammarInput buildGrammarInput(const Model& model, std::span<const Token> tokens, InputVariant variant);

/// Works around the library's treatment of present participles. All three spans are indexed by token.
void rewriteParticiples(std::span<const Token> tokens, std::span<std::string> words,
                        std::span<PartOfSpeech> fixedPartsOfSpeech);

/// Whether it ends in a question mark, or starts with a verb that precedes its subject.
bool isQuestion(std::span<const Token> tokens);

} // namespace loewner
