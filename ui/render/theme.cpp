#include "ui/render/theme.h"

#include "ui/render/qt_text.h"
#include "ui/render/text_fonts.h"

#include <QFontMetricsF>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace loewner {
namespace {

struct ThemedRgb {
    QRgb light;
    QRgb dark;
};

/// In the order of the roles from Background to Warning.
constexpr std::array<ThemedRgb, ColorSpec::Warning - ColorSpec::Background + 1> rolePalette{{
    {0xffffff, 0x1c1f26},
    {0xf3f5f8, 0x262a33},
    {0x1b2130, 0xe7eaf0},
    {0x5c6577, 0xa0a8b8},
    {0xd7dce4, 0x3d4452},
    {0x2c5fc9, 0x7aa7ff},
    {0x5b9bd0, 0x5b9bd0},
    {0xb5371c, 0xff8a65},
    {0x0a7a58, 0x4fd1a1},
    {0x9a6200, 0xf0b94d},
}};

/// Derived from the Okabe–Ito palette, which stays distinct under the common color vision deficiencies.
constexpr std::array<ThemedRgb, Theme::wordColorCount> wordPalette{{
    {0x0072b2, 0x56b4e9},
    {0xe08a00, 0xf0ab3a},
    {0x009e73, 0x35c99f},
    {0xc2609a, 0xe393c1},
    {0xd55e00, 0xff7f45},
    {0x46a8e0, 0x3f8fd1},
    {0x7d7400, 0xe0d64f},
    {0x6a55b8, 0xa895f0},
}};

/// Viridis, which is perceptually uniform.
constexpr std::array<QRgb, 9> sequentialColorMap{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                                 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};

/// Red to blue, symmetric in lightness.
constexpr std::array<QRgb, 7> lightDivergingColorMap{0x7f0d20, 0xcb4a42, 0xf5b093, 0xf9f9f9,
                                                     0x9fcbe2, 0x3a87bd, 0x0d3d74};
constexpr std::array<QRgb, 7> darkDivergingColorMap{0xffd0b8, 0xe8704f, 0x85352c, 0x22252d,
                                                    0x28507f, 0x4f9be0, 0xc3e3ff};

/// Linear interpolation between equidistant stops. `fraction` is clamped to [0, 1].
QColor interpolateColorMap(std::span<const QRgb> stops, double fraction) {
    const double position = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    const auto interpolateChannel = [&](int (*getChannel)(QRgb)) {
        return qRound(std::lerp(getChannel(stops[index]), getChannel(stops[index + 1]),
                                position - static_cast<double>(index)));
    };
    return {interpolateChannel(qRed), interpolateChannel(qGreen), interpolateChannel(qBlue)};
}

QColor resolveOpaqueColor(const ColorSpec& color, bool isDark) {
    const auto selectVariant = [&](ThemedRgb rgb) { return QColor(isDark ? rgb.dark : rgb.light); };
    switch (color.role) {
    case ColorSpec::Word:
        return selectVariant(wordPalette[static_cast<std::size_t>(color.value) % wordPalette.size()]);
    case ColorSpec::Sequential: {
        // Excludes the end of the color map that has too little contrast with the background.
        const double fraction = std::clamp(color.value, 0.0, 1.0);
        return interpolateColorMap(sequentialColorMap, isDark ? 0.2 + 0.8 * fraction : 0.88 * fraction);
    }
    case ColorSpec::Diverging:
        return interpolateColorMap(isDark ? darkDivergingColorMap : lightDivergingColorMap,
                                   (color.value + 1) / 2);
    default:
        return selectVariant(rolePalette[color.role - ColorSpec::Background]);
    }
}

} // namespace

QColor Theme::getColor(const ColorSpec& color) const {
    if (color.role == ColorSpec::None || std::isnan(color.value)) {
        return Qt::transparent;
    }
    QColor resolvedColor = resolveOpaqueColor(color, isDark);
    resolvedColor.setAlphaF(static_cast<float>(color.opacity));
    return resolvedColor;
}

QColor Theme::getContrastColor(const ColorSpec& background) const {
    const QColor backgroundColor = getColor(background);
    if (backgroundColor.alphaF() < 0.6) {
        return getColor({ColorSpec::Text});
    }
    return qGray(backgroundColor.rgb()) > 125 ? Qt::black : Qt::white;
}

QFont Theme::getFont(double relativeSize, bool isBold) const {
    QFont font(QStringList{"Inter", "DejaVu Sans"});
    font.setPixelSize(qRound(textSize * scale * relativeSize));
    font.setWeight(isBold ? QFont::DemiBold : QFont::Normal);
    // Without hinting, text widths are proportional to the scale.
    font.setHintingPreference(QFont::PreferNoHinting);
    // Qt omits substituted glyphs from the text of a PDF, which could then not be searched or copied.
    // adaptFontToText enables shaping for the scripts that require it.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

double measureTextWidth(std::string_view text, double relativeSize, bool isBold) {
    return QFontMetricsF(adaptFontToText(Theme().getFont(relativeSize, isBold), text))
        .horizontalAdvance(toQString(text));
}

std::string elideText(std::string_view text, double maxWidth, double relativeSize, bool isBold) {
    return QFontMetricsF(adaptFontToText(Theme().getFont(relativeSize, isBold), text))
        .elidedText(toQString(text), Qt::ElideRight, maxWidth)
        .toStdString();
}

} // namespace loewner
