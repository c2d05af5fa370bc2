#include "core/lexicon/random_embeddings.h"

#include "core/base/cache.h"
#include "core/base/random.h"
#include "core/base/thread_pool.h"

#include <cmath>
#include <format>

namespace loewner {

Embeddings createRandomEmbeddings(const Embeddings& original, std::uint32_t seed,
                                  const TaskContext& context) {
    constexpr std::size_t batchRowCount = 4096;
    // Each chunk has its own random stream, so the values do not depend on the thread count.
    constexpr std::size_t chunkSize = 1 << 16;
    const auto build = [&](MappedArrayWriter& arrayWriter) {
        EmbeddingsWriter writer(arrayWriter);
        const std::size_t dimensionCount = original.getDimensionCount();
        const double standardDeviation = 1 / std::sqrt(static_cast<double>(dimensionCount));
        std::vector<float> values(batchRowCount * dimensionCount);
        for (std::size_t row = 0; row < original.size(); ++row) {
            if (row % batchRowCount == 0) {
                context.reportProgress("Generating random vectors",
                                       static_cast<double>(row) / static_cast<double>(original.size()));
                parallelForChunks(values.size(), chunkSize, [&](std::size_t first, std::size_t size) {
                    Random random(seed, static_cast<std::uint32_t>(row + first / chunkSize));
                    std::generate_n(&values[first], size, [&] {
                        return static_cast<float>(standardDeviation * random.drawNormal());
                    });
                });
            }
            writer.add(original.getWord(row),
                       std::span(values).subspan(row % batchRowCount * dimensionCount, dimensionCount));
        }
        writer.finish();
    };
    return Embeddings(
        getOrBuildCached({"random-2", std::format("{} {}", original.getChecksum(), seed)}, build, context));
}

} // namespace loewner
