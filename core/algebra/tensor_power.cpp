#include "core/algebra/tensor_power.h"

#include "core/algebra/pivoted_cholesky.h"
#include "core/algebra/power_estimate.h"
#include "core/algebra/sturm.h"
#include "core/algebra/tolerance.h"
#include "core/base/cancellation.h"
#include "core/base/thread_pool.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace loewner {
namespace {

/// The norms of two large words that differ little are exact up to this many pairs of states.
constexpr double maxPairCountOfExactNorm = 1e8;
/// The budgets, in pairs of states, where the scores are estimated anyway. The trace of the two unshared
/// parts has the larger one, because a few near neighbors can dominate it.
constexpr double normSamplePairCount = 2.5e6;
constexpr double unsharedSamplePairCount = 8e6;
constexpr Index powerRowBlockSize = 128;

/// A = shared + excess[0] and B = shared + excess[1], so B − A = excess[1] − excess[0].
struct SplitSummands {
    std::vector<WeightedState> shared;
    std::array<std::vector<WeightedState>, 2> excess;

    std::size_t getUnsharedCount() const { return excess[0].size() + excess[1].size(); }
};

SplitSummands splitSummands(std::span<const PowerSummand> summands) {
    constexpr std::size_t chunkSize = 2048;
    std::vector<double> lengths(summands.size());
    parallelForChunks(summands.size(), chunkSize, [&](std::size_t first, std::size_t size) {
        for (std::size_t index = first; index < first + size; ++index) {
            const std::span<const float> vector = summands[index].vector;
            lengths[index] =
                Eigen::Map<const Eigen::VectorXf>(vector.data(), std::ssize(vector)).cast<double>().norm();
        }
    });
    SplitSummands split;
    for (const auto& [summand, length] : std::views::zip(summands, lengths)) {
        const auto& [vector, weightInA, weightInB] = summand;
        // The inverse of a shorter length overflows a float.
        if (length < std::numeric_limits<float>::min()) {
            continue;
        }
        if (const double sharedWeight = std::min(weightInA, weightInB); sharedWeight > 0) {
            split.shared.push_back({vector, 1 / length, sharedWeight});
        }
        if (weightInA != weightInB) {
            split.excess[weightInA > weightInB ? 0 : 1].push_back(
                {vector, 1 / length, std::abs(weightInB - weightInA)});
        }
    }
    return split;
}

/// A row for each state, with √w φ in an orthonormal basis of the symmetric tensors: each monomial of u times
/// the square root of its multinomial coefficient.
Matrix computeSymmetricCoordinates(StateSpan states, int power) {
    struct LastVariable {
        Index index = 0;
        int exponent = 0;
    };
    const Matrix variables = gatherUnitVectors<double>(states).transpose();
    Matrix monomials = gatherWeights(states).cwiseSqrt();
    std::vector<LastVariable> lastVariables(1);
    for (int degree = 1; degree <= power; ++degree) {
        Matrix products(monomials.rows(), std::lround(countSymmetricDimensions(variables.cols(), degree)));
        std::vector<LastVariable> productVariables;
        for (Index column = 0; column < monomials.cols(); ++column) {
            const LastVariable last = lastVariables[column];
            for (Index index = last.index; index < variables.cols(); ++index) {
                const int exponent = index == last.index ? last.exponent + 1 : 1;
                products.col(std::ssize(productVariables)) =
                    std::sqrt(static_cast<double>(degree) / exponent) *
                    monomials.col(column).cwiseProduct(variables.col(index));
                productVariables.push_back({index, exponent});
            }
        }
        monomials = std::move(products);
        lastVariables = std::move(productVariables);
    }
    return monomials;
}

/// The lower triangle of B − A on the symmetric tensors.
Matrix computeSymmetricDifference(const SplitSummands& split, int power, Index symmetricDimensionCount) {
    constexpr std::size_t chunkSize = 512;
    Matrix lower = Matrix::Zero(symmetricDimensionCount, symmetricDimensionCount);
    for (const std::size_t side : {0, 1}) {
        for (const auto chunk : split.excess[side] | std::views::chunk(chunkSize)) {
            throwIfCancelled();
            addOuterProduct(lower, computeSymmetricCoordinates(chunk, power).transpose(), side == 0 ? -1 : 1);
        }
    }
    return lower;
}

/// The lower triangle of RᵀSR, which is B − A on the span of the unshared states. RRᵀ is their Gram matrix,
/// and S holds their signed weights.
Matrix computeSpanDifference(const SplitSummands& split, int power) {
    std::vector<WeightedState> states = split.excess[0];
    states.append_range(split.excess[1]);
    Matrix gram = computeGramMatrix(gatherUnitVectors<double>(states));
    raiseEntries(gram, power);
    throwIfCancelled();
    const auto [factor, pivots] = computePivotedCholesky(std::move(gram), tolerance::rankTolerance);

    Matrix lower = Matrix::Zero(factor.cols(), factor.cols());
    for (Index first = 0; first < factor.rows(); first += powerRowBlockSize) {
        throwIfCancelled();
        const Index end = std::min(first + powerRowBlockSize, factor.rows());
        // The rows before `end` are zero from that column on.
        const Index width = std::min(end, factor.cols());
        for (const bool isInA : {true, false}) {
            Matrix columns(width, end - first);
            Index columnCount = 0;
            for (Index row = first; row < end; ++row) {
                if ((pivots[row] < std::ssize(split.excess[0])) == isInA) {
                    columns.col(columnCount++) =
                        std::sqrt(states[pivots[row]].weight) * factor.row(row).head(width);
                }
            }
            if (columnCount > 0) {
                lower.topLeftCorner(width, width)
                    .selfadjointView<Eigen::Lower>()
                    .rankUpdate(columns.leftCols(columnCount), isInA ? -1 : 1);
            }
        }
    }
    return lower;
}

/// The quantities of both directions. Side 0 is A, and side 1 is B.
class PowerOrderSolver {
public:
    PowerOrderSolver(SplitSummands split, int power) : split_(std::move(split)), power_(power) {}

