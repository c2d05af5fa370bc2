#include "core/algebra/large_solvers.h"

#include "core/algebra/lapack.h"
#include "core/base/thread_pool.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace loewner {

PanelReduction::PanelReduction(Matrix symmetric) : reflectors_(std::move(symmetric)) {
    // Each column of a panel reads the remaining matrix once.
    constexpr lapack_int maxPanelWidth = 16;
    const auto n = static_cast<lapack_int>(reflectors_.rows());
    throwIfCancelled();
    // Dividing by the largest entry prevents overflow and underflow.
    reflectors_.triangularView<Eigen::StrictlyUpper>().setZero();
    const double scale = std::max(reflectors_.cwiseAbs().maxCoeff(), std::numeric_limits<double>::min());
    throwIfCancelled();
    reflectors_ *= 1 / scale;
    reflectorScales_.setZero(n);
    Vector subdiagonal = Vector::Zero(n + 1);
    Matrix update(n, maxPanelWidth);
    for (lapack_int first = 0; first < n; first += maxPanelWidth) {
        throwIfCancelled();
        const lapack_int rowCount = n - first;
        const lapack_int width = std::min(maxPanelWidth, rowCount);
        dlatrd_("L", &rowCount, &width, &reflectors_(first, first), &n, &subdiagonal[first + 1],
                &reflectorScales_[first], update.data(), &n, 1);
        // The rest of the matrix becomes M − V Wᵀ − W Vᵀ.
        const Index restCount = rowCount - width;
        Matrix left(restCount, 2 * width);
        Matrix right(restCount, 2 * width);
        const auto v = reflectors_.bottomRows(restCount).middleCols(first, width);
        const auto w = update.block(width, 0, restCount, width);
        left.leftCols(width) = right.rightCols(width) = v;
        left.rightCols(width) = right.leftCols(width) = w;
        auto rest = reflectors_.bottomRightCorner(restCount, restCount);
        parallelForChunks(restCount, 128, [&](std::size_t firstColumn, std::size_t columnCount) {
            const Index height = restCount - static_cast<Index>(firstColumn);
            rest.bottomRows(height).middleCols(firstColumn, columnCount).noalias() -=
                left.bottomRows(height) * right.middleRows(firstColumn, columnCount).transpose();
        });
    }
    tridiagonal_ = {scale * reflectors_.diagonal(), scale * subdiagonal.head(n)};
    throwIfSolverFailed(tridiagonal_.diagonal.allFinite() && tridiagonal_.subdiagonal.allFinite());
}

void PanelReduction::applyReflectors(Matrix& vectors) const {
    constexpr lapack_int maxPanelWidth = 64;
    constexpr std::size_t chunkColumnCount = 1024;
    const auto n = static_cast<lapack_int>(reflectors_.rows());
    parallelForChunks(vectors.cols(), chunkColumnCount, [&](std::size_t firstColumn, std::size_t size) {
        const auto columnCount = static_cast<lapack_int>(size);
        const lapack_int workspaceSize = lapackWorkspacePerColumn * (columnCount + 2 * maxPanelWidth);
        Vector workspace(workspaceSize);
        // Q is the product of n − 1 reflectors, of which the last applies first.
        for (lapack_int end = n - 1; end > 0; end -= maxPanelWidth) {
            throwIfCancelled();
            const lapack_int width = std::min(maxPanelWidth, end);
            const lapack_int first = end - width;
            const lapack_int rowCount = n - 1 - first;
            // A copy, because dormqr writes to it temporarily.
            Matrix panel = reflectors_.block(first + 1, first, rowCount, width);
            lapack_int status = 0;
            LAPACK_dormqr("L", "N", &rowCount, &columnCount, &width, panel.data(), &rowCount,
                          &reflectorScales_[first], &vectors(first + 1, static_cast<Index>(firstColumn)), &n,
                          workspace.data(), &workspaceSize, &status);
        }
    });
}

Vector solveLargeEigenproblemInPlace(Matrix& symmetric, bool computesVectors) {
    const auto n = static_cast<lapack_int>(symmetric.rows());
    const PanelReduction reduction(std::move(symmetric));
    auto [values, vectors] =
        runLapackCall(std::pow(n, 3), [t = reduction.getTridiagonal(), n, computesVectors] mutable {
            Matrix tridiagonalVectors(n, computesVectors ? n : 1);
            const lapack_int realWorkspaceSize = 1 + 4 * n + (computesVectors ? n * n : 0);
            const lapack_int integerWorkspaceSize = 3 + 5 * n;
            Vector realWorkspace(realWorkspaceSize);
            std::vector<lapack_int> integerWorkspace(integerWorkspaceSize);
            lapack_int status = 0;
            LAPACK_dstedc(computesVectors ? "I" : "N", &n, t.diagonal.data(), &t.subdiagonal[1],
                          tridiagonalVectors.data(), &n, realWorkspace.data(), &realWorkspaceSize,
                          integerWorkspace.data(), &integerWorkspaceSize, &status);
            throwIfSolverFailed(status == 0 && t.diagonal.allFinite());
            return std::pair(std::move(t.diagonal), std::move(tridiagonalVectors));
        });
    if (computesVectors) {
        reduction.applyReflectors(vectors);
        symmetric = std::move(vectors);
    }
    return values;
}

} // namespace loewner
