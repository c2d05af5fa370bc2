#include "core/formats/matrix_format.h"

#include "core/base/output_file.h"

namespace loewner {

const Registry<MatrixFormat>& MatrixFormat::getRegistry() {
    static const Registry<MatrixFormat> registry("matrix format", {
                                                                      {"npy", "NumPy", serializeMatrixAsNpy},
                                                                      {"csv", "CSV", serializeMatrixAsCsv},
                                                                  });
    return registry;
}

const MatrixFormat& getMatrixFormat(const std::string& path) {
    return *getFormatBySuffix(MatrixFormat::getRegistry(), path, "a matrix");
}

void writeMatrix(const DenseSquareMatrix& matrix, const std::string& path) {
    writeFile(path, getMatrixFormat(path).serialize(matrix));
}

} // namespace loewner
