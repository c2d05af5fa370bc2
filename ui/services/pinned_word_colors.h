#pragma once

#include "core/project/project.h"

#include <span>

namespace loewner {

/// The lowest palette index from `firstIndex` upwards that no pinned word has.
int findUnusedColorIndex(std::span<const PinnedWord> pinnedWords, int firstIndex = 0);

/// A distinct palette index for each of `words`: that of the matching pinned word, or else an unused one.
/// Empty if no word is pinned, which leaves a figure its default colours.
std::vector<int> assignWordColors(std::span<const PinnedWord> pinnedWords,
                                  std::span<const std::string> words);

} // namespace loewner
