#include "core/base/text.h"
#include "core/formats/latex_escape.h"
#include "core/formats/table_format.h"
#include "core/formats/text_safety.h"

#include <format>

namespace loewner {

std::string formatTableAsLatex(const ResultTable& table) {
    std::string code = "\\begin{tabular}{";
    for (std::size_t columnIndex = 0; columnIndex < table.header.size(); ++columnIndex) {
        code += table.isNumericColumn(columnIndex) ? 'r' : 'l';
    }
    code += "}\n\\toprule\n";
    bool needsUnicodeFont = false;
    const LatexFallback keepRun = [&](std::string_view run) {
        needsUnicodeFont = true;
        return std::string(run);
    };
    const std::vector<std::vector<std::string>> textRows =
        table.formatRows([&](const CellValue& value) { return escapeLatex(formatCell(value), keepRun); });
    for (const auto& [rowIndex, cells] : std::views::enumerate(textRows)) {
        code += joinStrings(cells, " & ") + " \\\\\n" + (rowIndex == 0 ? "\\midrule\n" : "");
    }
    std::string comments =
        needsUnicodeFont
            ? R"(% Needs lualatex or xelatex, \usepackage{booktabs}, \usepackage{fontspec} and \setmainfont{DejaVu Sans}, )"
              "or another font that has these scripts.\n"
            : "% Needs \\usepackage{booktabs}.\n";
    for (const std::string& note : table.notes) {
        comments += std::format("% {}\n", replaceControlCharacters(note));
    }
    return std::format("{}{}{}\\bottomrule\n\\end{{tabular}}\n", comments, formatLatexDefinitions(code),
                       code);
}

} // namespace loewner
