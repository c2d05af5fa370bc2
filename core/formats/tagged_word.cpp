#include "core/formats/tagged_word.h"

#include <algorithm>
#include <array>
#include <format>

namespace loewner {

std::string_view TaggedWord::getPosLetter() const {
    // Every tag of these parts of speech starts with one of the prefixes.
    using Prefixes = std::array<std::string_view, 4>;
    constexpr std::array<std::pair<std::string_view, Prefixes>, 4> prefixesByLetter{{
        {"n", {"n", "NN", "NOUN", "PROPN"}},
        {"v", {"v", "VB", "VV", "VERB"}},
        {"a", {"a", "j", "JJ", "ADJ"}},
        {"r", {"r", "RB", "ADV", "WRB"}},
    }};
    for (const auto& [letter, prefixes] : prefixesByLetter) {
        if (std::ranges::any_of(prefixes, [&](std::string_view prefix) { return tag.starts_with(prefix); })) {
            return letter;
        }
    }
    return "";
}

std::string TaggedWord::formatTerm() const {
    return getPosLetter().empty() ? std::string(word) : std::format("{}.{}", word, getPosLetter());
}

TaggedWord splitPosLetterSuffix(std::string_view text) {
    const bool hasSuffix =
        text.size() > 2 && text[text.size() - 2] == '-' && std::string_view("nvajr").contains(text.back());
    return hasSuffix ? TaggedWord{text.substr(0, text.size() - 2), text.substr(text.size() - 1)}
                     : TaggedWord{.word = text};
}

TaggedWord splitPosTagSuffix(std::string_view text) {
    constexpr std::size_t maxTagLength = 5;
    const std::size_t separatorIndex = text.find_last_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ$");
    const std::string_view tag = text.substr(separatorIndex + 1);
    const bool hasSuffix = separatorIndex != std::string_view::npos && separatorIndex > 0 &&
                           std::string_view("_|/ ").contains(text[separatorIndex]) && !tag.empty() &&
                           tag.size() <= maxTagLength;
    const TaggedWord split{text.substr(0, separatorIndex), tag};
    // HOT_DOG has no tag.
    const auto isUpperCase = [](char character) { return character >= 'A' && character <= 'Z'; };
    return hasSuffix && (!split.getPosLetter().empty() || !isUpperCase(split.word.back()))
               ? split
               : TaggedWord{.word = text};
}

} // namespace loewner
