#include "core/formats/table_format.h"

#include "core/base/output_file.h"

namespace loewner {

const Registry<TableFormat>& TableFormat::getRegistry() {
    static const Registry<TableFormat> registry("table format",
                                                {
                                                    {"csv", "CSV", formatTableAsCsv},
                                                    {"md", "Markdown", formatTableAsMarkdown},
                                                    {"tex", "LaTeX with booktabs", formatTableAsLatex},
                                                });
    return registry;
}

const TableFormat& getTableFormat(const std::string& path) {
    return *getFormatBySuffix(TableFormat::getRegistry(), path, "a table");
}

void writeTable(const ResultTable& table, const std::string& path) {
    writeFile(path, getTableFormat(path).serialize(table));
}

} // namespace loewner
