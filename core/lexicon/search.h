#pragma once

#include "core/lexicon/lexicon.h"

namespace loewner {

/// The base forms of `text`, then the lemmas that start with `text`, by descending frequency score.
std::vector<LemmaId> findCompletions(const Lexicon& lexicon, std::string_view text, std::size_t maxCount);

/// The lemmas within edit distance 2 of `text` (1 if it has at most four bytes), by ascending distance and
/// then by descending frequency score.
std::vector<LemmaId> findSimilarSpellings(const Lexicon& lexicon, std::string_view text,
                                          std::size_t maxCount);

} // namespace loewner
