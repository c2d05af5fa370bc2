#pragma once

// The products and the negation of positive operators. A result that is zero up to rounding is exactly zero.

#include "core/algebra/fwd.h"

namespace loewner {

/// A ⊙ B, entrywise
OperatorPtr computeHadamardProduct(const Operator& a, const Operator& b);

/// B(M, X) = M^½ X M^½, also called phaser
OperatorPtr computeBmult(const Operator& m, const Operator& x);

/// K(M, X) = Σ pᵢ Pᵢ X Pᵢ for M = Σ pᵢ Pᵢ, also called fuzz. Each Pᵢ projects on a whole eigenspace, so that
/// the result does not depend on the solver's basis.
OperatorPtr computeKmult(const Operator& m, const Operator& x);

/// I − A, or null if that is not positive semidefinite.
OperatorPtr computeNegation(const Operator& a);

} // namespace loewner
