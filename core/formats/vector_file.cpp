#include "core/formats/vector_file.h"

#include "core/base/cache.h"
#include "core/base/input_file.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/base/thread_pool.h"
#include "core/formats/input_format.h"
#include "core/formats/vector_line.h"
#include "core/formats/vector_reader.h"
#include "core/formats/vector_word_list.h"

#include <QIODevice>

#include <algorithm>
#include <format>

namespace loewner {
namespace {

FormatMatch detectVectorFile(const FileSample& sample) {
    if (sample.isDirectory) {
        return FormatMatch::None;
    }
    // GloVe is distributed as an archive with one file for each dimension count.
    if (!sample.archiveMemberNames.empty()) {
        return FormatMatch::Certain;
    }
    try {
        // A table of pairs and counts parses as vectors of one dimension.
        return detectVectorFileLayout(sample.prefix, sample.path).dimensionCount > 1 ? FormatMatch::Certain
                                                                                     : FormatMatch::None;
    } catch (const Error&) {
        // Still a candidate, so that loading it as vectors reports the cause.
        return FormatMatch::Unlikely;
    }
}

/// Includes the word list, if the file needs one. An archive's identity covers all its members.
std::string getVectorFileIdentity(const std::string& path, const TaskContext& context) {
    const std::string identity = getFileIdentity(path, context);
    const std::optional<std::string> wordListPath =
        getPathOnDisk(path) == path ? findWordListPath(path, context) : std::nullopt;
    return wordListPath && requiresWordList(path, context)
               ? identity + getFileIdentity(*wordListPath, context)
               : identity;
}

} // namespace

Embeddings loadEmbeddings(const std::string& path, const TaskContext& context) {
    const auto build = [&](MappedArrayWriter& writer) { readVectors(path, writer, context); };
    return Embeddings(getOrBuildCached({"vectors-3", getVectorFileIdentity(path, context)}, build, context));
}

void writeEmbeddings(const Embeddings& embeddings, const std::string& path, const TaskContext& context) {
    constexpr std::size_t batchRowCount = 4096;
    // Of the rows that share a normalized word, only one can be looked up.
    const auto isReachable = [&](EmbeddingRow row) {
        return embeddings.findRow(embeddings.getWord(row)) == row;
    };
    auto rows = std::views::iota(EmbeddingRow(0), static_cast<EmbeddingRow>(embeddings.size())) |
                std::views::filter(isReachable);
    const auto isNumeral = [&](EmbeddingRow row) {
        return isVectorValue(std::string(embeddings.getWord(row)));
    };
    writeFile(path, [&](QIODevice& file) {
        // Without word2vec's header, the file would be read as a matrix without words.
        if (std::ranges::all_of(rows, isNumeral)) {
            file.write(QByteArray::fromStdString(
                std::format("{} {}\n", std::ranges::distance(rows), embeddings.getDimensionCount())));
        }
        for (std::size_t firstRow = 0; firstRow < embeddings.size(); firstRow += batchRowCount) {
            context.reportProgress("Writing the vectors",
                                   static_cast<double>(firstRow) / static_cast<double>(embeddings.size()));
            std::vector<std::string> lines(std::min(batchRowCount, embeddings.size() - firstRow));
            parallelFor(lines.size(), [&](std::size_t lineIndex) {
                const auto row = static_cast<EmbeddingRow>(firstRow + lineIndex);
                if (isReachable(row)) {
                    lines[lineIndex] =
                        std::format("{} {}\n", embeddings.getWord(row), joinNumbers(embeddings[row], " "));
                }
            });
            file.write(QByteArray::fromStdString(joinStrings(lines, "")));
        }
    });
}

const InputFormat& getVectorsFormat() {
    static const InputFormat format{
        .name = "vectors",
        .title = "Vectors",
        .help = "GloVe, word2vec, fastText or a table, instead of the definition vectors",
        .role = InputRole::Vectors,
        .detect = detectVectorFile,
        .load = InputFormat::EmbeddingsLoader(loadEmbeddings)};
    return format;
}

} // namespace loewner
