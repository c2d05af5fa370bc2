// NumPy's .npy format, version 1.0: a 10-byte preamble (magic string, version, header length), a Python
// dictionary padded so that the data is aligned to 64 bytes, and the values.

#include "core/formats/matrix_format.h"

#include <QtEndian>

#include <format>

namespace loewner {

std::string serializeMatrixAsNpy(const DenseSquareMatrix& matrix) {
    // The header length is 0x76 = 118, including the newline.
    const std::string preamble("\x93NUMPY\x01\x00\x76\x00", 10);
    const std::string dictionary =
        std::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({0}, {0}), }}", matrix.size);
    std::string data(matrix.values.size() * sizeof(double), '\0');
    qToLittleEndian<double>(matrix.values.data(), std::ssize(matrix.values), data.data());
    return preamble + std::format("{:<117}\n", dictionary) + data;
}

} // namespace loewner
