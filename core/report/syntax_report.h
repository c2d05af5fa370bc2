#pragma once

#include "core/syntax/syntax_tree.h"

namespace loewner {

/// The word's function in its phrase: "subject", "verb", "adjective".
std::string formatRole(const SyntaxNode& node);

} // namespace loewner
