#include "core/evaluation/dataset.h"

#include "core/base/error.h"
#include "core/base/input_file.h"
#include "core/base/text.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace loewner {
namespace {

/// Indices into the result of getDatasetColumns.
enum DatasetColumn : std::uint8_t {
    FirstPhraseColumn,
    SecondPhraseColumn,
    GoldColumn,
    RelationColumn,
    PartOfSpeechColumn,
    FoldColumn,
};

std::vector<ColumnSpec> getDatasetColumns(const Protocol& protocol) {
    std::vector<ColumnSpec> columns = getPairColumns();
    if (protocol.scoringMethod == ScoringMethod::Correlation) {
        columns.push_back(
            {{"score", "rating", "avgscore", "similarity", "simlex999", "gold"}, ColumnSpec::Number});
        columns.push_back({{"relation", "type", "label"}, ColumnSpec::Text, false});
    } else {
        const bool acceptsRatings = protocol.preprocessing == Preprocessing::Parsed;
        columns.push_back({{"label", "gold", "entails", "entailment", "score", "rating"},
                           acceptsRatings ? ColumnSpec::LabelOrNumber : ColumnSpec::Label});
        columns.push_back({{"relation", "type"}, ColumnSpec::Text, false});
    }
    columns.push_back({{"pos"}, ColumnSpec::Text, false});
    columns.push_back({{"fold", "split"}, ColumnSpec::Text, false});
    return columns;
}

/// Whether `cell` has one word for each role, each optionally preceded by "not".
bool matchesRoles(const std::string& cell, std::span<const SyntaxRole> roles) {
    if (roles.empty()) {
        return true;
    }
    const std::vector<std::string_view> tokens = splitText(cell, " ");
    const auto isContentWord = [](std::string_view token) { return normalizeLemma(token) != "not"; };
    return std::ranges::count_if(tokens, isContentWord) == std::ssize(roles) && isContentWord(tokens.back());
}

/// True also if the table gives no part of speech.
bool isNounPair(const DelimitedTableReader& table, std::size_t row) {
    const auto isNoun = [&](DatasetColumn column) {
        const std::string_view tag = table.getTaggedWord(row, column).tag;
        return tag.empty() || tag == "n";
    };
    return isNoun(FirstPhraseColumn) && isNoun(SecondPhraseColumn) &&
           (!table.hasColumn(PartOfSpeechColumn) ||
            normalizeLemma(table.getText(row, PartOfSpeechColumn)).starts_with('n'));
}

Dataset::Item readDatasetItem(const Protocol& protocol, const DelimitedTableReader& table, std::size_t row) {
    Dataset::Item item = readPairItem(table, row);
    // Such a protocol chooses the part of speech itself.
    if (protocol.preprocessing == Preprocessing::NounBaseForms || !protocol.roles.empty()) {
        item.a = table.getTaggedWord(row, FirstPhraseColumn).word;
        item.b = table.getTaggedWord(row, SecondPhraseColumn).word;
    }
    item.gold = table.getNumber(row, GoldColumn).value_or(0);
    item.relation = table.getText(row, RelationColumn);
    return item;
}

/// Empty if the row is used.
std::string findSkipReason(const Protocol& protocol, const DelimitedTableReader& table, std::size_t row,
                           const std::string& fold) {
    if (!fold.empty() && normalizeLemma(table.getText(row, FoldColumn)) != normalizeLemma(fold)) {
        return "it is in another fold";
    }
    if (protocol.preprocessing == Preprocessing::NounBaseForms && !isNounPair(table, row)) {
        return "its part of speech is not noun";
    }
    if (protocol.scoringMethod == ScoringMethod::DirectionOfTruePairs &&
        table.getNumber(row, GoldColumn) != 1) {
        return "only true pairs are scored";
    }
    if (!matchesRoles(table.getText(row, FirstPhraseColumn), protocol.roles) ||
        !matchesRoles(table.getText(row, SecondPhraseColumn), protocol.roles)) {
        return std::format("a phrase does not have {} words", protocol.roles.size());
    }
    return "";
}

/// Negation reverses the order: "dogs run ⊨ mammals move" gives "not mammals run ⊨ not dogs move". The
/// converse of each derived pair is added as a false pair.
std::vector<Dataset::Item> deriveNegatedItems(std::span<const Dataset::Item> items, NegationTarget target) {
    const std::array isWordNegated{target != NegationTarget::Verb, target != NegationTarget::Noun};
    const auto splitWords = [](const std::string& cell) {
        const std::vector<std::string_view> words = splitText(cell, " ");
        return std::vector<std::string>(words.begin(), words.end());
    };
    std::vector<Dataset::Item> negatedItems;
    for (const Dataset::Item& item : items) {
        std::vector<std::string> premise = splitWords(item.a);
        std::vector<std::string> conclusion = splitWords(item.b);
        if (item.gold <= 0 || premise.size() != 2 || conclusion.size() != 2) {
            continue;
        }
        for (std::size_t wordIndex = 0; wordIndex < isWordNegated.size(); ++wordIndex) {
            if (isWordNegated[wordIndex]) {
                premise[wordIndex] =
                    "not " + std::exchange(conclusion[wordIndex], "not " + premise[wordIndex]);
            }
        }
        negatedItems.push_back({joinStrings(premise, " "), joinStrings(conclusion, " "), 1});
        negatedItems.push_back({joinStrings(conclusion, " "), joinStrings(premise, " "), 0});
    }
    return negatedItems;
}

} // namespace

