#pragma once

#include "core/syntax/syntax_tree.h"

namespace loewner {

/// A word, a noun phrase, a verb phrase or a sentence.
struct Phrase {
    SyntaxTree tree;

    static Phrase fromTerm(Term term);
    static Phrase fromTree(SyntaxTree tree) { return {std::move(tree)}; }

    /// Whether it is one word with a term, not negated, and with at most "a", "the" or "some" before it.
    bool isWord() const;
    /// The term of the root, which has one if `isWord()`.
    const Term& getTerm() const;
    /// Whether a node is negated or has the role Negation.
    bool hasNegation() const;

    /// With every tag, so that it parses back to this reading: "not dog.n run.v", "all dogs.n bark.v".
    std::string formatText() const;
    /// For a sentence or a legend: "non-dogs run".
    std::string formatLabel() const;
};

} // namespace loewner
