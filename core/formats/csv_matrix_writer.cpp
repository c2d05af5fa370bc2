#include "core/base/text.h"
#include "core/formats/matrix_format.h"

namespace loewner {

std::string serializeMatrixAsCsv(const DenseSquareMatrix& matrix) {
    std::string text;
    for (std::size_t rowIndex = 0; rowIndex < matrix.size; ++rowIndex) {
        text +=
            joinNumbers(std::span(matrix.values).subspan(rowIndex * matrix.size, matrix.size), ",") + "\n";
    }
    return text;
}

} // namespace loewner
