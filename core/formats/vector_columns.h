#pragma once

// Finds the words and the values among the columns of a table of vectors.

#include "core/formats/delimited_text.h"

#include <optional>
#include <span>

namespace loewner {

struct VectorColumns {
    std::size_t fieldCount = 0;
    std::size_t textColumnCount = 0;
    /// Empty if the table has only numbers.
    std::optional<std::size_t> wordIndex;
    /// Ascending.
    std::vector<std::size_t> valueIndices;
};

/// The first rows of a table.
struct VectorTableSample {
    std::string path;
    /// Empty if there is none. It may lack the heading of the first column, as R writes it.
    Cells header;
    std::vector<Cells> rows;
    /// Whether the first column has text anywhere, since a sorted vocabulary starts with numerals.
    bool hasTextInFirstColumn = false;
};

/// Whether `heading` is "word" or a synonym.
bool isWordHeading(std::string_view heading);

/// Whether the column counts up from 0 or 1.
bool isRowNumberColumn(std::span<const Cells> rows, std::size_t index);

/// The word column is the one with such a heading, or else the only text column without repetitions. Two
/// candidates are an Error. Row numbers, identifiers and frequencies are not values.
VectorColumns locateVectorColumns(VectorTableSample sample);

} // namespace loewner
