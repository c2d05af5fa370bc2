#pragma once

#include <string>

namespace loewner {

/// Whether a spreadsheet would evaluate `cell` as a formula, ignoring leading apostrophes. The CSV writer
/// prepends one apostrophe to such a cell, and the table reader removes one.
bool hasFormulaPrefix(std::string_view cell);

/// Replaces by spaces the characters that XML or TeX forbids, and line breaks unless `keepsLineFeeds`.
std::string replaceControlCharacters(std::string_view text, bool keepsLineFeeds = false);

} // namespace loewner
