#include "core/algebra/power_estimate.h"

#include "core/algebra/pivoted_cholesky.h"
#include "core/algebra/sturm.h"
#include "core/base/thread_pool.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ranges>

namespace loewner {
namespace {

/// Up to this size, every state of X is a landmark.
constexpr Index maxFullyCoveredCount = 200;
constexpr Index fullCoverageLandmarkCount = 450;
/// For a larger X, whose far part doubles the size of the eigenproblem.
constexpr Index sampledLandmarkCountOfX = 175;
constexpr Index partialCoverageLandmarkCount = 300;
constexpr Index farSampleSize = 4000;
/// A landmark whose squared distance from the span of the others is below this adds no dimension.
constexpr double landmarkPivotTolerance = 1e-5;
/// The factors of Y's far part at which the eigenvalues are solved.
constexpr std::array farPartFactors{0.0, 0.08, 0.22, 0.5, 1.0};
/// For each of farPartFactors, the magnitudes μ of the negative eigenvalues, descending.
using MagnitudesByFactor = std::array<Vector, farPartFactors.size()>;

/// States that stand for a larger set: state i for 1 / probabilities[i] of them.
struct StateSample {
    std::vector<WeightedState> states{};
    Vector probabilities{};
    /// The columns z, once the states are projected.
    Eigen::MatrixXf coordinates{};

    static StateSample fromAllStates(StateSpan states) {
        return {{states.begin(), states.end()}, Vector::Ones(std::ssize(states))};
    }

    Vector getWeights() const { return gatherWeights(states).cwiseQuotient(probabilities); }
};

struct PartitionedStates {
    StateSample landmarks;
    StateSample far{};
};

/// About `count` distinct indices, each with its probability. An index of zero importance is not drawn.
std::vector<SampledIndex> drawDistinctSample(const Vector& importances, Index count) {
    // Probabilities above 1 are capped, and the excess goes to the others.
    constexpr int cappingIterationCount = 8;
    const auto targetCount = static_cast<double>(std::min(count, (importances.array() > 0).count()));
    Vector probabilities = importances;
    for (int iteration = 0; iteration < cappingIterationCount; ++iteration) {
        probabilities = (probabilities * (targetCount / probabilities.sum())).cwiseMin(1);
    }
    std::vector<SampledIndex> sample =
        drawSystematicSample(probabilities, static_cast<Index>(probabilities.sum()), 0.5);
    sample.erase(std::ranges::unique(sample, {}, &SampledIndex::index).begin(), sample.end());
    return sample;
}

StateSample drawStateSample(StateSpan states, std::span<const SampledIndex> indices) {
    StateSample sample{.probabilities = Vector(indices.size())};
    for (const auto [index, probability] : indices) {
        sample.probabilities[std::ssize(sample.states)] = probability;
        sample.states.push_back(states[index]);
    }
    return sample;
}

/// The states that are not landmarks are sampled in proportion to `importances`.
PartitionedStates partitionStates(StateSpan states, std::span<const Index> landmarkIndices,
                                  Vector importances) {
    std::vector<WeightedState> landmarks;
    for (const Index index : landmarkIndices) {
        landmarks.push_back(states[index]);
        importances[index] = 0;
    }
    return {StateSample::fromAllStates(landmarks),
            drawStateSample(states, drawDistinctSample(importances, farSampleSize))};
}

PartitionedStates partitionLowerStates(StateSpan x) {
    const Vector weights = gatherWeights(x);
    if (weights.size() <= maxFullyCoveredCount) {
        return {StateSample::fromAllStates(x)};
    }
    std::vector<Index> landmarkIndices;
    for (const SampledIndex& sampled : drawDistinctSample(weights.cwiseAbs2(), sampledLandmarkCountOfX)) {
        landmarkIndices.push_back(sampled.index);
    }
    return partitionStates(x, landmarkIndices, weights);
}

PartitionedStates partitionUpperStates(StateSpan y, const PartitionedStates& x, int power) {
    constexpr std::size_t chunkSize = 256;
    const Eigen::MatrixXf landmarkVectors = gatherUnitVectors<float>(x.landmarks.states);
    const Eigen::VectorXf landmarkWeights = x.landmarks.getWeights().cast<float>();
    const Vector weights = gatherWeights(y);
    // w ⟨φ|X|φ⟩ over the landmarks of X
    Vector overlaps = weights;
    parallelForChunks(y.size(), chunkSize, [&](std::size_t first, std::size_t size) {
        const Eigen::VectorXf sums =
            computePowerKernel(gatherUnitVectors<float>(y.subspan(first, size)), landmarkVectors, 2 * power) *
            landmarkWeights;
        overlaps.segment(static_cast<Index>(first), sums.size()).array() *= sums.cast<double>().array();
    });
    const Index landmarkCount =
        x.far.states.empty() ? fullCoverageLandmarkCount : partialCoverageLandmarkCount;
    const std::vector<Index> nearest =
        findLargestIndices(overlaps, landmarkCount - x.landmarks.states.size());
    overlaps(nearest).setZero();
    // Half of the sample follows the overlap, and half the weight, which bounds the variance.
    return partitionStates(y, nearest, overlaps / std::max(overlaps.sum(), 1e-300) + weights / weights.sum());
}

/// An orthonormal basis of the span of the landmarks.
class LandmarkBasis {
public:
    LandmarkBasis(StateSpan landmarks, int power) : power_(power) {
        const Matrix vectors = gatherUnitVectors<double>(landmarks);
        const auto [factor, pivots] =
            computePivotedCholesky(computePowerKernel(vectors, vectors, power), landmarkPivotTolerance);
        factor_ = factor.topRows(factor.cols()).cast<float>();
        vectors_ =
            vectors(Eigen::all, std::vector(pivots.begin(), pivots.begin() + factor.cols())).cast<float>();
    }

