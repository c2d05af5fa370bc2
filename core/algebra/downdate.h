#pragma once

// The negative eigenvalues of B − V Vᵀ, for a positive d×d matrix B that is already decomposed and a d×n
// factor V.
//
// There are at most n. By the Schur complement, −μ is one exactly when S(μ) = Vᵀ (B + μI)⁻¹ V has the
// eigenvalue 1. Every eigenvalue of this n×n matrix decreases in μ, so each gives at most one root.

#include "core/algebra/solvers.h"

#include <optional>

namespace loewner {

/// The eigenvalues below −tolerance, for tolerance > 0. Returns nullopt if a root does not converge.
std::optional<Vector> computeDowndateNegativeEigenvalues(const Eigensystem& b, const Matrix& factor,
                                                         double tolerance);

} // namespace loewner
