#pragma once

#include <string>

namespace loewner {

/// A word with the part of speech that corpora and data sets append to it.
struct TaggedWord {
    std::string_view word;
    /// The suffix without its separator. Empty if there is none.
    std::string_view tag;

    /// WordNet's letter for `tag`: n, v, a or r. Empty for any other part of speech.
    std::string_view getPosLetter() const;
    /// "oak.n", or just the word if it has no such letter.
    std::string formatTerm() const;
};

/// Splits a one-letter tag from the word: oak-n, run-v, red-j.
TaggedWord splitPosLetterSuffix(std::string_view text);

/// Splits a Universal Dependencies or Penn Treebank tag from the word: dog_NOUN, dog|NOUN, dogs/NNS.
TaggedWord splitPosTagSuffix(std::string_view text);

} // namespace loewner
