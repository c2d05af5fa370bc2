#pragma once

// The pregroup types of a phrase's words, and the contractions that reduce them to one wire.

#include "core/syntax/syntax_tree.h"

namespace loewner {

struct SimpleType {
    /// n for a noun, s for a sentence, and p for any other predicate.
    char base = 'n';
    /// −1 for a left adjoint and 1 for a right adjoint. Adjacent types contract if this rises by 1.
    int adjointOrder = 0;

    SimpleType getLeftAdjoint() const { return {base, adjointOrder - 1}; }
    SimpleType getRightAdjoint() const { return {base, adjointOrder + 1}; }
    /// "n", "nʳ", "nˡˡ"
    std::string formatText() const;

    bool operator==(const SimpleType&) const = default;
};

struct PregroupReduction {
    struct Word {
        /// Empty for a relative pronoun that the text omits: "the cat [that] dogs chase".
        std::optional<NodeId> node{};
        /// Indices into `wires`, from left to right. A marker, such as an auxiliary, has none.
        std::vector<std::size_t> wires{};
        /// For a relative pronoun, the three wires that its spider joins. It discards the clause's s.
        std::vector<std::size_t> spiderWires{};
    };

    struct Cup {
        /// Indices into `wires`.
        std::size_t left = 0;
        std::size_t right = 0;
        /// The node whose phrase the cup applies, as in Derivation::applicationNodes. Empty if the cup only
        /// passes an argument through a modifier.
        std::optional<NodeId> node{};
        /// 1 for a cup that encloses no other.
        int depth = 1;
    };

    /// In text order.
    std::vector<Word> words;
    /// From left to right.
    std::vector<SimpleType> wires;
    std::vector<Cup> cups;
    /// The uncontracted wires: s or n, and also nʳ for a verb phrase.
    std::vector<std::size_t> openWires;
};

/// Cups cross only where the dependencies of `tree` do.
PregroupReduction reduceTree(const SyntaxTree& tree);

} // namespace loewner
