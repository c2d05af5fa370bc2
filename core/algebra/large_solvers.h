#pragma once

// Dense kernels for matrices so large that one LAPACK or BLAS call would delay cancellation by seconds.

#include "core/algebra/tridiagonal.h"
#include "core/base/cancellation.h"

#include <future>

namespace loewner {

/// About 50 ms on one core.
constexpr double maxUninterruptedFlopCount = 1.5e9;
/// Up to this many rows, an eigensystem takes under 100 ms.
constexpr Index maxUninterruptedEigenproblemSize = 640;

/// Returns call(). A long call runs through runAbandonably, so it must own its operands.
template <typename Call>
auto runLapackCall(double flopCount, Call call) {
    if (flopCount <= maxUninterruptedFlopCount) {
        return call();
    }
    std::packaged_task<decltype(call())()> task(std::move(call));
    auto result = task.get_future();
    runAbandonably([task = std::move(task)] mutable { task(); });
    return result.get();
}

/// M = Q T Qᵀ, as from dsytrd, with a cancellation point after each panel of columns.
class PanelReduction {
public:
    /// Only the lower triangle is read.
    explicit PanelReduction(Matrix symmetric);

    const TridiagonalMatrix& getTridiagonal() const { return tridiagonal_; }
    /// Replaces X with Q X, in parallel blocks.
    void applyReflectors(Matrix& vectors) const;

private:
    Matrix reflectors_;
    Vector reflectorScales_;
    TridiagonalMatrix tridiagonal_;
};

/// As dsyevd: returns the ascending eigenvalues, and replaces the matrix with its eigenvectors if
/// `computesVectors`.
Vector solveLargeEigenproblemInPlace(Matrix& symmetric, bool computesVectors);

} // namespace loewner
