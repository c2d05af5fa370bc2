#include "core/formats/vector_layout.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/content_type.h"
#include "core/formats/vector_line.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace loewner {
namespace {

using VectorLines = std::span<const std::string_view>;

VectorFileLayout parseNumpyMatrixHeader(std::string_view prefix, const std::string& path) {
    constexpr std::size_t maxHeaderByteCount = 4096;
    static const QRegularExpression pattern(
        R"(\{'descr': '<f([248])', 'fortran_order': False, 'shape': \((\d+), (\d+)\),? ?\} *\n)");
    const QRegularExpressionMatch match =
        pattern.match(QString::fromLatin1(prefix.substr(0, maxHeaderByteCount)));
    if (!match.hasMatch()) {
        throw Error("{} is a NumPy array, but not a matrix of floats in row-major order. Save it with "
                    "numpy.save(path, numpy.ascontiguousarray(matrix, 'float32')).",
                    path);
    }
    return {.encoding = VectorFileLayout::Encoding::NumpyMatrix,
            .dimensionCount = match.captured(3).toULongLong(),
            .valueByteCount = match.captured(1).toULongLong(),
            .declaredWordCount = match.captured(2).toULongLong(),
            .headerByteCount = static_cast<std::size_t>(match.capturedEnd())};
}

/// A header row as pandas writes it: word,0,1,2 or ,0,1,2.
bool isColumnIndexHeader(const Cells& fields, const Cells& nextFields) {
    constexpr std::ptrdiff_t minUnnamedColumnCount = 3;
    const auto first = std::ranges::find_if(fields, isVectorValue);
    const auto last = std::find_if_not(first, fields.end(), isVectorValue);
    const int firstIndex = first != last && *first == "1" ? 1 : 0;
    const auto indices = std::views::iota(firstIndex, firstIndex + static_cast<int>(last - first));
    if (!std::ranges::equal(std::ranges::subrange(first, last), indices, {}, {},
                            [](int index) { return std::to_string(index); }) ||
        std::any_of(last, fields.end(), isVectorValue)) {
        return false;
    }
    const auto isFraction = [](const std::string& field) {
        return isVectorValue(field) && !parseNumber<int>(field);
    };
    return fields[0].empty() || std::ranges::any_of(fields, isWordHeading) ||
           (last - first >= minUnnamedColumnCount && std::ranges::any_of(nextFields, isFraction));
}

/// The separator that yields the most numeric fields.
char detectVectorSeparator(VectorLines lines) {
    // Spaces also split the tokens of a table, as in "area 51".
    constexpr double nonSpaceWeight = 1.5;
    return std::ranges::max({' ', '\t', ';', ','}, {}, [&](char separator) {
        double numberCount = 0;
        for (const std::string_view line : lines) {
            // In a line that has a semicolon or a tab, a comma is a decimal mark.
            if (separator != ',' || line.find_first_of(";\t") == std::string_view::npos) {
                const Cells fields = splitVectorLine(line, {separator});
                numberCount +=
                    static_cast<double>(std::ranges::count_if(fields | std::views::drop(1), isVectorValue));
            }
        }
        return numberCount * (separator == ' ' ? 1 : nonSpaceWeight);
    });
}

/// Empty unless the first line is two integers, such as "400000 300".
std::optional<VectorFileLayout> detectWord2vecLayout(std::string_view prefix, VectorLines lines) {
    constexpr std::size_t maxScannedByteCount = 4096;
    const std::vector<std::string_view> fields = splitText(lines[0], " \t\r");
    const auto wordCount = fields.size() == 2 ? parseNumber<std::uint64_t>(fields[0]) : std::nullopt;
    const auto dimensionCount = wordCount ? parseNumber<std::uint64_t>(fields[1]) : std::nullopt;
    if (!dimensionCount) {
        return std::nullopt;
    }
    const Cells firstRecord = lines.size() > 1 ? splitVectorLine(lines[1], {}) : Cells();
    // A table of two columns of numbers.
    if (*dimensionCount != 1 && firstRecord.size() == 2 && std::ranges::all_of(firstRecord, isVectorValue)) {
        return std::nullopt;
    }
    // A text file has numbers in its first record, and no control characters. Binary floats rarely do both.
    const auto isControlCharacter = [](char character) {
        return character >= 0 && character < ' ' && !std::string_view("\t\r\n").contains(character);
    };
    const std::size_t numberCount = countTrailingNumbers(firstRecord);
    const bool isBinary =
        numberCount < *dimensionCount &&
        (numberCount == 0 || std::ranges::any_of(prefix.substr(0, maxScannedByteCount), isControlCharacter));
    return VectorFileLayout{
        .encoding = isBinary ? VectorFileLayout::Encoding::Word2vecBinary : VectorFileLayout::Encoding::Text,
        .dimensionCount = *dimensionCount,
        .declaredWordCount = wordCount,
        .headerByteCount = std::min<std::size_t>(lines[0].end() - prefix.begin() + 1, prefix.size())};
}

/// The index of the first row below the titles and the header, or the number of rows if there is none.
std::size_t findFirstVectorRow(std::span<const Cells> rows, char separator) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Cells& fields = rows[index];
        const Cells& nextFields = rows[std::min(index + 1, rows.size() - 1)];
        const auto numberCount =
            static_cast<std::size_t>(std::ranges::count_if(fields | std::views::drop(1), isVectorValue));
        // A title may contain a number, such as a year, but has more words than numbers.
        const bool isTitle = 2 * numberCount + 1 < fields.size() &&
                             (fields.size() != nextFields.size() ||
                              countTrailingNumbers(fields) < countTrailingNumbers(nextFields));
        if (numberCount > 0 && !isTitle && (separator == ' ' || !isColumnIndexHeader(fields, nextFields))) {
            return index;
        }
    }
    return rows.size();
}

