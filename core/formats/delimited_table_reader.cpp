#include "core/formats/delimited_table_reader.h"

#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/formats/content_type.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace loewner {
namespace {

constexpr std::size_t headerSearchRowCount = 10;
constexpr std::size_t columnTypeSampleRowCount = 200;

std::string normalizeColumnHeading(std::string_view cell) {
    std::string heading = normalizeLemma(cell);
    std::erase_if(heading, [](char character) { return std::string_view("_-.:#*()").contains(character); });
    return heading;
}

/// Accepts a decimal comma, a plus sign and the Unicode minus sign.
std::optional<double> parseNumericCell(std::string_view cell) {
    constexpr std::string_view unicodeMinus = "−";
    std::string text = normalizeLemma(cell);
    if (text.starts_with(unicodeMinus)) {
        text.replace(0, unicodeMinus.size(), "-");
    }
    std::ranges::replace(text, ',', '.');
    const std::optional<double> number =
        parseNumber<double>(std::string_view(text).substr(text.starts_with('+') ? 1 : 0));
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<double> parseBooleanCell(std::string_view cell) {
    const std::string text = normalizeLemma(cell);
    if (text == "t" || text == "true" || text == "yes" || text == "y") {
        return 1;
    }
    if (text == "f" || text == "false" || text == "no" || text == "n") {
        return 0;
    }
    return std::nullopt;
}

std::optional<double> parseTypedCell(std::string_view cell, ColumnSpec::ColumnType type) {
    const std::optional<double> number = parseNumericCell(cell);
    if (!number) {
        return type == ColumnSpec::Number ? std::nullopt : parseBooleanCell(cell);
    }
    return type != ColumnSpec::Label || number == 0 || number == 1 || number == -1 ? number : std::nullopt;
}

bool isLabelOrNumberCell(const std::string& cell) {
    return parseTypedCell(cell, ColumnSpec::LabelOrNumber).has_value();
}

const std::string& getCellOrEmpty(const Cells& cells, std::optional<std::size_t> cellIndex) {
    static const std::string emptyCell;
    return cellIndex && *cellIndex < cells.size() ? cells[*cellIndex] : emptyCell;
}

/// Whether the normalized `text` is `heading` in the plural, or followed by a generic noun.
bool isHeadingVariant(std::string_view text, std::string_view heading) {
    constexpr std::size_t minHeadingLength = 4;
    static const QRegularExpression suffixPattern(
        "^(s|es|ren)?((term|name|word|lemma|label|concept|node|synset|class(es)?|categor(y|ies))s?)?$");
    if (heading.ends_with('y') && text == std::format("{}ies", heading.substr(0, heading.size() - 1))) {
        return true;
    }
    return heading.size() >= minHeadingLength && text.starts_with(heading) &&
           suffixPattern.match(QString::fromUtf8(text.substr(heading.size()))).hasMatch();
}

std::optional<std::size_t> findHeadingIndex(const ColumnSpec& column, const Cells& header) {
    const auto texts = std::ranges::to<Cells>(header | std::views::transform(normalizeColumnHeading));
    for (const std::string_view heading : column.headings) {
        auto match = std::ranges::find(texts, heading);
        if (match == texts.end()) {
            match = std::ranges::find_if(
                texts, [&](const std::string& text) { return isHeadingVariant(text, heading); });
        }
        if (match != texts.end()) {
            return match - texts.begin();
        }
    }
    return std::nullopt;
}

std::vector<TextRow> splitTableRows(std::string_view text, const std::string& sourceName,
                                    const TaskContext& context) {
    if (const std::optional<std::string> description = describeNonTabularContent(text)) {
        throw Error("{} is not a table: it is {}.", sourceName, *description);
    }
    if (isProse(text)) {
        throw Error("{} is not a table: it is prose. Separate the columns by tabs, or load it as a corpus "
                    "(--corpus).",
                    sourceName);
    }
    return splitRows(text, sourceName, context);
}

std::size_t countNonEmptyCells(const TextRow& row) {
    return row.cells.size() - std::ranges::count(row.cells, "");
}

bool isTitleRow(const TextRow& row) {
    return countNonEmptyCells(row) < 2 || row.cells[0].starts_with("# ");
}

} // namespace

DelimitedTableReader::DelimitedTableReader(std::string_view text, std::string sourceName,
                                           std::vector<ColumnSpec> columns, TaskContext context)
    : sourceName_(std::move(sourceName)), context_(std::move(context)), columns_(std::move(columns)),
      cellIndexByColumn_(columns_.size()), rows_(splitTableRows(text, sourceName_, context_)) {
    if (!extractKnownHeader() && !extractPartlyKnownHeader()) {
        extractUnknownHeader();
    }
    // Concatenated files repeat the header.
    std::erase_if(rows_, [&](const TextRow& row) { return row.cells == header_; });
    if (rows_.empty()) {
        throw Error("{} has no rows of two or more cells, apart from any header.", sourceName_);
    }
    locateColumnsByHeading();
    locateColumnsByContent();
    for (std::size_t columnIndex = 0; columnIndex < columns_.size(); ++columnIndex) {
        if (columns_[columnIndex].type != ColumnSpec::Text) {
            rejectThousandsSeparators(columnIndex);
        }
        hasPosSuffixesByColumn_.push_back(
            cellIndexByColumn_[columnIndex]
                .transform([&](std::size_t cellIndex) { return hasPosSuffixes(cellIndex); })
                .value_or(false));
    }
    dropIncompleteRows();
}

DelimitedTableReader DelimitedTableReader::readFile(const std::string& path, std::vector<ColumnSpec> columns,
                                                    const TaskContext& context) {
    return {InputFile(path, context).readText(), path, std::move(columns), context};
}

bool DelimitedTableReader::extractKnownHeader() {
    // The header is the first row that names every required Text column. Any rows above it are titles.
    const auto leadingRows = rows_ | std::views::take(headerSearchRowCount);
    const auto headerRow = std::ranges::find_if(leadingRows, [&](const TextRow& row) {
        return std::ranges::all_of(columns_, [&](const ColumnSpec& column) {
            return !column.isRequired || column.type != ColumnSpec::Text ||
                   findHeadingIndex(column, row.cells);
        });
    });
    const auto isHeading = [&](const std::string& cell) {
        return !isLabelOrNumberCell(cell) || std::ranges::any_of(columns_, [&](const ColumnSpec& column) {
            return findHeadingIndex(column, {cell}).has_value();
        });
    };
    if (headerRow == leadingRows.end() || !std::ranges::all_of(headerRow->cells, isHeading)) {
        return false;
    }
    // A pair such as "left, right" below other pairs is data. One title may contain a separator, though.
    const auto hasHeaderWidth = [&](const TextRow& row) {
        return countNonEmptyCells(row) >= countNonEmptyCells(*headerRow);
    };
    if (std::count_if(leadingRows.begin(), headerRow, hasHeaderWidth) > 1) {
        return false;
    }
    if (const auto titleRow = std::find_if(leadingRows.begin(), headerRow, hasHeaderWidth);
        titleRow != headerRow) {
        report.addNote(std::format("Line {} is read as a title, and line {} as the header.",
                                   titleRow->lineNumber, headerRow->lineNumber));
    }
    header_ = headerRow->cells;
    rows_.erase(rows_.begin(), headerRow + 1);
    return true;
}

bool DelimitedTableReader::extractPartlyKnownHeader() {
    const auto firstRow = std::ranges::find_if_not(rows_, isTitleRow);
    if (firstRow == rows_.end() || firstRow + 1 == rows_.end() ||
        std::ranges::any_of(firstRow->cells, isLabelOrNumberCell)) {
        return false;
    }
    const auto hasHeading = [&](const ColumnSpec& column) {
        return column.identifiesHeader && findHeadingIndex(column, firstRow->cells);
    };
    // "parent, person" is data if either word is in another row.
    const auto repeatsCell = [&](const TextRow& row) {
        return std::ranges::any_of(row.cells, [&](const std::string& cell) {
            return !cell.empty() && std::ranges::contains(firstRow->cells, cell);
        });
    };
    if (std::ranges::none_of(columns_, hasHeading) || std::any_of(firstRow + 1, rows_.end(), repeatsCell)) {
        return false;
    }
    report.addNote(std::format("Line {} is read as the header.", firstRow->lineNumber));
    header_ = firstRow->cells;
    rows_.erase(rows_.begin(), firstRow + 1);
    return true;
}

void DelimitedTableReader::extractUnknownHeader() {
    rows_.erase(rows_.begin(), std::ranges::find_if_not(rows_, isTitleRow));

    const bool requiresValue = std::ranges::any_of(columns_, [](const ColumnSpec& column) {
        return column.isRequired && column.type != ColumnSpec::Text;
    });
    const auto isValue = [&](const std::string& cell) {
        // Unless a label is expected, n is more likely a part of speech.
        return isLabelOrNumberCell(cell) && (requiresValue || normalizeLemma(cell) != "n");
    };
    // A row of text directly above the first row with a value is a header, or a title if it is shorter.
    const auto leadingRows = rows_ | std::views::take(headerSearchRowCount);
    const auto firstValueRow = std::ranges::find_if(leadingRows, [&](const TextRow& row) {
        return row.cells.size() > 2 && std::ranges::any_of(row.cells, isValue);
    });
    if (firstValueRow == leadingRows.end() || firstValueRow == leadingRows.begin()) {
        return;
    }
    const TextRow& previousRow = *(firstValueRow - 1);
    const bool isHeader = countNonEmptyCells(previousRow) >= countNonEmptyCells(*firstValueRow);
    if (isHeader) {
        header_ = previousRow.cells;
    }
    if (isHeader || requiresValue) {
        rows_.erase(rows_.begin(), firstValueRow);
    }
}

void DelimitedTableReader::locateColumnsByHeading() {
    for (auto [cellIndex, column] : std::views::zip(cellIndexByColumn_, columns_)) {
        cellIndex = findHeadingIndex(column, header_);
    }
}

void DelimitedTableReader::locateColumnsByContent() {
    std::size_t maxCellCount = 0;
    for (const TextRow& row : rows_ | std::views::take(columnTypeSampleRowCount)) {
        maxCellCount = std::max(maxCellCount, row.cells.size());
    }
    for (auto [assignedIndex, column] : std::views::zip(cellIndexByColumn_, columns_)) {
        const bool isNumeric = column.type != ColumnSpec::Text;
        if (assignedIndex && isNumeric && column.isRequired &&
            !matchesColumnType(*assignedIndex, column.type)) {
            assignedIndex.reset();
        }
        const bool isLocatableByContent = column.isRequired || (isNumeric && header_.empty());
        if (assignedIndex || !isLocatableByContent) {
            continue;
        }
        std::vector<std::size_t> candidates;
        for (std::size_t cellIndex = 0; cellIndex < maxCellCount; ++cellIndex) {
            if (!std::ranges::contains(cellIndexByColumn_, cellIndex) &&
                matchesColumnType(cellIndex, column.type)) {
                candidates.push_back(cellIndex);
            }
        }
        // A numeric first column contains row numbers.
        if (isNumeric && candidates.size() > 1 && candidates[0] == 0) {
            candidates.erase(candidates.begin());
        }
        if (isNumeric && candidates.size() > 1) {
            throw Error("{0}: columns {1} and {2} could both be the {3}. Give one of them the heading “{3}”.",
                        sourceName_, candidates[0] + 1, candidates[1] + 1, column.headings[0]);
        }
        // The original BLESS file has its class and relation between the two words.
        if (!isNumeric) {
            std::ranges::stable_partition(candidates,
                                          [&](std::size_t cellIndex) { return hasPosSuffixes(cellIndex); });
        }
        if (!candidates.empty()) {
            assignedIndex = candidates[0];
        } else if (column.isRequired) {
            throw Error("{} has no column for “{}”. Separate the columns by tabs, commas or semicolons.",
                        sourceName_, column.headings[0]);
        }
    }
}

bool DelimitedTableReader::matchesColumnType(std::size_t cellIndex, ColumnSpec::ColumnType type) const {
    int voteBalance = 0;
    for (const TextRow& row : rows_ | std::views::take(columnTypeSampleRowCount)) {
        if (const std::string& cell = getCellOrEmpty(row.cells, cellIndex); !cell.empty()) {
            const bool isMatch =
                type == ColumnSpec::Text ? !parseNumericCell(cell) : parseTypedCell(cell, type).has_value();
            voteBalance += isMatch ? 1 : -1;
        }
    }
    return voteBalance > 0;
}

bool DelimitedTableReader::hasPosSuffixes(std::size_t cellIndex) const {
    // The first row may be a header with unknown headings.
    const std::size_t firstRowIndex = header_.empty() && rows_.size() > 2 ? 1 : 0;
    bool hasSuffix = false;
    for (const TextRow& row :
         rows_ | std::views::drop(firstRowIndex) | std::views::take(columnTypeSampleRowCount)) {
        if (const std::string& cell = getCellOrEmpty(row.cells, cellIndex);
            !cell.empty() && !isTitleRow(row)) {
            hasSuffix = !splitPosLetterSuffix(cell).tag.empty();
            if (!hasSuffix) {
                break;
            }
        }
    }
    return hasSuffix;
}

void DelimitedTableReader::rejectThousandsSeparators(std::size_t columnIndex) const {
    // 1,234 is a decimal fraction only if another cell shows that the comma is the decimal mark. The same
    // holds for 1.234 among counts, or among decimal commas.
    static const QRegularExpression groupedNumberPattern(
        R"(^[+-]?[1-9]\d{0,2}(([,. \x{a0}\x{202f}'])\d{3})+([.,]\d+)?$)");
    std::map<QString, std::size_t> firstAmbiguousRowByMark;
    std::set<QString> decimalMarks;
    for (std::size_t rowIndex = 0; rowIndex < getRowCount(); ++rowIndex) {
        context_.throwIfCancelled();
        const std::string& cell = getText(rowIndex, columnIndex);
        const std::size_t markOffset = cell.find_first_not_of("0123456789+-");
        if (markOffset == std::string::npos) {
            continue;
        }
        if (const auto match = groupedNumberPattern.match(QString::fromStdString(cell)); match.hasMatch()) {
            firstAmbiguousRowByMark.emplace(match.captured(2), rowIndex);
        } else if (parseNumericCell(cell)) {
            decimalMarks.emplace(QLatin1Char(cell[markOffset]));
        }
    }
    if (decimalMarks.empty() && !std::ranges::contains(columns_[columnIndex].headings, "count")) {
        decimalMarks.emplace(".");
    }
    for (const auto& [mark, rowIndex] : firstAmbiguousRowByMark) {
        if (!decimalMarks.contains(mark)) {
            throw Error("{}, line {}: “{}” may contain a thousands separator. Save the numbers without one.",
                        sourceName_, getLineNumber(rowIndex), getText(rowIndex, columnIndex));
        }
    }
}

void DelimitedTableReader::dropIncompleteRows() {
    std::erase_if(rows_, [&](const TextRow& row) {
        context_.throwIfCancelled();
        for (const auto& [cellIndex, column] : std::views::zip(cellIndexByColumn_, columns_)) {
            const std::string& cell = getCellOrEmpty(row.cells, cellIndex);
            const bool isValid = cell.empty() ? !column.isRequired
                                              : column.type == ColumnSpec::Text ||
                                                    parseTypedCell(cell, column.type).has_value();
            if (!isValid) {
                report.addSkippedRow(
                    std::format("the {} is {}", column.headings[0], cell.empty() ? "missing" : "invalid"),
                    row.lineNumber);
                return true;
            }
        }
        return false;
    });
    if (rows_.empty()) {
        throw Error("{} has no usable row: {}", sourceName_, report.formatSummary());
    }
}

const std::string& DelimitedTableReader::getText(std::size_t rowIndex, std::size_t columnIndex) const {
    return getCellOrEmpty(rows_[rowIndex].cells, cellIndexByColumn_[columnIndex]);
}

TaggedWord DelimitedTableReader::getTaggedWord(std::size_t rowIndex, std::size_t columnIndex) const {
    const std::string& text = getText(rowIndex, columnIndex);
    return hasPosSuffixesByColumn_[columnIndex] ? splitPosLetterSuffix(text) : TaggedWord{.word = text};
}

std::optional<double> DelimitedTableReader::getNumber(std::size_t rowIndex, std::size_t columnIndex) const {
    return parseTypedCell(getText(rowIndex, columnIndex), columns_[columnIndex].type);
}

std::string DelimitedTableReader::getHeading(std::size_t columnIndex) const {
    return normalizeColumnHeading(getCellOrEmpty(header_, cellIndexByColumn_[columnIndex]));
}

} // namespace loewner
