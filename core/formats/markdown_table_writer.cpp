#include "core/base/text.h"
#include "core/formats/table_format.h"
#include "core/formats/text_safety.h"

namespace loewner {
namespace {

std::string escapeMarkdownText(std::string_view text) {
    constexpr std::string_view specialCharacters = "\\`*_[]<>|&$~";
    std::string escaped;
    for (const char character : replaceControlCharacters(text)) {
        escaped += specialCharacters.contains(character) ? "\\" : "";
        escaped += character;
    }
    return escaped;
}

} // namespace

std::string formatTableAsMarkdown(const ResultTable& table) {
    std::vector<std::vector<std::string>> textRows =
        table.formatRows([](const CellValue& value) { return escapeMarkdownText(formatCell(value)); });
    std::vector<std::string>& delimiterRow = *textRows.emplace(textRows.begin() + 1);
    for (std::size_t columnIndex = 0; columnIndex < table.header.size(); ++columnIndex) {
        delimiterRow.emplace_back(table.isNumericColumn(columnIndex) ? "--:" : "---");
    }
    std::string text;
    for (const std::vector<std::string>& cells : textRows) {
        text += "| " + joinStrings(cells, " | ") + " |\n";
    }
    for (const std::string& note : table.notes) {
        text += "\n" + escapeMarkdownText(note) + "\n";
    }
    return text;
}

} // namespace loewner
