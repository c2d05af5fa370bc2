#include "core/algebra/pivoted_cholesky.h"

#include <complex>

// NOLINTBEGIN(readability-identifier-naming): LAPACK defines these names.
#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapack.h>
// NOLINTEND(readability-identifier-naming)

namespace loewner {

PivotedCholesky computePivotedCholesky(Matrix semidefinite, double tolerance) {
    const auto n = static_cast<lapack_int>(semidefinite.rows());
    const lapack_int stride = std::max(n, 1);
    std::vector<lapack_int> pivots(n);
    Vector workspace(2 * n);
    lapack_int rank = 0;
    lapack_int status = 0;
    LAPACK_dpstrf("L", &n, semidefinite.data(), &stride, pivots.data(), &rank, &tolerance, workspace.data(),
                  &status);
    semidefinite.conservativeResize(n, rank);
    semidefinite.triangularView<Eigen::StrictlyUpper>().setZero();
    PivotedCholesky result{.factor = std::move(semidefinite)};
    for (const lapack_int pivot : pivots) {
        result.pivots.push_back(pivot - 1);
    }
    return result;
}

} // namespace loewner
