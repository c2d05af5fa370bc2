#include "core/base/text.h"
#include "core/formats/table_format.h"
#include "core/formats/text_safety.h"

#include <QByteArray>

namespace loewner {
namespace {

std::string formatCsvCell(const CellValue& value) {
    if (const auto* number = std::get_if<std::optional<double>>(&value)) {
        return *number ? formatExactNumber(**number) : "";
    }
    const auto& text = std::get<std::string>(value);
    QByteArray cell = QByteArray::fromStdString(text);
    if (hasFormulaPrefix(text) && !parseNumber<double>(text)) {
        cell.prepend('\'');
    }
    if (text.find_first_of(",;\"\t\r\n") != std::string::npos) {
        cell = '"' + cell.replace('"', "\"\"") + '"';
    }
    return cell.toStdString();
}

} // namespace

std::string formatTableAsCsv(const ResultTable& table) {
    std::string text;
    for (const std::vector<std::string>& cells : table.formatRows(formatCsvCell)) {
        text += joinStrings(cells, ",") + "\n";
    }
    text += table.notes.empty() ? "" : "\n";
    for (const std::string& note : table.notes) {
        text += formatCsvCell("# " + note) + "\n";
    }
    return text;
}

} // namespace loewner
