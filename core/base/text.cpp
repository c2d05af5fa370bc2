#include "core/base/text.h"

#include <QLocale>
#include <QString>
#include <unicode/unistr.h>

#include <algorithm>
#include <format>

namespace loewner {

std::string normalizeLemma(std::string_view word) {
    const auto isNormalizedAscii = [](char c) { return c > ' ' && c <= '~' && (c < 'A' || c > 'Z'); };
    if (std::ranges::all_of(word, isNormalizedAscii)) {
        return std::string(word);
    }
    return QString::fromUtf8(word.data(), std::ssize(word))
        .normalized(QString::NormalizationForm_KC)
        .simplified()
        .toLower()
        .replace(u' ', u'_')
        .toStdString();
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string foldCase(std::string_view text) {
    std::string folded;
    icu::UnicodeString::fromUTF8(text).foldCase().toUTF8String(folded);
    return folded;
}

std::string removeAccents(std::string_view text) {
    if (isAscii(text)) {
        return std::string(text);
    }
    return QString::fromUtf8(text.data(), std::ssize(text))
        .normalized(QString::NormalizationForm_D)
        .removeIf([](QChar character) { return character >= u'\u0300' && character <= u'\u036f'; })
        .normalized(QString::NormalizationForm_C)
        .toStdString();
}

std::string formatLemma(std::string_view lemma) {
    std::string text(lemma);
    std::ranges::replace(text, '_', ' ');
    return text;
}

std::string capitalize(std::string_view text) {
    const QString decoded = QString::fromUtf8(text.data(), std::ssize(text));
    return (decoded.left(1).toUpper() + decoded.mid(1)).toStdString();
}

std::string_view trimWhitespace(std::string_view text) {
    constexpr std::string_view whitespace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
    return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

std::vector<std::string_view> splitText(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> substrings;
    std::size_t start = text.find_first_not_of(separators);
    while (start != std::string_view::npos) {
        const std::size_t end = text.find_first_of(separators, start);
        substrings.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return substrings;
}

std::string joinStrings(std::span<const std::string> strings, std::string_view separator) {
    return strings | std::views::join_with(separator) | std::ranges::to<std::string>();
}

std::string formatList(std::span<const std::string> strings, std::string_view conjunction) {
    if (strings.size() < 2) {
        return joinStrings(strings, "");
    }
    return std::format("{} {} {}", joinStrings(strings.first(strings.size() - 1), ", "), conjunction,
                       strings.back());
}

std::string formatInteger(std::size_t value) {
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(value)).toStdString();
}

std::string formatCount(std::size_t count, std::string_view noun) {
    return std::format("{} {}{}", formatInteger(count), noun, count == 1 ? "" : "s");
}

std::string formatNumber(std::optional<double> value, int significantDigits) {
    // Adding 0 turns −0 into 0.
    return value ? std::format("{:.{}g}", *value + 0.0, significantDigits) : "–";
}

} // namespace loewner
