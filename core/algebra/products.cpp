#include "core/algebra/products.h"

#include "core/algebra/operator.h"
#include "core/algebra/tolerance.h"

namespace loewner {
namespace {

OperatorPtr roundNegligibleToZero(const OperatorPtr& result, double normProduct) {
    return result->getNorm() <= tolerance::rankTolerance * normProduct
               ? Operator::createZero(result->getDimensionCount())
               : result;
}

} // namespace

OperatorPtr computeHadamardProduct(const Operator& a, const Operator& b) {
    const double normProduct = a.getNorm() * b.getNorm();
    if (!a.hasFactor() || !b.hasFactor() ||
        a.getFactor().cols() * b.getFactor().cols() >= a.getDimensionCount()) {
        return roundNegligibleToZero(Operator::fromMatrix(a.toMatrix().cwiseProduct(b.toMatrix())),
                                     normProduct);
    }
    // (Σ uuᵀ) ⊙ (Σ vvᵀ) = Σ (u ⊙ v)(u ⊙ v)ᵀ
    const Index blockWidth = b.getFactor().cols();
    Matrix factor(a.getDimensionCount(), a.getFactor().cols() * blockWidth);
    for (Index column = 0; column < a.getFactor().cols(); ++column) {
        factor.middleCols(column * blockWidth, blockWidth) =
            a.getFactor().col(column).asDiagonal() * b.getFactor();
    }
    return roundNegligibleToZero(Operator::fromFactor(std::move(factor)), normProduct);
}

OperatorPtr computeBmult(const Operator& m, const Operator& x) {
    const auto& [values, vectors] = m.getEigensystem();
    if (!x.hasFactor() && 2 * values.size() >= m.getDimensionCount()) {
        return roundNegligibleToZero(applyCongruence(computePower(m, 0.5), x), m.getNorm() * x.getNorm());
    }
    // The product's support is in M's, so it is computed in that smaller space.
    const OperatorPtr restricted = applyCongruence(values.cwiseSqrt().asDiagonal() * vectors.transpose(), x);
    return roundNegligibleToZero(applyCongruence(vectors, *restricted), m.getNorm() * x.getNorm());
}

OperatorPtr computeKmult(const Operator& m, const Operator& x) {
    // K has M's eigenspaces. On each it is p P X P, which for a simple eigenvalue is the number p uᵀXu.
    const auto& [values, vectors] = m.getEigensystem();
    Eigensystem result{values.cwiseProduct(x.computeQuadraticForms(vectors)), vectors};
    for (Index first = 0, end = 1; first < values.size(); ++end) {
        if (end < values.size() &&
            values[end - 1] - values[end] <= tolerance::eigenvalueTolerance * values[end - 1]) {
            continue;
        }
        if (const Index multiplicity = end - first; multiplicity > 1) {
            const Matrix eigenspaceBasis = vectors.middleCols(first, multiplicity);
            const Eigensystem blockEigensystem = computeSymmetricEigensystem(
                applyCongruence(values.segment(first, multiplicity).cwiseSqrt().asDiagonal() *
                                    eigenspaceBasis.transpose(),
                                x)
                    ->toMatrix());
            result.values.segment(first, multiplicity) = blockEigensystem.values;
            result.vectors.middleCols(first, multiplicity) =
                multiplyMatrices(eigenspaceBasis, blockEigensystem.vectors);
        }
        first = end;
    }
    return roundNegligibleToZero(Operator::fromEigensystem(result), m.getNorm() * x.getNorm());
}

OperatorPtr computeNegation(const Operator& a) {
    if (a.getLargestEigenvalue() > 1 + tolerance::eigenvalueTolerance) {
        return nullptr;
    }
    const Matrix identity = Matrix::Identity(a.getDimensionCount(), a.getDimensionCount());
    return roundNegligibleToZero(Operator::fromMatrix(identity - a.toMatrix()), identity.norm());
}

} // namespace loewner
