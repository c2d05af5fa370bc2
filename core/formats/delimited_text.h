#pragma once

// Splits delimited text into rows of cells, detecting the separator.

#include "core/base/task_context.h"

#include <string>
#include <vector>

namespace loewner {

using Cells = std::vector<std::string>;

struct TextRow {
    std::size_t lineNumber = 0;
    /// Trimmed, without trailing empty cells.
    Cells cells;
};

/// The tab, semicolon or comma that splits the most lines into the same number of cells, or else the space.
char detectSeparator(std::string_view text);

/// The cells of one line. If its quoting is not valid CSV, quotes are literal characters.
Cells splitCells(std::string_view line, char separator);

/// The non-empty rows. `sourceName` identifies the text in error messages.
std::vector<TextRow> splitRows(std::string_view text, const std::string& sourceName,
                               const TaskContext& context = {});

} // namespace loewner
