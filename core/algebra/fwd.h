#pragma once

// The algebra's types that do not need Eigen, which is slow to compile.

#include <cstddef>
#include <memory>
#include <vector>

namespace loewner {

class Operator;
using OperatorPtr = std::shared_ptr<const Operator>;

/// A square matrix in row-major order.
struct DenseSquareMatrix {
    std::size_t size = 0;
    std::vector<double> values;

    double operator()(std::size_t row, std::size_t column) const { return values[row * size + column]; }
};

} // namespace loewner
