#pragma once

#include <algorithm>

namespace loewner::tolerance {

/// An eigenvalue of an operator is non-zero if it exceeds rankTolerance · the largest eigenvalue.
/// A product is zero if its norm is at most rankTolerance · the product of its operands' norms.
constexpr double rankTolerance = 1e-13;

/// B's support contains A's if at most eigenvalueTolerance · tr A lies outside it.
/// Adjacent eigenvalues share an eigenspace if they differ by at most eigenvalueTolerance · the larger.
/// Negation accepts eigenvalues up to 1 + eigenvalueTolerance.
constexpr double eigenvalueTolerance = 1e-9;

/// An eigenvalue of B − A up to this magnitude is 0. The norms of composed operators can differ by a factor
/// above 1e9.
constexpr double computeDifferenceTolerance(double normA, double normB) {
    return eigenvalueTolerance * std::min(normA, normB) + rankTolerance * std::max(normA, normB);
}

} // namespace loewner::tolerance
