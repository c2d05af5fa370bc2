#include "core/lexicon/unit_embeddings.h"

#include <Eigen/Core>

namespace loewner {

Embeddings createUnitEmbeddings(const Embeddings& original, const TaskContext& context) {
    return Embeddings(MappedArrayFile::buildInMemory([&](MappedArrayWriter& arrayWriter) {
        EmbeddingsWriter writer(arrayWriter);
        for (EmbeddingRow row = 0; row < original.size(); ++row) {
            context.throwIfCancelled();
            if (original.findRow(original.getWord(row)) == row) {
                const auto vector = Eigen::VectorXf::Map(original[row].data(), std::ssize(original[row]));
                const Eigen::VectorXf unitVector = vector.cast<double>().normalized().cast<float>();
                writer.add(original.getWord(row), {unitVector.data(), original.getDimensionCount()});
            }
        }
        writer.finish();
    }));
}

} // namespace loewner
