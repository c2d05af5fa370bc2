#pragma once

#include "core/base/random.h"
#include "core/syntax/syntax_tree.h"

namespace loewner {

/// A sentence with quantifiers, negations, modifiers, relative clauses, conjunctions, conditions, pronouns
/// and unknown names. Its terms are lemmas of `lexicon`. The nodes are in preorder.
SyntaxTree drawSyntaxTree(const Lexicon& lexicon, Random& random);

} // namespace loewner
