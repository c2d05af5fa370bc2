#include "core/formats/pair_table.h"

#include "core/base/cache.h"
#include "core/base/input_file.h"
#include "core/base/text.h"

#include <algorithm>
#include <unordered_set>

namespace loewner {
namespace {

constexpr std::size_t hyponymColumnIndex = 0;
constexpr std::size_t hypernymColumnIndex = 1;
constexpr std::size_t weightColumnIndex = 2;

std::vector<ColumnSpec> createPairTableColumns(PairTable::WeightColumn weightColumn) {
    const bool isCount = weightColumn == PairTable::WeightColumn::RequiredCount;
    return {
        {.headings = {"hyponym", "hypo", "child", "narrower", "subclass", "subcategory", "subtype",
                      "subordinate", "specific", "descendant", "instance", "member", "word1", "word", "term",
                      "x"},
         .identifiesHeader = true},
        {.headings = {"hypernym", "hyperonym", "hyper", "parent", "broader", "superclass", "supercategory",
                      "supertype", "superordinate", "general", "ancestor", "category", "class", "word2", "y"},
         .identifiesHeader = true},
        {.headings = {isCount ? "count" : "weight", "count", "weight", "frequency", "freq", "f", "n"},
         .type = ColumnSpec::Number,
         .isRequired = isCount},
    };
}

} // namespace

PairTable::PairTable(const std::string& path, WeightColumn weightColumn, const TaskContext& context)
    : table_(DelimitedTableReader::readFile(path, createPairTableColumns(weightColumn), context)) {
    // Without a header, the row numbers of a TExEval taxonomy would pass for weights.
    const auto isRowNumber = [&](std::size_t row) {
        return table_.getCells(row).front() == table_.getText(row, weightColumnIndex) &&
               (row == 0 ||
                table_.getNumber(row, weightColumnIndex) > table_.getNumber(row - 1, weightColumnIndex));
    };
    hasWeightColumn_ = table_.hasColumn(weightColumnIndex) &&
                       (weightColumn == WeightColumn::RequiredCount || !table_.getHeader().empty() ||
                        !std::ranges::all_of(std::views::iota(0UZ, getRowCount()), isRowNumber));
}

TaggedWord PairTable::getWord(std::size_t row, std::size_t columnIndex) const {
    TaggedWord word = table_.getTaggedWord(row, columnIndex);
    if (word.word.ends_with('.') && wordsWithStrayPeriod_.contains(normalizeLemma(word.word))) {
        word.word = word.word.substr(0, word.word.size() - 1);
    }
    return word;
}

void PairTable::ignoreStrayPeriods(const TaskContext& context) {
    std::unordered_set<std::string> words;
    for (std::size_t row = 0; row < getRowCount(); ++row) {
        context.throwIfCancelled();
        words.insert({getHyponym(row), getHypernym(row)});
    }
    for (const std::string& word : words) {
        if (word.ends_with('.') && words.contains(word.substr(0, word.size() - 1))) {
            wordsWithStrayPeriod_.insert(word);
        }
    }
    if (!wordsWithStrayPeriod_.empty()) {
        table_.report.addNote(std::format("A final period is ignored in {}, such as “{}”.",
                                          formatCount(wordsWithStrayPeriod_.size(), "name"),
                                          *wordsWithStrayPeriod_.begin()));
    }
}

std::string PairTable::getHyponym(std::size_t row) const {
    return normalizeLemma(getWord(row, hyponymColumnIndex).word);
}

std::string PairTable::getHypernym(std::size_t row) const {
    return normalizeLemma(getWord(row, hypernymColumnIndex).word);
}

std::string PairTable::getPairKey(std::size_t row) const {
    return std::format("{} {} {} {}", getHyponym(row), getWord(row, hyponymColumnIndex).getPosLetter(),
                       getHypernym(row), getWord(row, hypernymColumnIndex).getPosLetter());
}

std::optional<double> PairTable::getValidWeight(std::size_t row) const {
    const double weight = hasWeightColumn_ ? table_.getNumber(row, weightColumnIndex).value_or(1) : 1;
    return weight > 0 && weight <= std::numeric_limits<float>::max() ? std::optional(weight) : std::nullopt;
}

void PairTable::reportSkippedRow(std::size_t row, const std::string& reason) {
    table_.report.addSkippedRow(reason, table_.getLineNumber(row));
}

void PairTable::addLink(std::size_t row, double weight, LexiconBuilder& builder) const {
    const auto getOrAddSynset = [&](std::size_t columnIndex) {
        const TaggedWord word = getWord(row, columnIndex);
        return builder.getOrAddSynset(word.word,
                                      parsePosLetter(word.getPosLetter()).value_or(PartOfSpeech::Any));
    };
    const SynsetId child = getOrAddSynset(hyponymColumnIndex);
    const SynsetId parent = getOrAddSynset(hypernymColumnIndex);
    if (child != parent) {
        builder.synsets[parent].children.push_back({.target = child, .weight = static_cast<float>(weight)});
    }
}

Lexicon loadPairTable(const std::string& path, const PairTableFormat& format, const TaskContext& context) {
    const auto build = [&](MappedArrayWriter& writer) {
        context.reportProgress("Reading " + getFileName(path), 0);
        PairTable table(path, format.weightColumn, context);
        LexiconBuilder builder = format.readLexicon(table, context);
        builder.readSummary = table.getReport().formatSummary();
        if (builder.synsets.empty()) {
            throw Error("{} has no usable row: {}", path, builder.readSummary);
        }
        builder.write(writer);
    };
    return Lexicon(getOrBuildCached({format.cacheFormatId, getFileIdentity(path, context)}, build, context));
}

} // namespace loewner
