#pragma once

// Parses the phrases of the paper, whose words need no inflection and no agreement, by this grammar:
//
//     phrase = nouns | [nouns] ["do not"] verb [[nouns] nouns]
//     nouns  = ["a" | "the" | "some"] {adjective} {noun} noun
//
// "not" or "non-" may precede any word.

#include "core/syntax/tokens.h"

namespace loewner {

struct SimpleParses {
    /// The most probable first.
    std::vector<SyntaxTree> trees;
    /// False if there is no tree, or if the grammar of English may have a better one, as for "dogs run fast".
    bool isConclusive = false;
    /// Whether the grammar covers every function word of the input.
    bool coversFunctionWords = false;
    /// The index of the first token that no parse consumes.
    std::size_t consumedTokenCount = 0;
};

SimpleParses parseSimplePhrase(const Model& model, std::span<const Token> tokens);

} // namespace loewner
