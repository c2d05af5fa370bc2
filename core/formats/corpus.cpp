#include "core/formats/corpus.h"

#include "core/base/cache.h"
#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/formats/content_type.h"
#include "core/formats/corpus_counts.h"
#include "core/formats/hearst_patterns.h"
#include "core/formats/input_format.h"

#include <QDir>

namespace loewner {
namespace {

std::string getCorpusIdentity(const CorpusReader& reader, const Lexicon& dictionary,
                              const TaskContext& context) {
    return std::format("{} {}", dictionary.getStorage().getChecksum(), reader.getIdentity(context));
}

FormatMatch detectCorpus(const FileSample& sample) {
    if (sample.isDirectory) {
        const QDir directory(QString::fromStdString(sample.path));
        const bool isWordNet = directory.exists("data.noun") || directory.exists("dict/data.noun");
        return isWordNet || directory.entryList({"*.txt", "*.txt.*"}).empty() ? FormatMatch::None
                                                                              : FormatMatch::Certain;
    }
    return isProse(sample.prefix) && !describeNonTabularContent(sample.prefix) ? FormatMatch::Certain
                                                                               : FormatMatch::None;
}

} // namespace

Embeddings loadCorpusEmbeddings(const std::string& path, const Lexicon& dictionary,
                                const TaskContext& context) {
    CorpusReader reader(path);
    const auto build = [&](MappedArrayWriter& arrayWriter) {
        CorpusCounts counts = countCooccurrences(reader, dictionary, context);
        const std::string summary = std::format("{} read from {}.", formatCount(counts.wordCount, "word"),
                                                formatCount(reader.getFileCount(), "file"));
        EmbeddingsWriter writer(arrayWriter);
        addCountVectors(counts.cooccurrences, "Building the vectors of the corpus", writer, context);
        if (writer.size() == 0) {
            throw Error("{} has too little text for vectors: {}", path, summary);
        }
        writer.finish(std::format("{} Vectors for {} that occur at least {}.", summary,
                                  formatCount(writer.size(), "content word"),
                                  formatCount(counts.minOccurrenceCount, "time")));
    };
    return Embeddings(
        getOrBuildCached({"corpus-1", getCorpusIdentity(reader, dictionary, context)}, build, context));
}

Lexicon loadCorpusPairs(const std::string& path, const Lexicon& dictionary, const TaskContext& context) {
    CorpusReader reader(path);
    const auto build = [&](MappedArrayWriter& writer) {
        const HearstCounts counts = extractHearstPairs(reader, dictionary, context);
        LexiconBuilder builder = createHearstLexiconBuilder();
        std::size_t usedCount = 0;
        for (const auto& [pair, count] : counts.getPairCounts()) {
            if (counts.computePmi(pair.first, pair.second) >= 0) {
                const SynsetId child = builder.getOrAddSynset(pair.first);
                const SynsetId parent = builder.getOrAddSynset(pair.second);
                builder.synsets[parent].children.push_back(
                    {.target = child, .weight = static_cast<float>(count)});
                ++usedCount;
            }
        }
        if (usedCount == 0) {
            throw Error("{} has no Hearst pattern, such as “animals such as dogs”.", path);
        }
        const std::size_t pairCount = counts.getPairCounts().size();
        builder.readSummary = std::format(
            "{} found, {} used{}.", formatCount(pairCount, "Hearst pair"), formatInteger(usedCount),
            usedCount < pairCount
                ? "; " + formatInteger(pairCount - usedCount) + " skipped: the PMI is negative"
                : "");
        builder.write(writer);
    };
    return Lexicon(
        getOrBuildCached({"corpus-pairs-2", getCorpusIdentity(reader, dictionary, context)}, build, context));
}

const InputFormat& getCorpusFormat() {
    static const InputFormat format{.name = "corpus",
                                    .title = "Corpus",
                                    .help =
                                        "Plain text, or a directory of it, from which to count the vectors",
                                    .role = InputRole::Corpus,
                                    .acceptsDirectory = true,
                                    .detect = detectCorpus,
                                    .load = loadCorpusEmbeddings};
    return format;
}

} // namespace loewner
