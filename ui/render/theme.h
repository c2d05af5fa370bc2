#pragma once

#include <QColor>
#include <QFont>

#include <cstdint>
#include <string>
#include <string_view>

namespace loewner {

/// A semantic color. A Theme resolves it, so one figure serves the light theme, the dark theme and the page.
struct ColorSpec {
    enum ColorRole : std::uint8_t {
        None,
        Background,
        Surface,
        Text,
        Muted,
        Border,
        Accent,
        Positive,
        Negative,
        Success,
        Warning,
        /// `value` is an index into the word palette.
        Word,
        /// `value` is in [0, 1].
        Sequential,
        /// `value` is in [−1, 1].
        Diverging,
    };

    ColorRole role = None;
    double value = 0;
    double opacity = 1;

    ColorSpec scaleOpacity(double factor) const { return {role, value, opacity * factor}; }
    bool operator==(const ColorSpec&) const = default;
};

struct Theme {
    /// The font size of body text, in drawing units.
    static constexpr double textSize = 13;
    static constexpr int wordColorCount = 8;

    bool isDark = false;
    /// Scale factor for font size and line width.
    double scale = 1;

    QColor getColor(const ColorSpec& color) const;
    /// The text color for this background: black or white, or the Text role if it is mostly transparent.
    QColor getContrastColor(const ColorSpec& background) const;
    /// `relativeSize` is a multiple of `textSize`.
    QFont getFont(double relativeSize = 1, bool isBold = false) const;

    bool operator==(const Theme&) const = default;
};

/// In drawing units.
double measureTextWidth(std::string_view text, double relativeSize = 1, bool isBold = false);

/// Truncates `text` with an ellipsis if it is wider than `maxWidth` drawing units.
std::string elideText(std::string_view text, double maxWidth, double relativeSize = 1, bool isBold = false);

} // namespace loewner
