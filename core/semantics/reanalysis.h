#pragma once

// Other analyses of a pair of trees. A proof needs the words that two sentences share to have the same
// structure, which two independent parses do not guarantee.

#include "core/semantics/word_judge.h"

namespace loewner {

struct Reanalysis {
    SyntaxTree tree;
    /// For each node of `tree`, the node of the user's tree that contains its word.
    std::vector<NodeId> originalIds;
};

/// `tree` itself. An untagged word that is compared with a verb phrase becomes a verb.
Reanalysis createInitialAnalysis(const SyntaxTree& tree, const SyntaxTree& other);

/// Gives the noun phrases of both trees one form: it splits a compound that only one has ("tennis ball"), and
/// equates "the trunk of a tree" with "the tree trunk", and "a group of men" with "men".
std::array<Reanalysis, 2> regroupNounPhrases(const Model& model, const WordComparer& comparer,
                                             const Reanalysis& first, const Reanalysis& second);

/// The words of `analysis` with the structure that they have in `donor`. Empty unless they are the words of
/// `donor` with phrases omitted and single words replaced, or with modifiers inserted.
std::optional<Reanalysis> transferStructure(const Model& model, const Reanalysis& analysis,
                                            const SyntaxTree& donor);

} // namespace loewner
