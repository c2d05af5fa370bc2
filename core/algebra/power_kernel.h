#pragma once

// Sums X = Σ w φφᵀ of the states φ = u^⊗P, through the kernel ⟨φ, φ′⟩ = (u·u′)^P.

#include "core/algebra/solvers.h"

#include <bit>
#include <span>

namespace loewner {

struct WeightedState {
    std::span<const float> vector;
    /// u = inverseLength · vector
    double inverseLength = 1;
    double weight = 1;
};

using StateSpan = std::span<const WeightedState>;

/// The dimension of the symmetric tensors, in which the states lie: (d + P − 1) choose P.
double countSymmetricDimensions(std::size_t dimensionCount, int power);

/// The columns u. `states` is not empty.
template <typename Scalar>
Eigen::MatrixX<Scalar> gatherUnitVectors(StateSpan states) {
    Eigen::MatrixX<Scalar> columns(states.front().vector.size(), states.size());
    for (Index index = 0; index < columns.cols(); ++index) {
        const Eigen::Map<const Eigen::VectorXf> vector(states[index].vector.data(), columns.rows());
        columns.col(index) = vector.cast<Scalar>() * static_cast<Scalar>(states[index].inverseLength);
    }
    return columns;
}

/// Replaces each entry x by x^exponent.
template <typename Scalar>
void raiseEntries(Eigen::MatrixX<Scalar>& matrix, int exponent) {
    Eigen::ArrayX<Scalar> base(matrix.rows());
    for (auto column : matrix.colwise()) {
        base = column;
        // Square-and-multiply, from the second highest bit.
        for (auto bit = std::bit_floor(static_cast<unsigned>(exponent)) / 2; bit > 0; bit /= 2) {
            if ((exponent & bit) != 0) {
                column.array() *= column.array() * base;
            } else {
                column.array() *= column.array();
            }
        }
    }
}

/// (uᵢ·vⱼ)^exponent for the columns u of `left` and v of `right`.
template <typename Scalar>
Eigen::MatrixX<Scalar> computePowerKernel(const Eigen::MatrixX<Scalar>& left,
                                          const Eigen::MatrixX<Scalar>& right, int exponent) {
    Eigen::MatrixX<Scalar> kernel = left.transpose() * right;
    raiseEntries(kernel, exponent);
    return kernel;
}

Vector gatherWeights(StateSpan states);

struct SampledIndex {
    Index index = 0;
    /// The expected number of times that it is drawn.
    double expectedCount = 1;
};

/// A systematic sample of `count` indices, ascending, with probabilities proportional to `importances`. An
/// index whose expected count exceeds 1 repeats. `offset` is in (0, 1].
std::vector<SampledIndex> drawSystematicSample(const Vector& importances, Index count, double offset);

struct TraceEstimate {
    double value = 0;
    bool isApproximate = false;
};

/// tr(XY) = Σ wᵢwⱼ (uᵢ·uⱼ)^2P. It is exact up to `maxExactPairCount` pairs. Beyond, it is an unbiased
/// estimate from about `samplePairCount` pairs.
TraceEstimate computePowerProductTrace(StateSpan x, StateSpan y, int power, double maxExactPairCount,
                                       double samplePairCount);

/// ‖X‖², likewise. The estimate is best if similar states are adjacent, because it sums their pairs exactly.
TraceEstimate computePowerSquaredNorm(StateSpan x, int power, double maxExactPairCount,
                                      double samplePairCount);

} // namespace loewner
