#pragma once

#include <complex>
#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming): LAPACK defines these names.
#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapack.h>

// The header omits auxiliary routines.
extern "C" void dlatrd_(const char* triangle, const lapack_int* rowCount, const lapack_int* panelWidth,
                        double* matrix, const lapack_int* matrixStride, double* subdiagonal,
                        double* reflectorScales, double* update, const lapack_int* updateStride,
                        std::size_t triangleLength);
// NOLINTEND(readability-identifier-naming)

namespace loewner {

constexpr lapack_int lapackWorkspacePerColumn = 64;

} // namespace loewner
