#include "core/formats/hearst.h"

#include "core/formats/input_format.h"
#include "core/formats/pair_table.h"

#include <cmath>
#include <unordered_set>

namespace loewner {
namespace {

LexiconBuilder readHearstPairs(PairTable& table, const TaskContext& context) {
    HearstCounts counts;
    for (std::size_t row = 0; row < table.getRowCount(); ++row) {
        context.throwIfCancelled();
        if (const std::optional<double> count = table.getValidWeight(row)) {
            counts.add(table.getHyponym(row), table.getHypernym(row), *count);
        }
    }

    LexiconBuilder builder = createHearstLexiconBuilder();
    std::unordered_set<std::string> linkedPairKeys;
    for (std::size_t row = 0; row < table.getRowCount(); ++row) {
        context.throwIfCancelled();
        if (!table.getValidWeight(row)) {
            table.reportSkippedRow(row, "the count is not positive");
            continue;
        }
        const std::string hyponym = table.getHyponym(row);
        const std::string hypernym = table.getHypernym(row);
        if (counts.computePmi(hyponym, hypernym) <= 0) {
            table.reportSkippedRow(row, "the PMI is not positive");
            continue;
        }
        table.getReport().addUsedRows();
        if (linkedPairKeys.insert(table.getPairKey(row)).second) {
            table.addLink(row, counts.getPairCounts().at({hyponym, hypernym}), builder);
        }
    }
    return builder;
}

} // namespace

void HearstCounts::add(const std::string& hyponym, const std::string& hypernym, double count) {
    countByHyponym_[hyponym] += count;
    countByHypernym_[hypernym] += count;
    countByPair_[{hyponym, hypernym}] += count;
    totalCount_ += count;
}

double HearstCounts::computePmi(const std::string& hyponym, const std::string& hypernym) const {
    return std::log(countByPair_.at({hyponym, hypernym}) * totalCount_ /
                    (countByHyponym_.at(hyponym) * countByHypernym_.at(hypernym)));
}

LexiconBuilder createHearstLexiconBuilder() {
    return {.name = "the Hearst pairs", .hasNoisyLinks = true, .maxDepth = 2};
}

Lexicon loadHearst(const std::string& path, const TaskContext& context) {
    return loadPairTable(path, {"hearst-4", PairTable::WeightColumn::RequiredCount, readHearstPairs},
                         context);
}

const InputFormat& getHearstFormat() {
    static const InputFormat format{
        .name = "hearst",
        .title = "Hearst counts",
        .help = "Counts of Hearst patterns, as the source of instances",
        .role = InputRole::InstanceSource,
        .detect = [](const FileSample&) { return FormatMatch::Possible; },
        .load = [](const LexiconLoadRequest& request,
                   const TaskContext& context) { return loadHearst(request.path, context); }};
    return format;
}

} // namespace loewner