/// The most common count of trailing numbers. The first row breaks ties.
std::size_t findModalTrailingNumberCount(std::span<const Cells> rows) {
    std::map<std::size_t, int> rowCountByNumberCount;
    for (const Cells& fields : rows) {
        ++rowCountByNumberCount[countTrailingNumbers(fields)];
    }
    rowCountByNumberCount[0] = 0;
    return countTrailingNumbers(*std::ranges::max_element(
        rows, {}, [&](const Cells& fields) { return rowCountByNumberCount[countTrailingNumbers(fields)]; }));
}

bool startsWithTextField(std::string_view line, char separator) {
    std::string field(line.substr(0, line.find_first_of(std::string{separator, '\t'})));
    const bool isEmpty = field.empty();
    std::erase(field, '"');
    return !isEmpty && !isVectorValue(field);
}

/// Whether rows that are separated by spaces have columns other than the token and its values.
bool hasSpaceSeparatedColumns(const VectorTableSample& sample) {
    const std::size_t fieldCount = sample.rows[0].size();
    const bool hasWordHeading =
        sample.header.size() == fieldCount && std::ranges::any_of(sample.header, isWordHeading);
    const bool isNumbered =
        sample.rows.size() > 1 && isRowNumberColumn(sample.rows, 0) && !isVectorValue(sample.rows[0][1]);
    const bool isRectangular =
        std::ranges::all_of(sample.rows, [&](const Cells& row) { return row.size() == fieldCount; });
    return !sample.hasTextInFirstColumn || ((hasWordHeading || isNumbered) && isRectangular);
}

