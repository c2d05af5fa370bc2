#pragma once

// The file formats of a ResultTable. Each escapes text cells, so that none is read as markup or a formula.

#include "core/base/registry.h"
#include "core/formats/result_table.h"

namespace loewner {

struct TableFormat {
    /// The file suffix, in lower case and without its dot.
    std::string name;
    /// For a file dialog's filter: "Markdown".
    std::string title;
    std::function<std::string(const ResultTable&)> serialize;

    static const Registry<TableFormat>& getRegistry();
};

/// Selects the format by the suffix of `path`. An unregistered suffix is a UsageError.
const TableFormat& getTableFormat(const std::string& path);

/// Writes in the format of `getTableFormat`.
void writeTable(const ResultTable& table, const std::string& path);

/// Numbers keep full precision. Notes follow the table, after an empty row.
std::string formatTableAsCsv(const ResultTable& table);
std::string formatTableAsMarkdown(const ResultTable& table);
/// A tabular environment for the booktabs package.
std::string formatTableAsLatex(const ResultTable& table);

} // namespace loewner
