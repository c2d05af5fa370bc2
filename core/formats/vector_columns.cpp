#include "core/formats/vector_columns.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/vector_line.h"

#include <algorithm>
#include <map>
#include <set>

namespace loewner {
namespace {

bool isMetadataHeading(std::string_view heading) {
    constexpr std::array<std::string_view, 9> headings{"id",   "index",     "row",     "rank",      "count",
                                                       "freq", "frequency", "word_id", "unnamed:_0"};
    return std::ranges::contains(headings, normalizeLemma(heading));
}

/// The most common number of fields, and of those the first row's.
std::size_t findModalFieldCount(std::span<const Cells> rows) {
    std::map<std::size_t, std::size_t> rowCountByFieldCount;
    for (const Cells& row : rows) {
        ++rowCountByFieldCount[row.size()];
    }
    return std::ranges::max_element(rows, {},
                                    [&](const Cells& row) { return rowCountByFieldCount[row.size()]; })
        ->size();
}

/// A missing value counts as a number, so that its line gets an error.
bool isTextColumn(std::span<const Cells> rows, std::size_t index) {
    const auto hasText = [&](const Cells& row) {
        const std::string& field = row[index];
        return !field.empty() && field != "NA" && !field.starts_with('#') && !isVectorValue(field);
    };
    return 2 * std::ranges::count_if(rows, hasText) > std::ssize(rows);
}

/// Up to a tenth of the words may repeat.
bool hasDistinctFields(std::span<const Cells> rows, std::size_t index) {
    std::set<std::string_view> fields;
    for (const Cells& row : rows) {
        fields.insert(row[index]);
    }
    return 10 * fields.size() >= 9 * rows.size();
}

std::string formatVectorColumn(const VectorTableSample& sample, std::size_t index) {
    return std::format("{} (“{}”)", index + 1,
                       sample.header[index].empty() ? sample.rows[0][index] : sample.header[index]);
}

std::optional<std::size_t> selectWordColumn(const VectorTableSample& sample,
                                            std::vector<std::size_t> textIndices) {
    std::vector<std::size_t> candidates;
    for (const auto& [index, heading] : std::views::enumerate(sample.header)) {
        if (isWordHeading(heading)) {
            candidates.push_back(index);
        }
    }
    if (candidates.empty()) {
        std::ranges::copy_if(textIndices, std::back_inserter(candidates),
                             [&](std::size_t index) { return hasDistinctFields(sample.rows, index); });
    }
    if (candidates.empty()) {
        candidates = std::move(textIndices);
    }
    if (candidates.size() > 1) {
        throw Error(
            "{}: columns {} and {} could both hold the words. Give only one of them the heading “word”.",
            sample.path, formatVectorColumn(sample, candidates[0]),
            formatVectorColumn(sample, candidates[1]));
    }
    if (candidates.empty()) {
        return sample.hasTextInFirstColumn ? std::optional(0UZ) : std::nullopt;
    }
    return candidates[0];
}

bool hasOnlyIntegers(std::span<const Cells> rows, std::size_t index) {
    return std::ranges::all_of(
        rows, [&](const Cells& row) { return parseNumber<std::int64_t>(row[index]).has_value(); });
}

std::vector<std::size_t> selectValueColumns(const VectorTableSample& sample,
                                            std::vector<std::size_t> numberIndices,
                                            std::optional<std::size_t> wordIndex) {
    constexpr std::size_t minNumberedRowCount = 3;
    std::erase_if(numberIndices, [&](std::size_t index) {
        return index == wordIndex || isMetadataHeading(sample.header[index]);
    });
    const auto isIntegerColumn = [&](std::size_t index) { return hasOnlyIntegers(sample.rows, index); };
    const bool hasFractions = !std::ranges::all_of(numberIndices, isIntegerColumn);
    const bool hasValuesAfterWord = wordIndex && !numberIndices.empty() && numberIndices.back() > *wordIndex;
    const bool hasHeader = !sample.header.back().empty();
    std::erase_if(numberIndices, [&](std::size_t index) {
        const bool isUnnamed = sample.header[index].empty();
        if (hasValuesAfterWord) {
            return index < *wordIndex && isIntegerColumn(index) && (isUnnamed || hasFractions);
        }
        return index == 0 && isUnnamed &&
               (hasHeader ||
                (sample.rows.size() >= minNumberedRowCount && isRowNumberColumn(sample.rows, 0)));
    });
    return numberIndices;
}

} // namespace

bool isWordHeading(std::string_view heading) {
    constexpr std::array<std::string_view, 8> headings{"word",  "words", "token", "tokens",
                                                       "lemma", "term",  "terms", "vocab"};
    return std::ranges::contains(headings, normalizeLemma(heading));
}

bool isRowNumberColumn(std::span<const Cells> rows, std::size_t index) {
    const std::size_t firstNumber = rows[0][index] == "1" ? 1 : 0;
    return std::ranges::all_of(std::views::enumerate(rows), [&](const auto& numberedRow) {
        const auto& [rowIndex, row] = numberedRow;
        return index < row.size() && row[index] == std::to_string(firstNumber + rowIndex);
    });
}

VectorColumns locateVectorColumns(VectorTableSample sample) {
    VectorColumns columns{.fieldCount = findModalFieldCount(sample.rows)};
    if (sample.header.size() + 1 == columns.fieldCount) {
        sample.header.emplace(sample.header.begin());
    }
    // A header is wider than the rows if its last columns are mostly empty.
    const std::size_t filledFieldCount = columns.fieldCount;
    columns.fieldCount = std::max(columns.fieldCount, sample.header.size());
    // A narrower one is a title.
    if (sample.header.size() < filledFieldCount) {
        sample.header.clear();
    }
    sample.header.resize(filledFieldCount);
    std::erase_if(sample.rows, [&](const Cells& row) { return row.size() < filledFieldCount; });

    std::vector<std::size_t> textIndices;
    std::vector<std::size_t> numberIndices;
    for (std::size_t index = 0; index < filledFieldCount; ++index) {
        const bool isEmpty =
            std::ranges::all_of(sample.rows, [&](const Cells& row) { return row[index].empty(); });
        if (!isEmpty) {
            (isTextColumn(sample.rows, index) ? textIndices : numberIndices).push_back(index);
        }
    }
    columns.wordIndex = selectWordColumn(sample, textIndices);
    columns.valueIndices = selectValueColumns(sample, numberIndices, columns.wordIndex);
    columns.textColumnCount = textIndices.size();
    return columns;
}

} // namespace loewner
