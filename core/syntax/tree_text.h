#pragma once

#include "core/syntax/syntax_tree.h"

namespace loewner {

enum class TextStyle {
    /// For display.
    Label,
    /// Input text with only the tags that were typed or that select senses.
    Untagged,
    /// Input text with a tag on every word that has a term.
    Tagged,
};

std::string formatTreeText(const SyntaxTree& tree, TextStyle style);

/// The node as a word of English input text. `style` is Untagged or Tagged.
std::string formatInputWord(const SyntaxNode& node, TextStyle style);

/// Joins words with spaces, except before punctuation and clitics.
void appendWord(std::string& text, std::string_view word);

} // namespace loewner
