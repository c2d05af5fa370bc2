#include "core/formats/result_table.h"

#include "core/base/text.h"

#include <QString>

#include <algorithm>
#include <cmath>
#include <format>

namespace loewner {
namespace {

/// In UTF-16 code units.
std::size_t getCellTextWidth(const std::string& text) {
    return QString::fromStdString(text).size();
}

} // namespace

bool ResultTable::isNumericColumn(std::size_t columnIndex) const {
    return std::ranges::any_of(rows, [&](const std::vector<CellValue>& row) {
        return std::holds_alternative<std::optional<double>>(row[columnIndex]);
    });
}

std::vector<std::vector<std::string>>
ResultTable::formatRows(const std::function<std::string(const CellValue&)>& formatValue) const {
    std::vector<std::vector<std::string>> textRows;
    textRows.reserve(rows.size() + 1);
    std::ranges::transform(header, std::back_inserter(textRows.emplace_back()), std::cref(formatValue));
    for (const std::vector<CellValue>& row : rows) {
        std::ranges::transform(row, std::back_inserter(textRows.emplace_back()), std::cref(formatValue));
    }
    return textRows;
}

std::string formatCell(const CellValue& value) {
    const auto* number = std::get_if<std::optional<double>>(&value);
    if (!number) {
        return std::get<std::string>(value);
    }
    const double magnitude = std::abs(number->value_or(0));
    return magnitude >= 1e3 && magnitude < 1e9 ? std::format("{:.0f}", **number) : formatNumber(*number);
}

std::string formatTableAsText(const ResultTable& table) {
    const std::vector<std::vector<std::string>> textRows = table.formatRows(formatCell);
    std::vector<std::string> lines(textRows.size());
    for (std::size_t columnIndex = 0; columnIndex < table.header.size(); ++columnIndex) {
        std::size_t width = 0;
        for (const std::vector<std::string>& cells : textRows) {
            width = std::max(width, getCellTextWidth(cells[columnIndex]));
        }
        const bool isRightAligned = table.isNumericColumn(columnIndex);
        for (auto [line, cells] : std::views::zip(lines, textRows)) {
            const std::string& cell = cells[columnIndex];
            const std::string padding(width - getCellTextWidth(cell), ' ');
            line += (isRightAligned ? padding + cell : cell + padding) + "  ";
        }
    }
    for (std::string& line : lines) {
        line.erase(line.find_last_not_of(' ') + 1);
    }
    return joinStrings(lines, "\n") + "\n" +
           (table.notes.empty() ? "" : "\n" + joinStrings(table.notes, "\n") + "\n");
}

} // namespace loewner