    BidirectionalOrderScores computeScores() {
        const double sharedTrace = gatherWeights(split_.shared).sum();
        const bool isNested = split_.excess[0].empty() || split_.excess[1].empty();
        for (const std::size_t side : {0, 1}) {
            excess_[side] = {gatherWeights(split_.excess[side]).sum(),
                             computeSquaredNorm(split_.excess[side])};
        }
        if (isNested && sharedTrace == 0) {
            return {{.isCrisp = split_.excess[0].empty()}, {.isCrisp = split_.excess[1].empty()}};
        }
        if (split_.getUnsharedCount() == 0) {
            constexpr OrderScores equalScores{.isCrisp = true, .kBA = 1, .kE = 1};
            return {equalScores, equalScores};
        }
        const double sharedSquaredNorm = computeSquaredNorm(split_.shared);
        for (const std::size_t side : {0, 1}) {
            norms_[side] =
                std::sqrt(sharedSquaredNorm + excess_[side].squaredNorm +
                          2 * computeProductTrace(split_.shared, split_.excess[side], normSamplePairCount));
        }
        const std::array<TraceAndNorm, 2> errors = isNested ? excess_ : computeErrorTerms();
        return {computeDirectedScores(errors, 0), computeDirectedScores(errors, 1)};
    }

private:
    bool hasFewUnshared() const { return split_.getUnsharedCount() <= maxExactUnsharedCount; }

    double recordEstimate(const TraceEstimate& estimate) {
        isApproximate_ |= estimate.isApproximate;
        return estimate.value;
    }

    double computeSquaredNorm(StateSpan states) {
        // An estimate costs its sample and the pairs of adjacent states.
        const double maxExactPairCount = hasFewUnshared() ? maxPairCountOfExactNorm : 2 * normSamplePairCount;
        return recordEstimate(
            computePowerSquaredNorm(states, power_, maxExactPairCount, normSamplePairCount));
    }

    double computeProductTrace(StateSpan x, StateSpan y, double samplePairCount) {
        const double maxExactPairCount = hasFewUnshared() ? maxPairCountOfExactNorm : 2 * samplePairCount;
        return recordEstimate(computePowerProductTrace(x, y, power_, maxExactPairCount, samplePairCount));
    }

    /// The negative part of B − A, and that of A − B.
    std::array<TraceAndNorm, 2> computeErrorTerms() {
        const double dimensionCount =
            countSymmetricDimensions(split_.excess[0].front().vector.size(), power_);
        const auto unsharedCount = static_cast<double>(split_.getUnsharedCount());
        if (std::min(dimensionCount, unsharedCount) > maxExactUnsharedCount) {
            return estimateErrorTerms();
        }
        const Vector values = computeEigenvaluesByBisection(
            dimensionCount < unsharedCount
                ? computeSymmetricDifference(split_, power_, std::lround(dimensionCount))
                : computeSpanDifference(split_, power_));
        std::array<TraceAndNorm, 2> errors;
        for (const double value : values) {
            if (std::abs(value) > tolerance::computeDifferenceTolerance(norms_[0], norms_[1])) {
                TraceAndNorm& error = errors[value < 0 ? 0 : 1];
                error = {error.trace + std::abs(value), error.squaredNorm + value * value};
            }
        }
        return errors;
    }

    std::array<TraceAndNorm, 2> estimateErrorTerms() {
        isApproximate_ = true;
        const std::size_t x = split_.excess[0].size() <= split_.excess[1].size() ? 0 : 1;
        const std::size_t y = 1 - x;
        const double productTrace =
            computeProductTrace(split_.excess[x], split_.excess[y], unsharedSamplePairCount);
        std::array<TraceAndNorm, 2> errors;
        errors[x] = estimateNegativePart({.x = split_.excess[x],
                                          .y = split_.excess[y],
                                          .power = power_,
                                          .squaredNormX = excess_[x].squaredNorm,
                                          .squaredNormY = excess_[y].squaredNorm,
                                          .productTrace = productTrace});
        // The two parts of Y − X are orthogonal.
        const double squaredDistance = excess_[x].squaredNorm + excess_[y].squaredNorm - 2 * productTrace;
        errors[y] = {std::max(0.0, errors[x].trace + excess_[y].trace - excess_[x].trace),
                     std::max(0.0, squaredDistance - errors[x].squaredNorm)};
        return errors;
    }

    OrderScores computeDirectedScores(const std::array<TraceAndNorm, 2>& errors, std::size_t side) const {
        if (errors[side].trace == 0) {
            return {.isCrisp = true,
                    .kBA = 1,
                    .kE = 1,
                    .isApproximate = isApproximate_ && !split_.excess[side].empty()};
        }
        return {.kBA = (errors[1 - side].trace - errors[side].trace) / (errors[0].trace + errors[1].trace),
                .kE = std::max(0.0, 1 - std::sqrt(errors[side].squaredNorm) / norms_[side]),
                .isApproximate = isApproximate_};
    }

    SplitSummands split_;
    int power_;
    std::array<TraceAndNorm, 2> excess_;
    std::array<double, 2> norms_{};
    bool isApproximate_ = false;
};

} // namespace

BidirectionalOrderScores computeTensorPowerScores(std::span<const PowerSummand> summands, int power) {
    return PowerOrderSolver(splitSummands(summands), power).computeScores();
}

} // namespace loewner
