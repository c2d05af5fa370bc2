#include "core/algebra/power_kernel.h"

#include "core/base/cancellation.h"
#include "core/base/random.h"
#include "core/base/thread_pool.h"

#include <algorithm>
#include <numeric>

namespace loewner {
namespace {

/// The side of a block of the kernel that fits the CPU cache.
constexpr std::size_t kernelBlockSize = 256;
/// The pairs within each run of this many states are never sampled.
constexpr std::size_t adjacentRunLength = 128;
/// Above this many pairs, single precision halves the time, and adds a relative error of about 1e-7.
constexpr double maxDoublePrecisionPairCount = 1e6;

/// Adds the terms in a fixed order, so that the sum does not depend on the thread count.
double sumInParallel(std::size_t termCount, const std::function<double(std::size_t)>& computeTerm) {
    std::vector<double> terms(termCount);
    parallelFor(termCount, [&](std::size_t index) { terms[index] = computeTerm(index); });
    return std::accumulate(terms.begin(), terms.end(), 0.0);
}

std::size_t countStateBlocks(StateSpan states, std::size_t blockSize) {
    return (states.size() + blockSize - 1) / blockSize;
}

StateSpan getStateBlock(StateSpan states, std::size_t blockSize, std::size_t blockIndex) {
    const std::size_t first = blockIndex * blockSize;
    return states.subspan(first, std::min(blockSize, states.size() - first));
}

template <typename Scalar>
double sumWeightedKernel(const Eigen::MatrixX<Scalar>& kernel, StateSpan rows, StateSpan columns) {
    const Eigen::VectorX<Scalar> rowSums = kernel * gatherWeights(columns).cast<Scalar>();
    return gatherWeights(rows).dot(rowSums.template cast<double>());
}

/// If `x` and `y` are the same span, only the blocks on and below the diagonal are computed.
template <typename Scalar>
double sumKernelBlocks(StateSpan x, StateSpan y, int power) {
    const bool isSymmetric = x.data() == y.data();
    std::vector<Eigen::MatrixX<Scalar>> vectorsByBlock(countStateBlocks(y, kernelBlockSize));
    parallelFor(vectorsByBlock.size(), [&](std::size_t index) {
        vectorsByBlock[index] = gatherUnitVectors<Scalar>(getStateBlock(y, kernelBlockSize, index));
    });
    return sumInParallel(countStateBlocks(x, kernelBlockSize), [&](std::size_t rowIndex) {
        const StateSpan rows = getStateBlock(x, kernelBlockSize, rowIndex);
        const Eigen::MatrixX<Scalar> rowVectors = gatherUnitVectors<Scalar>(rows);
        double sum = 0;
        for (std::size_t index = 0; index < (isSymmetric ? rowIndex + 1 : vectorsByBlock.size()); ++index) {
            throwIfCancelled();
            sum += (isSymmetric && index < rowIndex ? 2 : 1) *
                   sumWeightedKernel(computePowerKernel(rowVectors, vectorsByBlock[index], 2 * power), rows,
                                     getStateBlock(y, kernelBlockSize, index));
        }
        return sum;
    });
}

double sumAllPairs(StateSpan x, StateSpan y, int power) {
    if (x.size() < y.size()) {
        std::swap(x, y);
    }
    if (y.empty()) {
        return 0;
    }
    return static_cast<double>(x.size() * y.size()) <= maxDoublePrecisionPairCount
               ? sumKernelBlocks<double>(x, y, power)
               : sumKernelBlocks<float>(x, y, power);
}

/// Draws `groupCount` groups of kernelBlockSize states, in proportion to their weights.
std::vector<SampledIndex> drawStateGroups(StateSpan states, std::size_t groupCount, Random& random) {
    std::vector<SampledIndex> sample = drawSystematicSample(
        gatherWeights(states), static_cast<Index>(groupCount * kernelBlockSize), random.drawUniform());
    random.shuffle(sample);
    return sample;
}

/// If `x` and `y` are the same span, the pairs within a run of adjacent states are left out.
double sumSampledPairs(StateSpan x, StateSpan y, int power, double samplePairCount) {
    const auto groupCount =
        static_cast<std::size_t>(std::ceil(samplePairCount / kernelBlockSize / kernelBlockSize));
    Random random(1);
    const std::vector<SampledIndex> rows = drawStateGroups(x, groupCount, random);
    const std::vector<SampledIndex> columns = drawStateGroups(y, groupCount, random);
    const double kernelSum = sumInParallel(groupCount, [&](std::size_t groupIndex) {
        const std::size_t first = groupIndex * kernelBlockSize;
        const auto gatherGroup = [&](StateSpan states, std::span<const SampledIndex> sample) {
            std::vector<WeightedState> group;
            for (const SampledIndex& sampled : sample.subspan(first, kernelBlockSize)) {
                group.push_back(states[sampled.index]);
            }
            return gatherUnitVectors<float>(group);
        };
        Eigen::MatrixXf kernel = computePowerKernel(gatherGroup(x, rows), gatherGroup(y, columns), 2 * power);
        for (Index column = 0; x.data() == y.data() && column < kernel.cols(); ++column) {
            const std::size_t runIndex = columns[first + column].index / adjacentRunLength;
            for (Index row = 0; row < kernel.rows(); ++row) {
                if (rows[first + row].index / adjacentRunLength == runIndex) {
                    kernel(row, column) = 0;
                }
            }
        }
        return kernel.colwise().sum().cast<double>().sum();
    });
    return kernelSum / static_cast<double>(groupCount * kernelBlockSize * kernelBlockSize) *
           gatherWeights(x).sum() * gatherWeights(y).sum();
}

} // namespace

double countSymmetricDimensions(std::size_t dimensionCount, int power) {
    double count = 1;
    for (int degree = 1; degree <= power; ++degree) {
        count = count * static_cast<double>(dimensionCount + degree - 1) / degree;
    }
    return count;
}

Vector gatherWeights(StateSpan states) {
    Vector weights(states.size());
    std::ranges::transform(states, weights.begin(), &WeightedState::weight);
    return weights;
}

std::vector<SampledIndex> drawSystematicSample(const Vector& importances, Index count, double offset) {
    const Vector expectedCounts = importances * (static_cast<double>(count) / importances.sum());
    std::vector<SampledIndex> sample;
    Index index = 0;
    for (double cumulativeCount = expectedCounts[0]; std::ssize(sample) < count;) {
        if (cumulativeCount >= static_cast<double>(sample.size()) + offset ||
            index + 1 == importances.size()) {
            sample.push_back({index, expectedCounts[index]});
        } else {
            cumulativeCount += expectedCounts[++index];
        }
    }
    return sample;
}

TraceEstimate computePowerProductTrace(StateSpan x, StateSpan y, int power, double maxExactPairCount,
                                       double samplePairCount) {
    if (static_cast<double>(x.size() * y.size()) <= maxExactPairCount) {
        return {sumAllPairs(x, y, power)};
    }
    return {sumSampledPairs(x, y, power, samplePairCount), true};
}

TraceEstimate computePowerSquaredNorm(StateSpan x, int power, double maxExactPairCount,
                                      double samplePairCount) {
    if (static_cast<double>(x.size() * x.size()) / 2 <= maxExactPairCount) {
        return {sumAllPairs(x, x, power)};
    }
    const double adjacentSum =
        sumInParallel(countStateBlocks(x, adjacentRunLength), [&](std::size_t runIndex) {
            const StateSpan run = getStateBlock(x, adjacentRunLength, runIndex);
            const Eigen::MatrixXf vectors = gatherUnitVectors<float>(run);
            return sumWeightedKernel(computePowerKernel(vectors, vectors, 2 * power), run, run);
        });
    return {adjacentSum + sumSampledPairs(x, x, power, samplePairCount), true};
}

} // namespace loewner
