#include "core/algebra/tridiagonal.h"

#include "core/algebra/large_solvers.h"
#include "core/algebra/simd.h"

#include <boost/align/aligned_allocator.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace loewner {
namespace {

/// The work matrix is divided into square tiles, one cache line high. Diagonal tiles are stored in full, and
/// tiles above the diagonal are not used.
constexpr Index tileRowCount = 8;
/// The number of columns that share each load of the vectors.
constexpr Index panelColumnCount = 4;
/// Relative to the largest entry. A column of smaller norm is treated as zero, since its squares would
/// underflow.
constexpr double minReflectedNorm = 1e-100;

constexpr Index getTileStart(Index index) {
    return index / tileRowCount * tileRowCount;
}

struct HouseholderStep {
    double* u;
    double* w;
};

/// From `firstColumn` on, applies the previous step and adds Mu to the next step's w. On entry `maskedU` is
/// a copy of the next step's u; each diagonal tile's part of it is then set to zero.
LOEWNER_SIMD void applyHouseholderSweep(double* matrix, Index paddedSize, Index firstColumn,
                                        HouseholderStep previous, HouseholderStep next, double* maskedU) {
    for (Index panelColumn = firstColumn / panelColumnCount * panelColumnCount; panelColumn < paddedSize;
         panelColumn += panelColumnCount) {
        using PanelArray = Eigen::Array<double, panelColumnCount, 1>;
        const PanelArray previousU = PanelArray::Map(previous.u + panelColumn);
        const PanelArray previousW = PanelArray::Map(previous.w + panelColumn);
        const PanelArray nextU = PanelArray::Map(next.u + panelColumn);
        // An entry below the diagonal tile also represents its transpose.
        std::array<std::array<double, tileRowCount>, panelColumnCount> transposedProducts{};
        std::fill_n(maskedU + getTileStart(panelColumn), tileRowCount, 0);
        for (Index tileRow = getTileStart(panelColumn); tileRow < paddedSize; tileRow += tileRowCount) {
#pragma omp simd
            for (Index lane = 0; lane < tileRowCount; ++lane) {
                const Index row = tileRow + lane;
                const double u = previous.u[row], w = previous.w[row], weight = maskedU[row];
                double product = next.w[row];
                for (Index column = 0; column < panelColumnCount; ++column) {
                    double& entry = matrix[(panelColumn + column) * paddedSize + row];
                    entry = entry - u * previousW[column] - w * previousU[column];
                    product += entry * nextU[column];
                    transposedProducts[column][lane] += entry * weight;
                }
                next.w[row] = product;
            }
        }
        for (Index column = 0; column < panelColumnCount; ++column) {
            next.w[panelColumn + column] +=
                Eigen::Array<double, tileRowCount, 1>::Map(transposedProducts[column].data()).sum();
        }
    }
}

/// Replaces x with the u whose reflection maps x to (β, 0, …, 0), and returns β.
double computeHouseholderVector(Eigen::Ref<Vector> x) {
    const double signedNorm = std::copysign(x.norm(), x[0]);
    if (std::abs(signedNorm) < minReflectedNorm) {
        x.setZero();
        return 0;
    }
    x[0] += signedNorm;
    x *= 1 / std::sqrt(signedNorm * x[0]);
    return -signedNorm;
}

} // namespace

TridiagonalMatrix reduceToTridiagonal(const Matrix& symmetric) {
    const Index n = symmetric.rows();
    // A large matrix does not fit in the cache, and panels halve the memory traffic.
    if (n > maxUninterruptedEigenproblemSize) {
        throwIfCancelled();
        return PanelReduction(symmetric).getTridiagonal();
    }
    const Index paddedSize = getTileStart(n + tileRowCount - 1);
    std::vector<double, boost::alignment::aligned_allocator<double, tileRowCount * sizeof(double)>> storage(
        paddedSize * (paddedSize + 5));
    // The five columns after the matrix store the vectors.
    Eigen::Map<Matrix> work(storage.data(), paddedSize, paddedSize + 5);
    HouseholderStep previous{work.col(paddedSize).data(), work.col(paddedSize + 1).data()};
    HouseholderStep next{work.col(paddedSize + 2).data(), work.col(paddedSize + 3).data()};
    double* maskedU = work.col(paddedSize + 4).data();

    // The matrix is divided by its largest entry.
    double scale = std::numeric_limits<double>::min();
    for (Index index = 0; index < n; ++index) {
        scale = std::max(scale, symmetric.col(index).tail(n - index).cwiseAbs().maxCoeff());
    }
    for (Index index = 0; index < n; ++index) {
        work.col(index).segment(index, n - index) = symmetric.col(index).tail(n - index) * (1 / scale);
        work.col(index).segment(getTileStart(index), index % tileRowCount) =
            work.row(index).segment(getTileStart(index), index % tileRowCount);
    }

    TridiagonalMatrix result{Vector(n), Vector::Zero(n)};
    for (Index index = 0; index < n; ++index) {
        // The sweeps no longer read the rows above this tile.
        const Index tileRow = getTileStart(index);
        const auto getActiveRows = [&](double* column) {
            return Vector::Map(column + tileRow, paddedSize - tileRow);
        };
        auto u = getActiveRows(next.u);
        auto w = getActiveRows(next.w);
        u = getActiveRows(work.col(index).data()) - getActiveRows(previous.u) * previous.w[index] -
            getActiveRows(previous.w) * previous.u[index];
        result.diagonal[index] = scale * next.u[index];
        if (const Index firstColumn = index + 1; firstColumn < n) {
            u.head(firstColumn - tileRow).setZero();
            result.subdiagonal[firstColumn] =
                scale * computeHouseholderVector(u.tail(paddedSize - firstColumn));
            getActiveRows(maskedU) = u;
            w.setZero();
            applyHouseholderSweep(work.data(), paddedSize, firstColumn, previous, next, maskedU);
            w.head(firstColumn - tileRow).setZero();
            w -= u.dot(w) / 2 * u;
            std::swap(previous, next);
        }
    }
    throwIfSolverFailed(result.diagonal.allFinite());
    return result;
}

} // namespace loewner