    /// Sets the coordinates z of the sample, and returns Σ w zzᵀ.
    Matrix projectSample(StateSample& sample) const {
        constexpr std::size_t chunkSize = 1000;
        const StateSpan states = sample.states;
        const Index rank = factor_.rows();
        const Eigen::VectorXf weightRoots = sample.getWeights().cwiseSqrt().cast<float>();
        sample.coordinates.resize(rank, std::ssize(states));
        std::vector<Eigen::MatrixXf> partialSums((states.size() + chunkSize - 1) / chunkSize);
        parallelForChunks(states.size(), chunkSize, [&](std::size_t first, std::size_t size) {
            Eigen::MatrixXf columns =
                computePowerKernel(vectors_, gatherUnitVectors<float>(states.subspan(first, size)), power_);
            factor_.triangularView<Eigen::Lower>().solveInPlace(columns);
            sample.coordinates.middleCols(static_cast<Index>(first), columns.cols()) = columns;
            columns *= weightRoots.segment(static_cast<Index>(first), columns.cols()).asDiagonal();
            partialSums[first / chunkSize]
                .setZero(rank, rank)
                .selfadjointView<Eigen::Lower>()
                .rankUpdate(columns);
        });
        Matrix lower = Matrix::Zero(rank, rank);
        for (const Eigen::MatrixXf& partialSum : partialSums) {
            lower += partialSum.cast<double>();
        }
        return symmetrizeLowerTriangle(std::move(lower));
    }

private:
    int power_;
    Eigen::MatrixXf vectors_;
    Eigen::MatrixXf factor_;
};

/// R with RRᵀ = M.
Matrix computeUnpivotedFactor(const Matrix& semidefinite) {
    const auto [factor, pivots] =
        computePivotedCholesky(semidefinite, landmarkPivotTolerance * semidefinite.diagonal().maxCoeff());
    Matrix unpivoted(factor.rows(), factor.cols());
    unpivoted(pivots, Eigen::all) = factor;
    return unpivoted;
}

/// The mean of w ‖φ − z‖² over the far states, each weighted by its overlap w zᵀXz.
double computeMeanResidual(const StateSample& far, const Matrix& projectedX) {
    const Eigen::MatrixXf factor = computeUnpivotedFactor(projectedX).cast<float>();
    const Vector overlaps =
        far.getWeights().array() *
        (far.coordinates.transpose() * factor).rowwise().squaredNorm().cast<double>().array();
    const Vector residuals =
        gatherWeights(far.states).array() *
        (1 - far.coordinates.colwise().squaredNorm().transpose().cast<double>().array()).max(0);
    return overlaps.dot(residuals) / std::max(overlaps.sum(), std::numeric_limits<double>::min());
}

/// κ, the one eigenvalue that stands for the spectrum of K. It is K's mean diagonal entry times an empirical
/// factor: correlated residuals raise it, and it falls as the states fill the space and K becomes singular.
double estimateResidualEigenvalue(const NegativePartProblem& problem, const StateSample& farY,
                                  const Matrix& projectedX) {
    constexpr double correlationFactor = 2.2;
    constexpr double saturationSlope = 1.3;
    const double statesPerDimension =
        static_cast<double>(problem.y.size()) /
        countSymmetricDimensions(problem.y.front().vector.size(), problem.power);
    return computeMeanResidual(farY, projectedX) * correlationFactor /
           (1 + saturationSlope * statesPerDimension);
}

/// The part of an operator that its projection lacks, as a multiple of a projector.
struct OutsidePart {
    double trace = 0;
    double eigenvalue = 1;
};

OutsidePart computeOutsidePart(StateSpan states, double squaredNorm, const Matrix& projection) {
    constexpr double minRelativeSize = 1e-6;
    const double totalTrace = gatherWeights(states).sum();
    const double trace = std::max(totalTrace - projection.trace(), minRelativeSize * totalTrace);
    return {trace, std::max(squaredNorm - projection.squaredNorm(), minRelativeSize * squaredNorm) / trace};
}

/// The part of tr(XY) that couples the span to its complement: 2 Σ wᵢwⱼ (zᵢ·zⱼ) ⟨φᵢ − zᵢ, φⱼ − zⱼ⟩. Its terms
/// vary little, so a subsample suffices.
double estimateCouplingTrace(const StateSample& farX, const StateSample& farY, int power) {
    constexpr Index subsampleSize = 600;
    const auto drawSubsample = [](const StateSample& sample) {
        const std::vector<SampledIndex> indices = drawDistinctSample(sample.getWeights(), subsampleSize);
        const auto columns =
            indices | std::views::transform(&SampledIndex::index) | std::ranges::to<std::vector>();
        StateSample subsample = drawStateSample(sample.states, indices);
        subsample.probabilities.array() *= sample.probabilities(columns).array();
        subsample.coordinates = sample.coordinates(Eigen::all, columns);
        return subsample;
    };
    const StateSample x = drawSubsample(farX);
    const StateSample y = drawSubsample(farY);
    const Eigen::MatrixXf inside = x.coordinates.transpose() * y.coordinates;
    const Eigen::MatrixXf outside =
        computePowerKernel(gatherUnitVectors<float>(x.states), gatherUnitVectors<float>(y.states), power) -
        inside;
    const Matrix terms = inside.cwiseProduct(outside).cast<double>();
    return 2 * x.getWeights().dot(terms * y.getWeights());
}

/// X on the span and on as many further dimensions as its far part F = RRᵀ has: each column of R gets its own
/// residual, whose squared length is `meanResidual`.
Matrix extendByResiduals(const Matrix& projection, const Matrix& farPart, double meanResidual) {
    const Matrix coupling = std::sqrt(meanResidual) * computeUnpivotedFactor(farPart);
    Matrix extended(coupling.rows() + coupling.cols(), coupling.rows() + coupling.cols());
    extended << projection, coupling, coupling.transpose(),
        meanResidual * Matrix::Identity(coupling.cols(), coupling.cols());
    return extended;
}

/// The magnitude of eigenvalue `index` at `factor`, by linear interpolation.
double interpolateMagnitude(const MagnitudesByFactor& spectra, Index index, double factor) {
    const auto getMagnitude = [&](std::size_t node) {
        return index < spectra[node].size() ? spectra[node][index] : 0;
    };
    std::size_t node = 0;
    // A segment in which the eigenvalue reaches 0 has the slope of the previous one.
    while (node + 2 < spectra.size() && farPartFactors[node + 1] <= factor && getMagnitude(node + 2) > 0) {
        ++node;
    }
    const double fraction =
        (factor - farPartFactors[node]) / (farPartFactors[node + 1] - farPartFactors[node]);
    return std::lerp(getMagnitude(node), getMagnitude(node + 1), fraction);
}

/// Solves μ = magnitude(μ / (μ + κ)) for each eigenvalue, by bisection.
Vector solveNegativeMagnitudes(const MagnitudesByFactor& spectra, double kappa) {
    constexpr int bisectionStepCount = 24;
    Vector magnitudes = Vector::Zero(spectra.front().size());
    for (Index index = 0; index < magnitudes.size(); ++index) {
        double step = spectra.front()[index];
        for (int stepIndex = 0; stepIndex < bisectionStepCount; ++stepIndex) {
            step /= 2;
            const double mu = magnitudes[index] + step;
            magnitudes[index] += mu < interpolateMagnitude(spectra, index, mu / (mu + kappa)) ? step : 0;
        }
    }
    return magnitudes;
}

} // namespace

TraceAndNorm estimateNegativePart(const NegativePartProblem& problem) {
    PartitionedStates x = partitionLowerStates(problem.x);
    PartitionedStates y = partitionUpperStates(problem.y, x, problem.power);
    std::vector<WeightedState> landmarks = x.landmarks.states;
    landmarks.append_range(y.landmarks.states);
    const LandmarkBasis basis(landmarks, problem.power);

    const Matrix farY = basis.projectSample(y.far);
    const Matrix nearY = basis.projectSample(y.landmarks);
    const Matrix farX = basis.projectSample(x.far);
    const Matrix projectedX = farX + basis.projectSample(x.landmarks);
    const bool hasFarX = !x.far.states.empty();

    const Matrix modelX =
        hasFarX ? extendByResiduals(projectedX, farX, computeMeanResidual(x.far, projectedX)) : projectedX;

    MagnitudesByFactor spectra;
    parallelFor(spectra.size(), [&](std::size_t node) {
        Matrix difference = -modelX;
        difference.topLeftCorner(farY.rows(), farY.cols()) += nearY + farPartFactors[node] * farY;
        spectra[node] = -computeEigenvaluesInRange(reduceToTridiagonal(difference), -2 * modelX.norm(),
                                                   -landmarkPivotTolerance * modelX.norm());
    });
    const Vector magnitudes =
        solveNegativeMagnitudes(spectra, estimateResidualEigenvalue(problem, y.far, projectedX));
    if (!hasFarX) {
        return {magnitudes.sum(), magnitudes.squaredNorm()};
    }

    // For projectors at an angle, bQ − aP has the eigenvalues (b − a) / 2 ± √((a + b)² / 4 − ab cos²).
    const Matrix projectedY = nearY + farY;
    const OutsidePart outsideX = computeOutsidePart(problem.x, problem.squaredNormX, projectedX);
    const double a = outsideX.eigenvalue;
    const double b = computeOutsidePart(problem.y, problem.squaredNormY, projectedY).eigenvalue;
    // The coupling cannot remove what Y has already cancelled in the span. The exponent is empirical.
    constexpr double couplingExponent = 0.75;
    const double cancelledFraction = 1 - std::pow(magnitudes.norm() / modelX.norm(), couplingExponent);
    const double outsideProductTrace = problem.productTrace - projectedX.cwiseProduct(projectedY).sum() -
                                       cancelledFraction * estimateCouplingTrace(x.far, y.far, problem.power);
    const double squaredCosine = std::clamp(outsideProductTrace / (outsideX.trace * b), 0.0, 1.0);
    const double remainingFraction =
        ((a - b) / 2 + std::sqrt((a + b) * (a + b) / 4 - a * b * squaredCosine)) / a;

    // Y removes these amounts from X, within the model and outside it.
    const double removedTrace = modelX.trace() - magnitudes.sum() + outsideX.trace * (1 - remainingFraction);
    const double removedSquaredNorm = modelX.squaredNorm() - magnitudes.squaredNorm() +
                                      outsideX.trace * a * (1 - remainingFraction * remainingFraction);
    return {std::max(0.0, gatherWeights(problem.x).sum() - removedTrace),
            std::max(0.0, problem.squaredNormX - removedSquaredNorm)};
}

} // namespace loewner
