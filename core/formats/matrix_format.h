#pragma once

// The file formats of a matrix. Each keeps full precision.

#include "core/algebra/fwd.h"
#include "core/base/registry.h"

#include <functional>

namespace loewner {

struct MatrixFormat {
    /// The file suffix, in lower case and without its dot.
    std::string name;
    /// For a file dialog's filter: "NumPy".
    std::string title;
    std::function<std::string(const DenseSquareMatrix&)> serialize;

    static const Registry<MatrixFormat>& getRegistry();
};

/// Selects the format by the suffix of `path`. An unregistered suffix is a UsageError.
const MatrixFormat& getMatrixFormat(const std::string& path);

/// Writes in the format of `getMatrixFormat`.
void writeMatrix(const DenseSquareMatrix& matrix, const std::string& path);

std::string serializeMatrixAsNpy(const DenseSquareMatrix& matrix);
std::string serializeMatrixAsCsv(const DenseSquareMatrix& matrix);

} // namespace loewner
