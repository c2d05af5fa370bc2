#include "ui/services/pinned_word_colors.h"

#include <algorithm>

namespace loewner {
namespace {

std::string_view stripSensesAndExclusions(std::string_view term) {
    return term.substr(0, term.find_first_of(".~"));
}

/// Prefers an exact match. Otherwise ignores senses and excluded instances, which do not change a colour.
std::optional<int> findPinnedColorIndex(std::span<const PinnedWord> pinnedWords, const std::string& word) {
    auto match = std::ranges::find(pinnedWords, word, &PinnedWord::text);
    if (match == pinnedWords.end()) {
        match = std::ranges::find(pinnedWords, stripSensesAndExclusions(word), [](const PinnedWord& pinned) {
            return stripSensesAndExclusions(pinned.text);
        });
    }
    return match == pinnedWords.end() ? std::nullopt : std::optional(match->colorIndex);
}

} // namespace

int findUnusedColorIndex(std::span<const PinnedWord> pinnedWords, int firstIndex) {
    int colorIndex = firstIndex;
    while (std::ranges::contains(pinnedWords, colorIndex, &PinnedWord::colorIndex)) {
        ++colorIndex;
    }
    return colorIndex;
}

std::vector<int> assignWordColors(std::span<const PinnedWord> pinnedWords,
                                  std::span<const std::string> words) {
    if (pinnedWords.empty()) {
        return {};
    }
    std::vector<int> colorIndices;
    int nextCandidateIndex = 0;
    for (const std::string& word : words) {
        std::optional<int> colorIndex = findPinnedColorIndex(pinnedWords, word);
        if (!colorIndex || std::ranges::contains(colorIndices, *colorIndex)) {
            colorIndex = findUnusedColorIndex(pinnedWords, nextCandidateIndex);
            nextCandidateIndex = *colorIndex + 1;
        }
        colorIndices.push_back(*colorIndex);
    }
    return colorIndices;
}

} // namespace loewner
