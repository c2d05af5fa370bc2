#pragma once

#include "core/syntax/tokens.h"

namespace loewner {

struct EnglishParses {
    /// The most probable first. Empty if the best parse is implausible.
    std::vector<SyntaxTree> trees;
    bool hasUnlinkedToken = false;
    /// The token that fits worst in the best parse. Empty if there is no parse at all.
    std::optional<std::size_t> worstTokenIndex;
};

/// Parses with Link Grammar, and ranks its linkages with WordNet's frequencies.
EnglishParses parseEnglish(const Model& model, std::span<const Token> tokens, std::size_t maxTreeCount);

} // namespace loewner
