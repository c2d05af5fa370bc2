#pragma once

// The meaning of a noun's determiner and numeral.

#include "core/semantics/polarity.h"

namespace loewner {

struct Quantifier {
    enum class Kind : std::uint8_t {
        /// "a", "some", "the", "three", "at least three", "more than two", and a bare noun.
        AtLeast,
        /// "no", "few", "at most two", "fewer than three": the negation of AtLeast.
        FewerThan,
        Exactly,
        All,
        NotAll,
        /// "most", "half", and "many" in a subject: it depends on how many there are of the noun.
        Proportion,
        /// "only dogs bark": nothing else does.
        Only,
    };

    /// The `count` of "many" and "a lot of", which are comparable with no numeral but one.
    static constexpr double vagueCount = -1;
    /// The `count` of "fewer than half", the only Proportion whose scope is downward.
    static constexpr double minority = -0.5;

    Kind kind = Kind::AtLeast;
    /// A number of things; for Proportion, the least fraction, or `vagueCount`.
    double count = 1;
    /// "the", "this", a possessor, a name or a personal pronoun.
    bool isDefinite = false;

    Polarity getRestrictorPolarity() const;
    Polarity getScopePolarity() const;
};

/// For the head of a noun phrase. A bare noun is read with "some", except as the subject of a generic
/// statement: "dogs are animals". "any" is universal in a subject or after a modal if `context` is Upward.
Quantifier readQuantifier(const SyntaxTree& tree, NodeId noun, Polarity context = Polarity::Upward);

/// The words that readQuantifier reads: the noun's determiners and numerals, with their descendants.
std::vector<NodeId> findQuantifierNodes(const SyntaxTree& tree, NodeId noun);

} // namespace loewner