std::string formatDatasetName(const DatasetOptions& options) {
    std::string name = getFileName(options.path);
    if (options.negation) {
        name += std::format(", {} negated",
                            getEnumChoices(NegationTarget{})[std::to_underlying(*options.negation)].name);
    }
    return options.fold.empty() ? name : std::format("{}, {} fold", name, options.fold);
}

std::vector<ParameterChoice> getEnumChoices(NegationTarget) {
    return {{.name = "noun", .label = "Noun negated"},
            {.name = "verb", .label = "Verb negated"},
            {.name = "both", .label = "Both negated"}};
}

const ParameterSchema<DatasetOptions>& DatasetOptions::getSchema() {
    static const ParameterSchema<DatasetOptions> schema{
        {&DatasetOptions::path,
         {.name = "file",
          .valueName = "FILE",
          .label = "Test set",
          .help = "The test set; if it is omitted, the task pairs generates a practice set",
          .isPath = true}},
        {&DatasetOptions::negation,
         {.name = "negate",
          .valueName = "WORDS",
          .label = "Negation",
          .help = "Derive a negated set from a file of the task sv"}},
        {&DatasetOptions::fold,
         {.name = "fold", .valueName = "NAME", .label = "Fold", .help = "Read only this fold, such as test"}},
        {&DatasetOptions::usesAllPartsOfSpeech,
         {.name = "all-pos",
          .label = "All parts of speech",
          .help = "In the tasks sv, vo and svo, use each word's operator in every part of speech"}},
    };
    return schema;
}

std::vector<ColumnSpec> getPairColumns() {
    return {{{"word1", "a", "hyponym", "premise", "phrase1", "sentence1", "sentencea", "w1", "first", "left",
              "x"}},
            {{"word2", "b", "hypernym", "conclusion", "hypothesis", "phrase2", "sentence2", "sentenceb", "w2",
              "second", "right", "y"}}};
}

Dataset::Item readPairItem(const DelimitedTableReader& table, std::size_t row) {
    return {.a = table.getTaggedWord(row, FirstPhraseColumn).formatTerm(),
            .b = table.getTaggedWord(row, SecondPhraseColumn).formatTerm()};
}

Cells getPairHeader(const DelimitedTableReader& table) {
    Cells header = table.getHeader();
    for (const auto& [column, heading] :
         {std::pair(FirstPhraseColumn, "a"), std::pair(SecondPhraseColumn, "b")}) {
        const std::size_t cellIndex = table.getCellIndex(column).value_or(0);
        header.resize(std::max(header.size(), cellIndex + 1));
        if (header[cellIndex].empty()) {
            header[cellIndex] = heading;
        }
    }
    return header;
}

DatasetPtr readDataset(const ProtocolPtr& protocol, const DatasetOptions& options,
                       const TaskContext& context) {
    if (options.negation && !protocol->supportsNegation()) {
        throw UsageError("--negate requires the task sv, but the task is {}.", protocol->name);
    }
    const auto table = DelimitedTableReader::readFile(options.path, getDatasetColumns(*protocol), context);
    Dataset dataset{.name = formatDatasetName(options),
                    .protocol = protocol,
                    .scoringMethod = protocol->scoringMethod,
                    .report = table.report};
    if (options.usesAllPartsOfSpeech && !protocol->roles.empty()) {
        Protocol variant = *protocol;
        variant.usesAllPartsOfSpeech = true;
        dataset.protocol = std::make_shared<const Protocol>(std::move(variant));
        dataset.name += ", all parts of speech";
    }
    for (std::size_t row = 0; row < table.getRowCount(); ++row) {
        context.throwIfCancelled();
        if (const std::string reason = findSkipReason(*protocol, table, row, options.fold); !reason.empty()) {
            dataset.report.addSkippedRow(reason, table.getLineNumber(row));
            continue;
        }
        dataset.report.addUsedRows();
        dataset.items.push_back(readDatasetItem(*protocol, table, row));
    }
    if (options.negation) {
        dataset.items = deriveNegatedItems(dataset.items, *options.negation);
    }
    if (dataset.items.empty()) {
        throw Error("{} has no usable row: {}", options.path, dataset.report.formatSummary());
    }
    const auto hasLabel = [](const Dataset::Item& item) {
        return item.gold == 0 || std::abs(item.gold) == 1;
    };
    if (!std::ranges::all_of(dataset.items, hasLabel)) {
        dataset.scoringMethod = ScoringMethod::Correlation;
    }
    const auto [minGold, maxGold] =
        std::ranges::minmax(dataset.items | std::views::transform(&Dataset::Item::gold));
    if (minGold == maxGold && protocol->scoringMethod != ScoringMethod::DirectionOfTruePairs) {
        throw Error("{} cannot be evaluated: {}.", options.path,
                    dataset.isRated() ? "every row has the same rating" : "it has only one class of label");
    }
    return std::make_shared<const Dataset>(std::move(dataset));
}

} // namespace loewner
