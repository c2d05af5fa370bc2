#include "core/formats/input_format.h"

#include "core/base/input_file.h"

#include <map>
#include <ranges>

namespace loewner {
namespace {

FileSample readFileSample(const std::string& path, const TaskContext& context) {
    constexpr std::size_t prefixByteCount = 1 << 20;
    FileSample sample{.path = path, .isDirectory = getFileInfo(path).isDir()};
    if (!sample.isDirectory) {
        try {
            InputFile(path, context).readInto(sample.prefix, prefixByteCount);
        } catch (const AmbiguousArchiveError& error) {
            sample.archiveMemberNames = error.memberNames;
        }
    }
    return sample;
}

} // namespace

const Registry<InputFormat>& InputFormat::getRegistry() {
    static const Registry<InputFormat> registry("input format", {
                                                                    getVectorsFormat(),
                                                                    getWordNetFormat(),
                                                                    getHearstFormat(),
                                                                    getTaxonomyFormat(),
                                                                    getArgumentsFormat(),
                                                                    getCorpusFormat(),
                                                                });
    return registry;
}

std::vector<InputFormatPtr> detectInputFormats(const std::string& path, const TaskContext& context) {
    const FileSample sample = readFileSample(path, context);
    std::multimap<FormatMatch, InputFormatPtr, std::greater<>> formatsByMatch;
    for (const InputFormatPtr& format : InputFormat::getRegistry().getEntries()) {
        formatsByMatch.emplace(format->detect(sample), format);
    }
    formatsByMatch.erase(FormatMatch::None);
    if (formatsByMatch.contains(FormatMatch::Certain)) {
        return {std::prev(formatsByMatch.upper_bound(FormatMatch::Certain))->second};
    }
    return std::ranges::to<std::vector>(std::views::values(formatsByMatch));
}

} // namespace loewner
