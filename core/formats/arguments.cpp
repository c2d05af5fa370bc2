#include "core/formats/arguments.h"

#include "core/base/cache.h"
#include "core/base/input_file.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/formats/argument_counts.h"
#include "core/formats/input_format.h"
#include "core/lexicon/lexicon_builder.h"

#include <algorithm>

namespace loewner {
namespace {

/// A copy of `source` without the synsets of `argumentPos`. Synsets without a part of speech become nouns.
LexiconBuilder copyLexiconExcept(const Lexicon& source, const std::vector<PartOfSpeech>& argumentPos) {
    LexiconBuilder builder = LexiconBuilder::copyLexicon(source, argumentPos);
    builder.argumentPos = argumentPos;
    for (LexiconBuilder::Synset& synset : builder.synsets) {
        synset.pos = synset.pos == PartOfSpeech::Any ? PartOfSpeech::Noun : synset.pos;
    }
    return builder;
}

LexiconBuilder buildArgumentLexicon(const Lexicon& source, const std::string& path, int minCount,
                                    const TaskContext& context) {
    context.reportProgress("Reading " + getFileName(path), 0);
    auto [nounsByHead, report] = readArgumentCounts(path, source, context);
    if (nounsByHead.empty()) {
        throw Error("{} has no noun with a verb or an adjective: {}", path, report.formatSummary());
    }
    // The heads are sorted by part of speech, of which there are at most two.
    LexiconBuilder builder =
        copyLexiconExcept(source, {nounsByHead.begin()->first.pos, nounsByHead.rbegin()->first.pos});

    struct HeadCoverage {
        std::size_t withArgumentCount = 0;
        std::size_t totalCount = 0;
    };
    std::map<PartOfSpeech, HeadCoverage> coverageByPos;
    for (const auto& [head, nouns] : nounsByHead) {
        context.throwIfCancelled();
        auto& arguments = builder.synsets[builder.getOrAddSynset(head.lemma, head.pos)].arguments;
        for (const auto& [noun, count] : nouns) {
            if (std::max(count.subjectCount, count.nonSubjectCount) >= minCount) {
                arguments.emplace_back(noun, count.subjectCount + count.nonSubjectCount);
            }
        }
        coverageByPos[head.pos].withArgumentCount += arguments.empty() ? 0 : 1;
        coverageByPos[head.pos].totalCount += 1;
    }
    for (const auto& [pos, coverage] : coverageByPos) {
        report.addNote(
            std::format("{} of {} have a noun seen at least {}.", formatInteger(coverage.withArgumentCount),
                        formatCount(coverage.totalCount, getPosName(pos)), formatCount(minCount, "time")));
    }
    // The summary of a closed-world source is reported with the dictionary.
    if (!source.isClosedWorld()) {
        report.addNote(std::format("In {}: {}", source.getName(), source.getReadSummary()));
    }
    builder.readSummary = report.formatSummary();
    return builder;
}

FormatMatch detectArgumentFile(const FileSample& sample) {
    return !sample.prefix.empty() && getFileSuffix(sample.path) == "conllu" ? FormatMatch::Certain
                                                                            : FormatMatch::Possible;
}

} // namespace

Lexicon loadArguments(const Lexicon& source, const std::string& path, int minCount,
                      const TaskContext& context) {
    const std::string identity =
        std::format("{} {} {}", source.getStorage().getChecksum(), minCount, getFileIdentity(path, context));
    const auto build = [&](MappedArrayWriter& writer) {
        buildArgumentLexicon(source, path, minCount, context).write(writer);
    };
    return Lexicon(getOrBuildCached({"arguments-4", identity}, build, context));
}

const InputFormat& getArgumentsFormat() {
    static const InputFormat format{
        .name = "arguments",
        .title = "Arguments",
        .help = "Counts or CoNLL-U, as the source for verbs and adjectives",
        .role = InputRole::SourceOverlay,
        .detect = detectArgumentFile,
        .load = [](const LexiconLoadRequest& request, const TaskContext& context) {
            return loadArguments(*request.baseLexicon, request.path, request.minCount, context);
        }};
    return format;
}

} // namespace loewner
