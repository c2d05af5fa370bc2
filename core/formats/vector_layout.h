#pragma once

// Detects the format of a vector file from its first bytes: GloVe text; word2vec text and fastText .vec,
// whose header is a word count and a dimension count; word2vec binary; a delimited table; or a NumPy matrix.

#include "core/formats/vector_columns.h"

#include <cstdint>

namespace loewner {

struct VectorLineSyntax {
    char separator = ' ';
    /// Whether the text fields are in quotes, as R writes them.
    bool hasQuotedFields = false;
};

struct VectorFileLayout {
    enum class Encoding { Text, Word2vecBinary, NumpyMatrix };

    Encoding encoding = Encoding::Text;
    VectorLineSyntax syntax;
    /// Empty if a line is a token, which may contain spaces, followed by the values.
    std::optional<VectorColumns> columns;
    std::size_t dimensionCount = 0;
    /// The size of a float in a binary encoding.
    std::size_t valueByteCount = sizeof(float);
    /// From a word2vec or NumPy header.
    std::optional<std::uint64_t> declaredWordCount;
    /// The extent of everything before the first vector.
    std::size_t headerByteCount = 0;
    std::size_t headerLineCount = 0;

    /// If false, the words are in a second file: see vector_word_list.h.
    bool hasWords() const { return encoding != Encoding::NumpyMatrix && (!columns || columns->wordIndex); }
};

/// `prefix` is the first few megabytes of the file, or all of it. An unsupported file is an Error that names
/// its type if that is known.
VectorFileLayout detectVectorFileLayout(std::string_view prefix, const std::string& path);

} // namespace loewner
