#pragma once

// Householder's reduction of a symmetric matrix M to a tridiagonal one with the same eigenvalues.
//
// Each step eliminates a column by a reflection I − uuᵀ, which turns M into M − uwᵀ − wuᵀ for p = Mu and
// w = p − ½(uᵀp)u. Here one pass over M applies a step and finds the next step's p. With AVX-512 that takes
// under half the time of LAPACK's dsytrd at 300 rows, and with AVX2 about the same.

#include "core/algebra/solvers.h"

namespace loewner {

struct TridiagonalMatrix {
    Vector diagonal;
    /// `subdiagonal[i]` is the entry (i, i − 1), and `subdiagonal[0]` is 0.
    Vector subdiagonal;
};

/// Only the lower triangle is read.
TridiagonalMatrix reduceToTridiagonal(const Matrix& symmetric);

} // namespace loewner
