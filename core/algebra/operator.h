#pragma once

#include "core/algebra/solvers.h"
#include "core/base/lazy.h"

namespace loewner {

/// A positive semidefinite d×d matrix A: immutable, and safe to share between threads.
///
/// A sum of n < d rank-one terms is stored as its d×n factor V, with A = V Vᵀ, which reduces most operations
/// to n×n problems. Most words have only a few instances.
class Operator {
public:
    static OperatorPtr fromFactor(Matrix factor);
    static OperatorPtr fromMatrix(Matrix symmetric);
    /// The eigenvalues may be in any order, and the eigenvectors must be orthonormal. They are cached.
    static OperatorPtr fromEigensystem(const Eigensystem& system);
    static OperatorPtr createZero(Index dimensionCount);

    Index getDimensionCount() const { return storage_.rows(); }
    bool hasFactor() const { return storage_.cols() < storage_.rows(); }
    /// Whether the eigensystem is cached.
    bool isDecomposed() const { return eigensystem_.isComputed(); }
    /// V. Requires hasFactor().
    const Matrix& getFactor() const { return storage_; }
    Matrix toMatrix() const;
    /// VᵀV, which has the non-zero eigenvalues of V Vᵀ, or else A itself.
    Matrix computeReducedMatrix() const;
    /// lower += c A, in the lower triangle only, which is all that the solvers read.
    void addTo(Matrix& lower, double c) const;

    double getTrace() const { return trace_; }
    /// The Frobenius norm.
    double getNorm() const;
    bool isZero() const { return getTrace() <= 0; }

    /// The non-zero eigenvalues, descending.
    const Vector& getEigenvalues() const;
    /// The non-zero eigenvalues and their eigenvectors, which span the support.
    const Eigensystem& getEigensystem() const;
    double getLargestEigenvalue() const;
    /// A unit vector in the null space. Requires hasFactor().
    const Vector& getNullVector() const;

    /// −Σ p ln p over the eigenvalues p of A / tr A.
    double computeEntropy() const;

    /// vᵀ A v for each column v.
    Vector computeQuadraticForms(const Matrix& columns) const;

private:
    friend OperatorPtr scaleOperator(const Operator& a, double c);
    friend OperatorPtr applyCongruence(const Matrix& t, const Operator& a);
    friend double computeProductTrace(const Operator& a, const Operator& b);

    explicit Operator(Matrix storage)
        : storage_(std::move(storage)), trace_(hasFactor() ? storage_.squaredNorm() : storage_.trace()) {}

    /// V if it has fewer columns than rows, and otherwise A.
    Matrix storage_;
    double trace_;
    Lazy<double> norm_;
    Lazy<Vector> eigenvalues_;
    Lazy<Eigensystem> eigensystem_;
    Lazy<Vector> nullVector_;
};

/// c A, for c > 0
OperatorPtr scaleOperator(const Operator& a, double c);

/// x A + y B, for x, y > 0
OperatorPtr computeWeightedSum(double x, const Operator& a, double y, const Operator& b);

/// T A Tᵀ
OperatorPtr applyCongruence(const Matrix& t, const Operator& a);

/// tr(A B)
double computeProductTrace(const Operator& a, const Operator& b);

/// A matrix U with U Uᵀ = A.
Matrix computeFactor(const Operator& a);

/// A^exponent on the support of A, and 0 elsewhere.
Matrix computePower(const Operator& a, double exponent);

} // namespace loewner
