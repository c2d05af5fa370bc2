#pragma once

// Monotonicity: in which direction a part of a phrase may change so that the phrase entails the result.

#include "core/syntax/syntax_tree.h"

namespace loewner {

enum class Polarity : std::uint8_t {
    /// It may become more general: "some dogs bark" entails "some animals bark".
    Upward,
    /// It may become more specific: "all dogs bark" entails "all poodles bark".
    Downward,
    /// Only an equivalent may replace it: "most dogs bark".
    Neither,
};

/// The polarity of a position that has the polarity `inner` within one that has the polarity `outer`.
constexpr Polarity composePolarity(Polarity outer, Polarity inner) {
    return outer == Polarity::Neither || inner == Polarity::Neither ? Polarity::Neither
           : outer == inner                                         ? Polarity::Upward
                                                                    : Polarity::Downward;
}

struct PolarityMark {
    /// For replacing the node's word. A hypernym keeps the entailment if Upward, and a hyponym if Downward.
    Polarity word = Polarity::Upward;
    /// For the node's narrowing modifiers. Dropping one keeps the entailment if Upward, and adding one if
    /// Downward. It differs from `word` for "non-dogs", and for the noun of "small elephants".
    Polarity modifiers = Polarity::Upward;

    bool operator==(const PolarityMark&) const = default;
};

/// Indexed by node. A function word has the polarity of the phrase that it belongs to.
std::vector<PolarityMark> markPolarity(const SyntaxTree& tree);

} // namespace loewner
