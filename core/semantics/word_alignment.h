#pragma once

// The alignment of the words of two sentences, in their order and regardless of their trees.

#include "core/syntax/syntax_tree.h"

namespace loewner {

/// Words of the two trees that lie between the same two matches. One list may be empty.
struct AlignmentGap {
    std::vector<NodeId> ids{};
    std::vector<NodeId> otherIds{};
};

struct WordAlignment {
    /// For each node of the other tree, the node with the same word.
    std::vector<std::optional<NodeId>> idByOtherId;
    std::vector<AlignmentGap> gaps{};
    /// Whether only the first tree has "there is", so that the forms of "be" were left out.
    bool omitsAuxiliaries = false;
};

bool isPunctuationNode(const SyntaxNode& node);

/// By a longest common subsequence, whose matches are the earliest, or the latest if `isReversed`. Ignores
/// punctuation. Empty unless it has more than half the words of `tree`.
std::optional<WordAlignment> alignWords(const SyntaxTree& tree, const SyntaxTree& other, bool isReversed);

} // namespace loewner
