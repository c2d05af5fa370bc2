#include "core/algebra/solvers.h"

#include "core/algebra/lapack.h"
#include "core/algebra/large_solvers.h"
#include "core/base/error.h"
#include "core/base/thread_pool.h"

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <numeric>

// NOLINTBEGIN(readability-identifier-naming): OpenBLAS defines these names.
extern "C" void openblas_set_num_threads(int count);
extern "C" [[gnu::weak]] int blas_thread_shutdown_();
// NOLINTEND(readability-identifier-naming)

namespace loewner {
namespace {

[[gnu::constructor]] void configureNumericLibraries() {
    // The program parallelizes over words and pairs. One BLAS thread also makes results independent of the
    // core count.
    openblas_set_num_threads(1);
    // OpenBLAS's idle threads would busy-wait for the first 100 ms.
    if (blas_thread_shutdown_) {
        blas_thread_shutdown_();
    }
    // By default glibc returns each freed matrix to the kernel, and the next allocation page-faults again.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

/// Ascending eigenvalues. With job "V" the matrix is replaced by its eigenvectors.
Vector solveEigenproblemInPlace(Matrix& symmetric, const char* job) {
    const auto n = static_cast<lapack_int>(symmetric.rows());
    Vector values(n);
    if (n == 0) {
        return values;
    }
    if (n > maxUninterruptedEigenproblemSize) {
        return solveLargeEigenproblemInPlace(symmetric, *job == 'V');
    }
    const lapack_int realWorkspaceSize =
        1 + (lapackWorkspacePerColumn + 6) * n + (*job == 'V' ? 2 * n * n : 0);
    const lapack_int integerWorkspaceSize = 3 + 5 * n;
    Vector realWorkspace(realWorkspaceSize);
    std::vector<lapack_int> integerWorkspace(integerWorkspaceSize);
    lapack_int status = 0;
    LAPACK_dsyevd(job, "L", &n, symmetric.data(), &n, values.data(), realWorkspace.data(), &realWorkspaceSize,
                  integerWorkspace.data(), &integerWorkspaceSize, &status);
    throwIfSolverFailed(status == 0 && values.allFinite());
    return values;
}

bool factorizeCholeskyInPlace(Matrix& symmetric) {
    const auto n = static_cast<lapack_int>(symmetric.rows());
    const lapack_int stride = std::max(n, 1);
    lapack_int status = 0;
    LAPACK_dpotrf("L", &n, symmetric.data(), &stride, &status);
    return status == 0;
}

/// M = Q R, with R in the upper triangle and Q as Householder reflectors below it.
struct PackedQrFactorization {
    Matrix packed;
    lapack_int rowCount = static_cast<lapack_int>(packed.rows());
    lapack_int columnCount = static_cast<lapack_int>(packed.cols());
    lapack_int workspaceSize = lapackWorkspacePerColumn * (columnCount + 1);
    Vector reflectorScales = Vector(columnCount + 1);
    Vector workspace = Vector(workspaceSize);
    lapack_int status = 0;

    explicit PackedQrFactorization(Matrix matrix) : packed(std::move(matrix)) {
        LAPACK_dgeqrf(&rowCount, &columnCount, packed.data(), &rowCount, reflectorScales.data(),
                      workspace.data(), &workspaceSize, &status);
    }

    Matrix getR() const { return packed.topRows(columnCount).triangularView<Eigen::Upper>(); }
};

double countProductFlops(Index rowCount, Index depth, Index columnCount) {
    return 2 * static_cast<double>(rowCount * depth * columnCount);
}

/// Returns call(qr) for the factorization of `matrix`.
template <typename Call>
auto runOnQrFactorization(Matrix matrix, Call call) {
    const double flopCount = 2 * countProductFlops(matrix.rows(), matrix.cols(), matrix.cols());
    return runLapackCall(flopCount, [matrix = std::move(matrix), call] mutable {
        PackedQrFactorization qr(std::move(matrix));
        return call(qr);
    });
}

/// A block of a matrix that one thread computes between two cancellation points.
struct MatrixTile {
    Index row;
    Index column;
    Index height;
    Index width;
};

void forEachTile(Index rowCount, Index columnCount, const std::function<void(const MatrixTile&)>& body) {
    constexpr Index tileSize = 384;
    const Index tileRowCount = (rowCount + tileSize - 1) / tileSize;
    parallelFor(tileRowCount * ((columnCount + tileSize - 1) / tileSize), [&](std::size_t tileIndex) {
        const Index row = static_cast<Index>(tileIndex) % tileRowCount * tileSize;
        const Index column = static_cast<Index>(tileIndex) / tileRowCount * tileSize;
        body({row, column, std::min(tileSize, rowCount - row), std::min(tileSize, columnCount - column)});
    });
}

/// lower += c V Vᵀ, for a matrix expression V.
template <typename Factor>
void addRankUpdate(Matrix& lower, const Factor& factor, double c) {
    if (countProductFlops(lower.rows(), factor.cols(), lower.rows()) > 2 * maxUninterruptedFlopCount) {
        forEachTile(lower.rows(), lower.rows(), [&](const MatrixTile& tile) {
            auto block = lower.block(tile.row, tile.column, tile.height, tile.width);
            const auto rows = factor.middleRows(tile.row, tile.height);
            if (tile.row == tile.column) {
                block.selfadjointView<Eigen::Lower>().rankUpdate(rows, c);
            } else if (tile.row > tile.column) {
                block.noalias() += c * rows * factor.middleRows(tile.column, tile.width).transpose();
            }
        });
    } else if (factor.size() > 0) {
        lower.selfadjointView<Eigen::Lower>().rankUpdate(factor, c);
    }
}

} // namespace

Vector computeSymmetricEigenvalues(Matrix symmetric) {
    return solveEigenproblemInPlace(symmetric, "N").reverse();
}

Eigensystem computeSymmetricEigensystem(Matrix symmetric) {
    const Vector ascending = solveEigenproblemInPlace(symmetric, "V");
    throwIfCancelled();
    Eigensystem system{ascending.reverse(), symmetric.rowwise().reverse()};
    throwIfCancelled();
    normalizeSigns(system.vectors);
    return system;
}

void throwIfSolverFailed(bool hasSucceeded) {
    if (!hasSucceeded) {
        throw Error("The matrix entries are too large for the eigensolver. Use another scaling.");
    }
}

void normalizeSigns(Matrix& vectors) {
    for (auto column : vectors.colwise()) {
        if (column.maxCoeff() < -column.minCoeff()) {
            column = -column;
        }
    }
}

QrFactorization computeQrFactorization(Matrix matrix) {
    return runOnQrFactorization(std::move(matrix), [](PackedQrFactorization& qr) {
        Matrix coordinates = qr.getR();
        LAPACK_dorgqr(&qr.rowCount, &qr.columnCount, &qr.columnCount, qr.packed.data(), &qr.rowCount,
                      qr.reflectorScales.data(), qr.workspace.data(), &qr.workspaceSize, &qr.status);
        return QrFactorization{std::move(qr.packed), std::move(coordinates)};
    });
}

Matrix computeQrCoordinates(Matrix matrix) {
    return runOnQrFactorization(std::move(matrix), [](const PackedQrFactorization& qr) { return qr.getR(); });
}

Vector computeOrthogonalVector(Matrix matrix) {
    return runOnQrFactorization(std::move(matrix), [](PackedQrFactorization& qr) {
        Vector orthogonalVector = Vector::Unit(qr.rowCount, qr.rowCount - 1);
        const lapack_int vectorCount = 1;
        LAPACK_dormqr("L", "N", &qr.rowCount, &vectorCount, &qr.columnCount, qr.packed.data(), &qr.rowCount,
                      qr.reflectorScales.data(), orthogonalVector.data(), &qr.rowCount, qr.workspace.data(),
                      &vectorCount, &qr.status);
        return orthogonalVector;
    });
}

bool isPositiveDefinite(Matrix symmetric) {
    const double flopCount = std::pow(symmetric.rows(), 3) / 3;
    return runLapackCall(flopCount, [symmetric = std::move(symmetric)] mutable {
        return factorizeCholeskyInPlace(symmetric);
    });
}

std::optional<Matrix> reduceByCholeskyFactor(Matrix a, Matrix b) {
    const auto n = static_cast<lapack_int>(a.rows());
    return runLapackCall(2 * std::pow(n, 3),
                         [a = std::move(a), b = std::move(b), n] mutable -> std::optional<Matrix> {
                             if (!factorizeCholeskyInPlace(b)) {
                                 return std::nullopt;
                             }
                             // Type 1 applies the inverse factor on both sides.
                             const lapack_int problemType = 1;
                             lapack_int status = 0;
                             LAPACK_dsygst(&problemType, "L", &n, a.data(), &n, b.data(), &n, &status);
                             return std::move(a);
                         });
}

Matrix multiplyMatrices(const Matrix& left, const Matrix& right) {
    if (countProductFlops(left.rows(), left.cols(), right.cols()) <= maxUninterruptedFlopCount) {
        return left * right;
    }
    Matrix product(left.rows(), right.cols());
    forEachTile(product.rows(), product.cols(), [&](const MatrixTile& tile) {
        product.block(tile.row, tile.column, tile.height, tile.width).noalias() =
            left.middleRows(tile.row, tile.height) * right.middleCols(tile.column, tile.width);
    });
    return product;
}

void addOuterProduct(Matrix& lower, const Eigen::Ref<const Matrix>& factor, double c) {
    addRankUpdate(lower, factor, c);
}

Matrix symmetrizeLowerTriangle(Matrix lower) {
    forEachTile(lower.rows(), lower.rows(), [&](const MatrixTile& tile) {
        auto block = lower.block(tile.row, tile.column, tile.height, tile.width);
        if (tile.row == tile.column) {
            block.triangularView<Eigen::StrictlyUpper>() = block.transpose();
        } else if (tile.row < tile.column) {
            block = lower.block(tile.column, tile.row, tile.width, tile.height).transpose();
        }
    });
    return lower;
}

Matrix computeOuterProduct(const Matrix& factor) {
    throwIfCancelled();
    Matrix lower = Matrix::Zero(factor.rows(), factor.rows());
    addOuterProduct(lower, factor, 1);
    return symmetrizeLowerTriangle(std::move(lower));
}

Matrix computeGramMatrix(const Matrix& factor) {
    throwIfCancelled();
    Matrix lower = Matrix::Zero(factor.cols(), factor.cols());
    addRankUpdate(lower, factor.transpose(), 1);
    return symmetrizeLowerTriangle(std::move(lower));
}

std::vector<Index> findLargestIndices(const Vector& values, std::size_t count) {
    std::vector<Index> indices(values.size());
    std::ranges::iota(indices, 0);
    const auto end = indices.begin() + static_cast<std::ptrdiff_t>(std::min(count, indices.size()));
    std::ranges::partial_sort(indices, end, {},
                              [&](Index index) { return std::pair(-values[index], index); });
    return {indices.begin(), end};
}

DenseSquareMatrix toDenseSquareMatrix(const Matrix& symmetric) {
    return {static_cast<std::size_t>(symmetric.rows()),
            {symmetric.data(), symmetric.data() + symmetric.size()}};
}

std::vector<double> toStdVector(const Vector& vector) {
    return {vector.data(), vector.data() + vector.size()};
}

} // namespace loewner
