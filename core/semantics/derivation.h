#pragma once

// The composition of one syntax tree from the operators of its words. See "Constructions" in docs/method.md.

#include "core/semantics/meaning.h"
#include "core/semantics/rules.h"
#include "core/semantics/scaling.h"
#include "core/syntax/syntax_tree.h"

namespace loewner {

/// An intermediate or final operator of a composition.
struct DerivationNode {
    std::string formula;
    /// Null for a tensor product.
    MeaningPtr meaning{};
    /// Two or more for a tensor product, and otherwise empty.
    std::vector<DerivationNode> factors{};

    /// False for an entry of Derivation that stands for no step.
    bool exists() const { return meaning || !factors.empty(); }
    /// Throws an Error for a tensor product, which is never formed.
    const Operator& getOperator(const TaskContext& context = {}) const;
};

struct Derivation {
    DerivationNode root;
    /// By NodeId: the operator of a content word or a pronoun, after scaling and `non-`.
    std::vector<DerivationNode> wordNodes;
    /// By NodeId: the result of combining the node's phrase with its parent.
    std::vector<DerivationNode> applicationNodes;
};

enum class DerivationPurpose {
    Operators,
    /// Gives each step instances that can be listed. The rule is `restrict` everywhere. A negation has the
    /// alternatives to its operand, and a quantified sentence has the instances of its subject.
    Members,
};

struct DerivationInput {
    const Model& model;
    const SyntaxTree& tree;
    /// By NodeId: the scaled operator of the node's term. Null if the node has no operator.
    std::vector<MeaningPtr> wordMeanings;
    /// An upper bound on the eigenvalues of `wordMeanings`, if the scaling gives one.
    double wordBound = 1;
    RulePtr rule;
    ScalingPtr scaling;
    DerivationPurpose purpose = DerivationPurpose::Operators;
};

/// Throws an Error if a negation is not positive under the scaling.
Derivation deriveTree(const DerivationInput& input, const TaskContext& context);

/// Whether the node has an entry in Derivation::wordNodes. One without an operator is I.
bool isComposedWord(const SyntaxNode& node);

/// Whether the derivation subtracts an operator from I.
bool hasComplement(const SyntaxTree& tree);

/// One more than the number of additions that the conjunctions of `tree` make.
int countSummands(const SyntaxTree& tree);

/// The rule named by the node's `@rule`, otherwise `phraseRule`. Throws a UsageError for an unknown name, and
/// if one of the two keeps factors and the other does not.
RulePtr resolveWordRule(const SyntaxNode& node, const RulePtr& phraseRule);

} // namespace loewner