/// The dimension count is 0 if no line has numbers.
VectorFileLayout detectVectorTableLayout(std::string_view prefix, VectorLines lines,
                                         const std::string& path) {
    constexpr std::size_t syntaxSampleLineCount = 24;
    constexpr std::size_t columnSampleLineCount = 100;
    const VectorLines syntaxSample = lines.first(std::min(lines.size(), syntaxSampleLineCount));
    const auto hasQuotedField = [](std::string_view line) { return std::ranges::count(line, '"') >= 2; };
    VectorFileLayout layout{.syntax = {detectVectorSeparator(syntaxSample)}};
    layout.syntax.hasQuotedFields =
        layout.syntax.separator == ' ' &&
        2 * std::ranges::count_if(syntaxSample, hasQuotedField) > std::ssize(syntaxSample);
    std::vector<Cells> rows;
    for (const std::string_view line : lines | std::views::take(columnSampleLineCount)) {
        rows.push_back(splitVectorLine(line, layout.syntax));
    }
    const std::size_t firstRowIndex = findFirstVectorRow(rows, layout.syntax.separator);
    if (firstRowIndex == rows.size()) {
        return layout;
    }
    const auto hasOpenQuote = [](std::string_view line) { return std::ranges::count(line, '"') % 2 == 1; };
    if (layout.syntax.separator != ' ' && firstRowIndex > 0 && hasOpenQuote(lines[firstRowIndex - 1])) {
        throw Error("{}: the first row has a line break in a cell. Each vector must be on one line.", path);
    }
    layout.headerByteCount = lines[firstRowIndex].begin() - prefix.begin();
    VectorTableSample sample{.path = path, .header = firstRowIndex > 0 ? rows[firstRowIndex - 1] : Cells()};
    sample.rows.assign_range(rows | std::views::drop(firstRowIndex) | std::views::as_rvalue);
    sample.hasTextInFirstColumn =
        std::ranges::any_of(lines.subspan(firstRowIndex), [&](std::string_view line) {
            return startsWithTextField(trimWhitespace(line), layout.syntax.separator);
        });
    if (layout.syntax.separator == ' ' && !layout.syntax.hasQuotedFields &&
        !hasSpaceSeparatedColumns(sample)) {
        layout.dimensionCount = findModalTrailingNumberCount(sample.rows);
    } else {
        layout.columns = locateVectorColumns(std::move(sample));
        layout.dimensionCount = layout.columns->valueIndices.size();
        if (layout.dimensionCount == 1 && layout.columns->textColumnCount > 1) {
            throw Error("{} contains no vectors: it has {} columns of text and only one of values.", path,
                        layout.columns->textColumnCount);
        }
    }
    return layout;
}

VectorFileLayout detectWordVectorLayout(std::string_view prefix, const std::string& path) {
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    if (const std::optional<std::string> description = describeNonTabularContent(prefix)) {
        throw Error("{} contains no vectors: it is {}.", path, *description);
    }
    std::vector<std::string_view> lines =
        splitText(prefix.substr(prefix.starts_with(byteOrderMark) ? byteOrderMark.size() : 0), "\n");
    std::erase_if(lines, isBlankVectorLine);
    if (lines.empty()) {
        return {};
    }
    if (lines[0].size() > limits::maxLineBytes) {
        throw Error("{}: the first line is longer than the limit of 1 MB.", path);
    }
    const std::optional<VectorFileLayout> word2vecLayout = detectWord2vecLayout(prefix, lines);
    VectorFileLayout layout = word2vecLayout ? *word2vecLayout : detectVectorTableLayout(prefix, lines, path);
    layout.headerLineCount = std::ranges::count(prefix.substr(0, layout.headerByteCount), '\n');
    return layout;
}

} // namespace

VectorFileLayout detectVectorFileLayout(std::string_view prefix, const std::string& path) {
    VectorFileLayout layout = prefix.starts_with("\x93NUMPY") ? parseNumpyMatrixHeader(prefix, path)
                                                              : detectWordVectorLayout(prefix, path);
    if (layout.dimensionCount == 0) {
        throw Error("{} contains no vectors. Expected a word followed only by numbers on each line.", path);
    }
    if (layout.dimensionCount > limits::maxDimensionCount) {
        throw Error("{} has {} dimensions; the limit is {}.", path, formatInteger(layout.dimensionCount),
                    formatInteger(limits::maxDimensionCount));
    }
    if (const std::uint64_t wordCount = layout.declaredWordCount.value_or(0);
        wordCount > limits::maxWordCount) {
        throw Error("{} declares {} words; the limit is {}.", path, formatInteger(wordCount),
                    formatInteger(limits::maxWordCount));
    }
    return layout;
}

} // namespace loewner
