#pragma once

// The operations from which a derivation is built.

#include "core/semantics/derivation.h"

namespace loewner {

/// The composition of some of the words of a phrase.
struct Constituent {
    /// In parentheses if it needs them as an operand.
    std::string formula;
    /// Null if there are `factors`.
    MeaningPtr meaning{};
    std::vector<Constituent> factors{};
    int wordCount = 1;
    /// An upper bound on the eigenvalues that depends only on the structure of the phrase, so that negation
    /// reverses the order between phrases of one structure.
    double bound = 1;
    bool isIdentity = false;
    /// A negation under DerivationPurpose::Members, which restricts by restrictInstancesByAbsence.
    bool isAbsence = false;
    /// The operand, if this is a negation.
    std::shared_ptr<const Constituent> negatedOperand{};

    DerivationNode toDerivationNode() const;
};

/// I, for a word without an operator.
Constituent createIdentityConstituent(const Model& model);

Constituent applyRule(const Rule& rule, const Constituent& functor, const Constituent& argument,
                      RuleApplication::Kind kind, const TaskContext& context);

/// A + B. Tensor products are in different spaces, so their factors are concatenated.
Constituent addConstituents(const Constituent& a, const Constituent& b, const TaskContext& context);

/// c I − X, where c is the larger of 1 and the bound of X. A tensor product is negated factor by factor.
/// Throws an Error if the result is not positive.
Constituent negateConstituent(const Constituent& operand, const DerivationInput& input,
                              const TaskContext& context);

} // namespace loewner
