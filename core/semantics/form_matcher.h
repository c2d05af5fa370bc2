#pragma once

// Entailment between logical forms. The goal holds if its referents can be mapped to those of the facts so
// that each of its literals follows from a fact. "not A" follows from "not B" if B follows from A, so facts
// and goal exchange their roles inside a negation: that is downward monotonicity.

#include "core/semantics/logical_form.h"
#include "core/semantics/word_judge.h"

namespace loewner {

/// Indexed by ProofSide.
using TreePair = std::array<const SyntaxTree*, 2>;

/// A word of the goal, and the word of the facts from which it follows.
struct MatchLink {
    enum class Kind : std::uint8_t {
        Word,
        FunctionWord,
        /// Between the nouns whose quantifiers were compared.
        Quantity,
        Opposition,
        // The remaining kinds are faults.
        /// The lexicon does not list the replacement.
        UnlistedWord,
        SmallerQuantity,
        /// Nothing implies the subtree of `goal`. `fact` is equal to `goal`.
        Missing,
    };

    Kind kind = Kind::Word;
    WordReference fact;
    WordReference goal;

    bool isFault() const { return kind >= Kind::UnlistedWord; }
};

struct FaultLimit {
    std::size_t maxCount = 0;
    /// Otherwise the only fault is an UnlistedWord about which the lexicon is silent.
    bool allowsInvalidSteps = false;
};

/// Empty if no match is found within a fixed number of search steps.
std::optional<std::vector<MatchLink>> matchForms(const LogicalForm& facts, const LogicalForm& goal,
                                                 const TreePair& trees, WordJudge& judge, FaultLimit limit);

} // namespace loewner
