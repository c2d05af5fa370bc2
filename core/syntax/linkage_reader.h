#pragma once

// Directs the links of a linkage from head to dependent, and gives the result a cost.

#include "core/syntax/grammar_input.h"
#include "core/syntax/link_grammar.h"

namespace loewner {

/// The attachment of one token. Function words are still heads: "is" heads "running", and "that" its clause.
struct Dependency {
    std::optional<std::size_t> head;
    SyntaxRole role = SyntaxRole::Root;
    WordClass wordClass = WordClass::Any;
    std::optional<SyntaxRole> gapRole;
    /// A past participle after a noun: "a car parked here".
    bool isReducedPassive = false;
    bool isParticle = false;
    bool isGivenName = false;
    /// It forms one word with the next token: "New York".
    bool joinsNextToken = false;
};

struct DependencyParse {
    /// One for each token. They form a tree.
    std::vector<Dependency> dependencies;
    /// Roughly −ln of the probability.
    double cost = 0;
    /// The tokens that do not fit the grammar, and are attached to a neighbour.
    std::vector<std::size_t> unlinkedTokens;
    std::size_t costliestToken = 0;
};

DependencyParse readLinkage(std::span<const Token> tokens, const GrammarInput& input,
                            const GrammarLinkage& linkage);

/// Joins the fragments of `parse` into one tree. `isLinked` is false for a token that has no link.
void attachRemainingTokens(std::span<const Token> tokens, const std::vector<bool>& isLinked,
                           DependencyParse& parse);

/// The cost of token `index` under its head: lower for short dependencies and for common constructions.
double computeAttachmentCost(std::span<const Token> tokens, std::span<const Dependency> dependencies,
                             std::size_t index);

bool hasDependent(std::span<const Dependency> dependencies, std::size_t head, SyntaxRole role);

/// Sets the head of `dependent`, unless it has one or a cycle would result. Returns whether it did.
bool attachToken(std::vector<Dependency>& dependencies, std::size_t dependent, std::size_t head,
                 SyntaxRole role);

} // namespace loewner
