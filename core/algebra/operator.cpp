#include "core/algebra/operator.h"

#include "core/algebra/large_solvers.h"
#include "core/algebra/tolerance.h"

#include <algorithm>
#include <cmath>

namespace loewner {
namespace {

/// `eigenvalues` must be descending.
Index computeNumericalRank(const Vector& eigenvalues) {
    return eigenvalues.size() == 0
               ? 0
               : (eigenvalues.array() > tolerance::rankTolerance * std::max(eigenvalues[0], 0.0)).count();
}

} // namespace

OperatorPtr Operator::fromFactor(Matrix factor) {
    return OperatorPtr(
        new Operator(factor.cols() < factor.rows() ? std::move(factor) : computeOuterProduct(factor)));
}

OperatorPtr Operator::fromMatrix(Matrix symmetric) {
    return OperatorPtr(new Operator(std::move(symmetric)));
}

OperatorPtr Operator::fromEigensystem(const Eigensystem& system) {
    std::vector<Index> indices = findLargestIndices(system.values, system.values.size());
    indices.resize(computeNumericalRank(system.values(indices)));
    Eigensystem truncated{system.values(indices), system.vectors(Eigen::all, indices)};
    OperatorPtr result = fromFactor(truncated.vectors * truncated.values.cwiseSqrt().asDiagonal());
    result->eigensystem_.get([&] { return std::move(truncated); });
    return result;
}

OperatorPtr Operator::createZero(Index dimensionCount) {
    return fromFactor(Matrix(dimensionCount, 0));
}

Matrix Operator::toMatrix() const {
    throwIfCancelled();
    return hasFactor() ? computeOuterProduct(storage_) : storage_;
}

Matrix Operator::computeReducedMatrix() const {
    return hasFactor() ? computeGramMatrix(storage_) : storage_;
}

void Operator::addTo(Matrix& lower, double c) const {
    throwIfCancelled();
    if (hasFactor()) {
        addOuterProduct(lower, storage_, c);
    } else {
        for (Index column = 0; column < getDimensionCount(); ++column) {
            lower.col(column).tail(getDimensionCount() - column) +=
                c * storage_.col(column).tail(getDimensionCount() - column);
        }
    }
}

double Operator::getNorm() const {
    return norm_.get([&] { return hasFactor() ? computeReducedMatrix().norm() : storage_.norm(); });
}

const Vector& Operator::getEigenvalues() const {
    return eigenvalues_.get([&]() -> Vector {
        if (isDecomposed()) {
            return getEigensystem().values;
        }
        const Vector eigenvalues = computeSymmetricEigenvalues(computeReducedMatrix());
        return eigenvalues.head(computeNumericalRank(eigenvalues));
    });
}

const Eigensystem& Operator::getEigensystem() const {
    return eigensystem_.get([&] {
        // V = Q R gives A = Q (R Rᵀ) Qᵀ. Unlike VᵀV, this keeps the small eigenvectors orthogonal.
        const QrFactorization qr = hasFactor() ? computeQrFactorization(storage_) : QrFactorization();
        const Eigensystem full =
            computeSymmetricEigensystem(hasFactor() ? computeOuterProduct(qr.coordinates) : storage_);
        throwIfCancelled();
        const Index rank = computeNumericalRank(full.values);
        Eigensystem truncated{full.values.head(rank), full.vectors.leftCols(rank)};
        if (hasFactor()) {
            truncated.vectors = multiplyMatrices(qr.basis, truncated.vectors);
            normalizeSigns(truncated.vectors);
        }
        return truncated;
    });
}

double Operator::getLargestEigenvalue() const {
    return getEigenvalues().size() > 0 ? getEigenvalues()[0] : 0;
}

const Vector& Operator::getNullVector() const {
    return nullVector_.get([&] { return computeOrthogonalVector(storage_); });
}

double Operator::computeEntropy() const {
    const Eigen::ArrayXd p = getEigenvalues() / getEigenvalues().sum();
    return -(p * p.log()).sum();
}

Vector Operator::computeQuadraticForms(const Matrix& columns) const {
    if (columns.cols() == 0) {
        return {};
    }
    if (2 * static_cast<double>(storage_.size() * columns.cols()) > maxUninterruptedFlopCount) {
        const Matrix projections = multiplyMatrices(columns.transpose(), storage_);
        return hasFactor() ? Vector(projections.rowwise().squaredNorm())
                           : Vector(projections.cwiseProduct(columns.transpose()).rowwise().sum());
    }
    if (hasFactor()) {
        return (storage_.transpose() * columns).colwise().squaredNorm();
    }
    // A = L + Lᵀ − D, for its lower triangle L and its diagonal D.
    const Matrix image = storage_.triangularView<Eigen::Lower>() * columns;
    return (2 * image - storage_.diagonal().asDiagonal() * columns).cwiseProduct(columns).colwise().sum();
}

OperatorPtr scaleOperator(const Operator& a, double c) {
    OperatorPtr result(new Operator((a.hasFactor() ? std::sqrt(c) : c) * a.storage_));
    // Scalings and negation read the largest eigenvalue repeatedly.
    if (a.eigenvalues_.isComputed()) {
        result->eigenvalues_.get([&]() -> Vector { return c * a.getEigenvalues(); });
    }
    return result;
}

OperatorPtr computeWeightedSum(double x, const Operator& a, double y, const Operator& b) {
    if (!a.hasFactor() || !b.hasFactor()) {
        return Operator::fromMatrix(x * a.toMatrix() + y * b.toMatrix());
    }
    Matrix jointFactor(a.getDimensionCount(), a.getFactor().cols() + b.getFactor().cols());
    jointFactor << std::sqrt(x) * a.getFactor(), std::sqrt(y) * b.getFactor();
    return Operator::fromFactor(std::move(jointFactor));
}

OperatorPtr applyCongruence(const Matrix& t, const Operator& a) {
    throwIfCancelled();
    if (a.hasFactor()) {
        return Operator::fromFactor(multiplyMatrices(t, a.getFactor()));
    }
    if (2 * t.cols() < t.rows()) {
        // An operator embedded in a much larger space is cheaper as a factor.
        return Operator::fromFactor(multiplyMatrices(t, computeFactor(a)));
    }
    return Operator::fromMatrix(
        symmetrizeLowerTriangle(multiplyMatrices(multiplyMatrices(t, a.storage_), t.transpose())));
}

double computeProductTrace(const Operator& a, const Operator& b) {
    if (a.hasFactor()) {
        return b.computeQuadraticForms(a.getFactor()).sum();
    }
    return b.hasFactor() ? computeProductTrace(b, a) : a.storage_.cwiseProduct(b.storage_).sum();
}

Matrix computeFactor(const Operator& a) {
    return a.hasFactor() ? a.getFactor()
                         : a.getEigensystem().vectors * a.getEigensystem().values.cwiseSqrt().asDiagonal();
}

Matrix computePower(const Operator& a, double exponent) {
    const auto& [values, vectors] = a.getEigensystem();
    throwIfCancelled();
    const Vector halfPowers = values.array().pow(exponent / 2);
    return computeOuterProduct(vectors * halfPowers.asDiagonal());
}

} // namespace loewner
