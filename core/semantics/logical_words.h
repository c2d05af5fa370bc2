#pragma once

// The English words whose logic differs from that of their part of speech.

#include "core/semantics/polarity.h"
#include "core/syntax/function_words.h"

namespace loewner {

/// A fake gun is no gun.
bool isNonNarrowingModifier(const SyntaxNode& node);
/// Its standard depends on the noun: a small elephant is no small animal.
bool isScalarAdjective(const SyntaxNode& node);
/// It selects among everything else that the noun phrase says: "tallest", "first", "only".
bool isSuperlative(const SyntaxNode& node);
/// "taller", "more careful": whoever is taller need not be tall.
bool isComparative(const SyntaxTree& tree, NodeId id);
/// "a herd of deer", "a slice of bread": what holds of it holds of the noun after "of".
bool isPartitiveNoun(const SyntaxNode& node);
/// A partitive noun that says no more than "some": "a piece of bread", "a kind of dog".
bool isVacuousPartitive(const SyntaxNode& node);
/// It only marks a negative context: "ever", "at all".
bool isPolarityItem(const SyntaxNode& node);

/// For an adverb that does not narrow its verb ("seldom", "almost", "allegedly"), the polarity of the verb.
std::optional<Polarity> findAdverbPolarity(const SyntaxNode& node);

/// What a verb or an adjective implies about its complement clause.
struct ComplementLogic {
    Polarity polarity = Polarity::Upward;
    /// True for "manage to" and "know that", false for "fail to", and empty for "want to".
    std::optional<bool> impliedTruth{};
};

ComplementLogic getComplementLogic(const SyntaxTree& tree, NodeId head, NodeId complement);
/// For a verb whose object need not exist ("need", "lack"), the polarity of the object.
std::optional<Polarity> findIntensionalObjectPolarity(const SyntaxNode& verb);

/// For two prepositions, or two modals: "inside" entails "in", and "must" entails "may".
bool entailsFunctionWord(std::string_view specific, std::string_view general);

} // namespace loewner
