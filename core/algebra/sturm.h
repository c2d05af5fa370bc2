#pragma once

// Eigenvalues of a tridiagonal matrix T, by bisection.
//
// The pivots of T − xI are qᵢ = dᵢ − x − eᵢ² / qᵢ₋₁, and the negative ones count T's eigenvalues below x.

#include "core/algebra/tridiagonal.h"

namespace loewner {

/// The eigenvalues below `upperBound`, ascending. None may lie below `lowerBound`.
Vector computeEigenvaluesInRange(const TridiagonalMatrix& t, double lowerBound, double upperBound);

/// Every eigenvalue, descending. Only the lower triangle is read.
Vector computeEigenvaluesByBisection(const Matrix& symmetric);

/// For a non-zero positive semidefinite matrix. Only the lower triangle is read.
double computeLargestEigenvalue(const Matrix& positive);

} // namespace loewner
