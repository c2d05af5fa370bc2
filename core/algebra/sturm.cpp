#include "core/algebra/sturm.h"

#include "core/algebra/simd.h"
#include "core/base/cancellation.h"

#include <algorithm>
#include <limits>

namespace loewner {
namespace {

constexpr int bisectionStepCount = 50;
/// Below this many rows, LAPACK finds a whole spectrum as fast.
constexpr Index minBisectionRowCount = 64;

/// Each pivot has the latency of a division, so many simultaneous bisections take the time of one. LAPACK's
/// dstebz runs them sequentially.
constexpr Index sturmLaneCount = 32;
using SturmLanes = Eigen::Array<double, sturmLaneCount, 1>;

/// The number of eigenvalues below each x.
LOEWNER_SIMD SturmLanes computeSturmCounts(const SturmLanes& x, const Vector& diagonal,
                                           const Vector& squaredSubdiagonal) {
    SturmLanes pivots = SturmLanes::Ones();
    SturmLanes counts = SturmLanes::Zero();
    for (Index row = 0; row < diagonal.size(); ++row) {
        const double d = diagonal[row];
        const double e2 = squaredSubdiagonal[row];
#pragma omp simd
        for (Index lane = 0; lane < sturmLaneCount; ++lane) {
            pivots[lane] = (d - x[lane]) - e2 / pivots[lane];
            counts[lane] += pivots[lane] < 0 ? 1.0 : 0.0;
        }
    }
    return counts;
}

/// T is divided by the interval's width, so that no square overflows.
class SturmBisection {
public:
    // With e² above 0, a zero pivot gives ∞ and never NaN.
    SturmBisection(const TridiagonalMatrix& t, double lowerBound, double upperBound)
        : intervalWidth_(upperBound - lowerBound), scaledLowerBound_(lowerBound / intervalWidth_),
          diagonal_(t.diagonal / intervalWidth_),
          squaredSubdiagonal_(
              (t.subdiagonal / intervalWidth_).cwiseAbs2().cwiseMax(std::numeric_limits<double>::min())) {}

    Index countEigenvaluesBelow(double x) const {
        return static_cast<Index>(
            computeSturmCounts(SturmLanes::Constant(x / intervalWidth_), diagonal_, squaredSubdiagonal_)[0]);
    }

    /// The eigenvalues with these indices in the ascending spectrum. They must lie in the interval.
    SturmLanes findEigenvalues(const SturmLanes& indices) const {
        SturmLanes midpoints = SturmLanes::Constant(scaledLowerBound_ + 0.5);
        for (int stepNumber = 2; stepNumber <= bisectionStepCount; ++stepNumber) {
            const double step = std::ldexp(1.0, -stepNumber);
            midpoints = (computeSturmCounts(midpoints, diagonal_, squaredSubdiagonal_) > indices)
                            .select(midpoints - step, midpoints + step);
        }
        return intervalWidth_ * midpoints;
    }

private:
    double intervalWidth_;
    double scaledLowerBound_;
    Vector diagonal_;
    Vector squaredSubdiagonal_;
};

} // namespace

Vector computeEigenvaluesInRange(const TridiagonalMatrix& t, double lowerBound, double upperBound) {
    const SturmBisection bisection(t, lowerBound, upperBound);
    Vector values(bisection.countEigenvaluesBelow(upperBound));
    for (Index first = 0; first < values.size(); first += sturmLaneCount) {
        throwIfCancelled();
        const Index count = std::min(sturmLaneCount, values.size() - first);
        values.segment(first, count) =
            bisection
                .findEigenvalues(SturmLanes::LinSpaced(0, sturmLaneCount - 1) + static_cast<double>(first))
                .head(count);
    }
    return values;
}

Vector computeEigenvaluesByBisection(const Matrix& symmetric) {
    if (symmetric.rows() < minBisectionRowCount) {
        return computeSymmetricEigenvalues(symmetric);
    }
    // By Gershgorin's theorem, no eigenvalue exceeds the absolute sum of a row's three entries.
    const TridiagonalMatrix t = reduceToTridiagonal(symmetric);
    const double maxEntry = std::max(t.diagonal.cwiseAbs().maxCoeff(), t.subdiagonal.cwiseAbs().maxCoeff());
    return maxEntry > 0 ? Vector(computeEigenvaluesInRange(t, -4 * maxEntry, 4 * maxEntry).reverse())
                        : t.diagonal;
}

double computeLargestEigenvalue(const Matrix& positive) {
    // In a positive T no entry exceeds the largest on the diagonal, and a row has only three.
    const TridiagonalMatrix t = reduceToTridiagonal(positive);
    const double maxDiagonalEntry = t.diagonal.maxCoeff();
    return SturmBisection(t, maxDiagonalEntry, 3 * maxDiagonalEntry)
        .findEigenvalues(SturmLanes::Constant(static_cast<double>(positive.rows() - 1)))[0];
}

} // namespace loewner
