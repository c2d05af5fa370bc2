#pragma once

// Words that cannot both hold of one thing. It depends on the lexicon alone, not on the vectors.

#include "core/model/term.h"

namespace loewner {

enum class Opposition : std::uint8_t {
    None,
    /// hot and cold, man and woman; also through a head adjective or a hypernym: freezing and hot.
    Antonyms,
    /// Mutually exclusive nouns: dog and cat, oven and animal.
    DisjointKinds,
};

/// For the ordinary senses of both terms. Symmetric, and None if either is listed under the other.
Opposition findOpposition(const Lexicon& lexicon, const Term& a, const Term& b);

} // namespace loewner
