#pragma once

#include "core/algebra/solvers.h"

namespace loewner {

/// M(pivots, pivots) = factor · factorᵀ, for a positive semidefinite M.
struct PivotedCholesky {
    /// Lower trapezoidal, with one column for each pivot above the tolerance.
    Matrix factor;
    std::vector<Index> pivots;
};

/// Only the lower triangle is read. `tolerance` is absolute.
PivotedCholesky computePivotedCholesky(Matrix semidefinite, double tolerance);

} // namespace loewner
