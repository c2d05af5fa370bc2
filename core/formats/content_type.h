#pragma once

#include <optional>
#include <string>

namespace loewner {

/// Identifies formats that are mistaken for a table or for vectors, from the first bytes of a file. The
/// result completes "FILE is", and may add a sentence with the remedy. It has no final full stop.
std::optional<std::string> describeNonTabularContent(std::string_view prefix);

/// Whether `text` is running text: long lines without a consistent separator.
bool isProse(std::string_view text);

} // namespace loewner
