#pragma once

// The LAPACK and BLAS routines that the project uses. Each call runs on one thread.

#include "core/algebra/fwd.h"

#include <Eigen/Core>

#include <optional>

namespace loewner {

using Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

/// M = vectors · diag(values) · vectorsᵀ, with the values descending.
struct Eigensystem {
    Vector values;
    Matrix vectors;
};

Vector computeSymmetricEigenvalues(Matrix symmetric);
Eigensystem computeSymmetricEigensystem(Matrix symmetric);

/// Throws an Error unless `hasSucceeded`, which is false after non-convergence or overflow.
void throwIfSolverFailed(bool hasSucceeded);

/// Makes the entry of largest magnitude in each column positive, so that eigenvectors are deterministic.
void normalizeSigns(Matrix& vectors);

/// M = basis · coordinates = Q R, where M has at least as many rows as columns and Q has orthonormal columns.
struct QrFactorization {
    Matrix basis;
    Matrix coordinates;
};

QrFactorization computeQrFactorization(Matrix matrix);

/// R only, at half the cost.
Matrix computeQrCoordinates(Matrix matrix);

/// A unit vector orthogonal to the columns, which must be fewer than the rows.
Vector computeOrthogonalVector(Matrix matrix);

/// Whether a Cholesky factorisation succeeds.
bool isPositiveDefinite(Matrix symmetric);

/// The lower triangle of L⁻¹ A L⁻ᵀ for B = L Lᵀ. Returns nullopt unless B is positive definite.
std::optional<Matrix> reduceByCholeskyFactor(Matrix a, Matrix b);

/// left · right. A large product is computed in parallel blocks, each of which is a cancellation point.
Matrix multiplyMatrices(const Matrix& left, const Matrix& right);

/// lower += c V Vᵀ, in the lower triangle only
void addOuterProduct(Matrix& lower, const Eigen::Ref<const Matrix>& factor, double c);

/// The symmetric matrix with this lower triangle.
Matrix symmetrizeLowerTriangle(Matrix lower);

/// V Vᵀ
Matrix computeOuterProduct(const Matrix& factor);

/// VᵀV
Matrix computeGramMatrix(const Matrix& factor);

/// The indices of the `count` largest values, in descending order of value.
std::vector<Index> findLargestIndices(const Vector& values, std::size_t count);

DenseSquareMatrix toDenseSquareMatrix(const Matrix& symmetric);
std::vector<double> toStdVector(const Vector& vector);

} // namespace loewner
