#include "core/formats/delimited_text.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/text_safety.h"

#include <csv.h>

#include <algorithm>
#include <map>

namespace loewner {
namespace {

constexpr std::size_t separatorSampleLineCount = 60;
constexpr std::size_t maxLinesPerCsvRecord = 20;

struct CsvRecord {
    enum class Status { Valid, UnterminatedQuote, Malformed };

    Cells cells;
    Status status = Status::Malformed;
};

/// If `quote` is '\0', quotes are literal characters.
CsvRecord parseCsvRecord(std::string_view text, char separator, char quote = '"') {
    CsvRecord record;
    const auto appendCell = [](void* cell, std::size_t size, void* cells) {
        static_cast<Cells*>(cells)->emplace_back(trimWhitespace({static_cast<const char*>(cell), size}));
    };
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    // By default the buffer is reallocated every 128 bytes.
    csv_set_blk_size(&parser, text.size() + 1);
    csv_set_delim(&parser, separator);
    csv_set_quote(&parser, quote);
    if (csv_parse(&parser, text.data(), text.size(), appendCell, nullptr, &record.cells) == text.size()) {
        record.status = csv_fini(&parser, appendCell, nullptr, &record.cells) == 0
                            ? CsvRecord::Status::Valid
                            : CsvRecord::Status::UnterminatedQuote;
    }
    csv_free(&parser);
    return record;
}

/// The offset of the line's terminator (LF, CRLF or CR), or the size of `text`.
std::size_t findTextLineEnd(std::string_view text, std::size_t lineStart) {
    const auto isTerminator = [](char character) { return character == '\n' || character == '\r'; };
    return std::find_if(text.begin() + static_cast<std::ptrdiff_t>(lineStart), text.end(), isTerminator) -
           text.begin();
}

std::size_t skipLineTerminator(std::string_view text, std::size_t lineEnd) {
    return std::min(lineEnd + (text.substr(lineEnd).starts_with("\r\n") ? 2 : 1), text.size());
}

struct CsvRecordExtent {
    std::size_t end = 0;
    std::size_t lineCount = 1;
};

/// The record whose first line is [start, lineEnd). A quoted cell may span several lines.
CsvRecordExtent findCsvRecordExtent(std::string_view text, std::size_t start, std::size_t lineEnd,
                                    char separator) {
    const auto parseUntil = [&](std::size_t end) {
        return parseCsvRecord(text.substr(start, end - start), separator).status;
    };
    if (!text.substr(start, lineEnd - start).contains('"')) {
        return {lineEnd};
    }
    CsvRecordExtent extent{lineEnd};
    CsvRecord::Status status = parseUntil(lineEnd);
    while (status == CsvRecord::Status::UnterminatedQuote && extent.end < text.size() &&
           extent.lineCount < maxLinesPerCsvRecord) {
        extent.end = findTextLineEnd(text, skipLineTerminator(text, extent.end));
        ++extent.lineCount;
        status = parseUntil(extent.end);
    }
    // Two stray quotes in different rows do not enclose a cell.
    const auto countSeparators = [&](std::string_view line) { return std::ranges::count(line, separator); };
    const std::vector<std::string_view> lines = splitText(text.substr(start, extent.end - start), "\r\n");
    const bool areSeparateRows =
        countSeparators(lines[0]) > 0 && std::ranges::all_of(lines, [&](std::string_view line) {
            return countSeparators(line) == countSeparators(lines[0]);
        });
    return status == CsvRecord::Status::Valid && !areSeparateRows ? extent : CsvRecordExtent{lineEnd};
}

/// `expectedCellCount` is that of the previous row.
Cells splitRecordCells(std::string_view record, char separator, std::size_t expectedCellCount) {
    Cells cells = splitCells(record, separator);
    // Tab-separated corpora do not quote, and a quotation may open in one cell and close in the next.
    if (separator == '\t' && cells.size() < expectedCellCount && record.contains('"') &&
        !record.contains('\n')) {
        if (Cells literalCells = parseCsvRecord(record, separator, '\0').cells;
            literalCells.size() == expectedCellCount && !literalCells.back().empty()) {
            cells = std::move(literalCells);
        }
    }
    for (std::string& cell : cells) {
        if (cell.starts_with('\'') && hasFormulaPrefix(cell)) {
            cell.erase(0, 1);
        }
    }
    return cells;
}

} // namespace

Cells splitCells(std::string_view line, char separator) {
    CsvRecord record = parseCsvRecord(line, separator);
    Cells cells = record.status == CsvRecord::Status::Valid ? std::move(record.cells)
                                                            : parseCsvRecord(line, separator, '\0').cells;
    if (separator == ' ') {
        std::erase(cells, "");
    }
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

char detectSeparator(std::string_view text) {
    std::vector<std::string_view> lines = splitText(text.substr(0, limits::maxLineBytes), "\r\n");
    std::erase_if(lines, [](std::string_view line) {
        return line.find_first_not_of("\t;, ") == std::string_view::npos;
    });
    lines.resize(std::min(lines.size(), separatorSampleLineCount));
    char bestSeparator = ' ';
    double bestScore = 0;
    // A later separator must score 25% higher, since commas also occur inside the cells of other files: 0,71.
    for (const char separator : {'\t', ';', ','}) {
        std::map<std::size_t, std::size_t> lineCountByCellCount;
        std::size_t splitLineCount = 0;
        std::size_t modalLineCount = 0;
        for (const std::string_view line : lines) {
            if (const std::size_t cellCount = splitCells(line, separator).size(); cellCount > 1) {
                ++splitLineCount;
                modalLineCount = std::max(modalLineCount, ++lineCountByCellCount[cellCount]);
            }
        }
        const auto score = static_cast<double>(splitLineCount + modalLineCount);
        if (3 * splitLineCount >= lines.size() && score > 1.25 * bestScore) {
            bestSeparator = separator;
            bestScore = score;
        }
    }
    return bestSeparator;
}

std::vector<TextRow> splitRows(std::string_view text, const std::string& sourceName,
                               const TaskContext& context) {
    const char separator = detectSeparator(text);
    std::vector<TextRow> rows;
    std::size_t cellCount = 0;
    for (std::size_t start = 0, lineNumber = 1; start < text.size();) {
        context.throwIfCancelled();
        const std::size_t lineEnd = findTextLineEnd(text, start);
        if (lineEnd - start > limits::maxLineBytes) {
            throw Error("{}, line {}: the line is longer than the limit of {} MB.", sourceName, lineNumber,
                        limits::maxLineBytes >> 20);
        }
        const CsvRecordExtent extent = findCsvRecordExtent(text, start, lineEnd, separator);
        Cells cells = splitRecordCells(text.substr(start, extent.end - start), separator,
                                       rows.empty() ? 0 : rows.back().cells.size());
        cellCount += cells.size();
        if (cellCount > limits::maxTableCellCount) {
            throw Error("{} has more cells than the limit of {}.", sourceName,
                        formatInteger(limits::maxTableCellCount));
        }
        if (!cells.empty()) {
            rows.push_back({lineNumber, std::move(cells)});
        }
        start = skipLineTerminator(text, extent.end);
        lineNumber += extent.lineCount;
    }
    return rows;
}

} // namespace loewner
