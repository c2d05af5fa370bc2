#pragma once

// Parsing of one line of a text vector file.

#include "core/formats/vector_layout.h"

#include <expected>
#include <span>

namespace loewner {

/// Whether the line has only whitespace and separators.
bool isBlankVectorLine(std::string_view line);

/// If the separator is a space, any run of whitespace separates fields.
Cells splitVectorLine(std::string_view line, VectorLineSyntax syntax);

/// Accepts a decimal comma. Non-finite and out-of-range numbers parse too, so that they get a specific error.
std::optional<double> parseVectorValue(std::string field);
bool isVectorValue(const std::string& field);

/// The number of consecutive numeric fields at the end, never counting the first field.
std::size_t countTrailingNumbers(const Cells& fields);

/// Fills `values` and returns the token, which is empty if the file has no words. The error completes a
/// sentence that starts with "Line 3": "has 1 of 2 values".
std::expected<std::string, std::string> parseVectorLine(std::string_view line, const VectorFileLayout& layout,
                                                        std::span<float> values);

} // namespace loewner
