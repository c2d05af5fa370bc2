#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace loewner {

/// Text, or a number that may be undefined.
using CellValue = std::variant<std::string, std::optional<double>>;

/// An output table. Every row has one cell for each heading.
struct ResultTable {
    std::vector<std::string> header;
    std::vector<std::vector<CellValue>> rows;
    /// Lines that accompany the table, such as the model's provenance.
    std::vector<std::string> notes;

    /// Whether any cell of the column holds a number, defined or not.
    bool isNumericColumn(std::size_t columnIndex) const;
    /// The header and then the rows, with `formatValue` applied to each cell.
    std::vector<std::vector<std::string>>
    formatRows(const std::function<std::string(const CellValue&)>& formatValue) const;
};

/// For display: a number has four significant digits, or all its integer digits in [1e3, 1e9).
std::string formatCell(const CellValue& value);

/// Aligned columns for a terminal.
std::string formatTableAsText(const ResultTable& table);

} // namespace loewner
