#pragma once

#include <QString>

#include <string_view>

namespace loewner {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

/// Escapes `text`, because Qt interprets a tooltip as rich text.
inline QString formatTooltip(std::string_view text) {
    return text.empty() ? QString() : "<p>" + toQString(text).toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

} // namespace loewner
