#pragma once

#include "core/syntax/linkage_reader.h"

namespace loewner {

/// A mutable tree in which node i is token i. A node that was merged into another has no surface form.
struct TreeDraft {
    std::vector<Token> tokens;
    std::vector<SyntaxNode> nodes;

    std::vector<NodeId> findChildren(NodeId id) const;
    std::optional<NodeId> findChild(NodeId id, SyntaxRole role) const;
    /// The conjuncts of a conjunction, at any depth, or else `id` itself.
    std::vector<NodeId> findConjuncts(NodeId id) const;
    /// `child` replaces its parent, and adopts the parent and its other children.
    void promoteChild(NodeId child, SyntaxRole oldParentRole = SyntaxRole::Marker);
    /// Calls each pass on every node, from the right, so that "been" precedes "has" in "has been seen".
    void applyPasses(std::initializer_list<void (*)(TreeDraft&, NodeId)> passes);
};

/// The part of normalizeDependencies that concerns determiners and the other words before a noun.
void normalizeNounPhrases(TreeDraft& draft);

/// Makes content words the heads, and gives the arguments their roles. The nodes have no terms.
TreeDraft normalizeDependencies(std::span<const Token> tokens, std::span<const Dependency> dependencies);

/// Merges names, and with `mergesCompounds` the compounds that the dictionary lists, and finds the terms.
SyntaxTree buildSyntaxTree(const Model& model, TreeDraft draft, std::span<const Dependency> dependencies,
                           bool mergesCompounds);

} // namespace loewner
