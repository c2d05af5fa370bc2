#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loewner {

/// The look-up key of a word: trimmed, lower case, in Unicode form NFKC, with `_` for spaces.
std::string normalizeLemma(std::string_view word);

bool isAscii(std::string_view text);

/// Unicode full case folding: "Straße" gives "strasse".
std::string foldCase(std::string_view text);

/// Removes the combining diacritical marks of the Latin, Greek and Cyrillic scripts: "café" gives "cafe".
std::string removeAccents(std::string_view text);

/// The display form of a lemma: "hot dog".
std::string formatLemma(std::string_view lemma);

/// Converts the first character to upper case.
std::string capitalize(std::string_view text);

std::string_view trimWhitespace(std::string_view text);

/// The non-empty substrings between any of the characters in `separators`.
std::vector<std::string_view> splitText(std::string_view text, std::string_view separators);

std::string joinStrings(std::span<const std::string> strings, std::string_view separator);

/// "a, b and c"
std::string formatList(std::span<const std::string> strings, std::string_view conjunction = "and");

/// "7,665"
std::string formatInteger(std::size_t value);

/// "1 instance", "7,665 instances"
std::string formatCount(std::size_t count, std::string_view noun);

/// For display, independent of the locale. An undefined value is a dash.
std::string formatNumber(std::optional<double> value, int significantDigits = 4);

/// The shortest text that parses back to `value`. Unlike std::format, it writes 100000 without an exponent.
template <std::floating_point Number>
std::string formatExactNumber(Number value) {
    const bool isFixed = std::abs(value) >= Number(1e-4) && std::abs(value) < Number(1e16);
    std::array<char, 32> buffer{};
    const auto notation = isFixed ? std::chars_format::fixed : std::chars_format::general;
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, notation).ptr};
}

/// Formats each number with formatExactNumber.
template <std::ranges::input_range Numbers>
std::string joinNumbers(const Numbers& numbers, std::string_view separator) {
    std::string text;
    for (const auto number : numbers) {
        text += text.empty() ? "" : separator;
        text += formatExactNumber(number);
    }
    return text;
}

/// Returns nullopt unless the whole of `text` is a number. Independent of the locale.
template <typename Number, typename... Base>
std::optional<Number> parseNumber(std::string_view text, Base... base) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [parsedEnd, error] = std::from_chars(text.data(), end, number, base...);
    return error == std::errc() && parsedEnd == end ? std::optional(number) : std::nullopt;
}

} // namespace loewner
