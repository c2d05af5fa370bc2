#include "ui/render/text_fonts.h"

#include "core/base/text.h"
#include "ui/render/page.h"
#include "ui/render/qt_text.h"

#include <QFontMetricsF>

#include <algorithm>
#include <format>
#include <set>

namespace loewner {
namespace {

std::string concatenatePanelText(const Chart& chart) {
    std::string text;
    for (const Axis* axis : {&chart.x, &chart.y}) {
        text += axis->label;
        for (const Axis::Tick& tick : axis->ticks) {
            text += tick.label;
        }
    }
    for (const Chart::Annotation& annotation : chart.annotations) {
        text += annotation.text;
    }
    return text;
}

std::string concatenatePanelText(const Drawing& drawing) {
    std::string text;
    for (const Element& element : drawing.elements) {
        for (const Label& label : element.labels) {
            text += label.text;
        }
    }
    return text;
}

std::string concatenateFigureText(const Figure& figure) {
    std::string text = figure.title + figure.caption;
    for (const LegendEntry& entry : figure.legend) {
        text += entry.text;
    }
    for (const Panel& panel : figure.panels) {
        text += panel.title +
                std::visit([](const auto& content) { return concatenatePanelText(content); }, panel.content);
    }
    return text;
}

} // namespace

QFont enableShaping(QFont font) {
    font.setStyleStrategy(QFont::PreferDefault);
    return font;
}

QFont adaptFontToText(const QFont& font, std::string_view text) {
    const auto requiresShaping = [](QChar character) {
        return character.isMark() || character.joiningType() == QChar::Joining_Dual ||
               character.joiningType() == QChar::Joining_Right;
    };
    return !isAscii(text) && std::ranges::any_of(toQString(text), requiresShaping) ? enableShaping(font)
                                                                                   : font;
}

QString toLeftToRightText(std::string_view text) {
    const auto isRightToLeft = [](QChar character) {
        return character.direction() == QChar::DirR || character.direction() == QChar::DirAL;
    };
    QString decoded = toQString(text);
    // U+200E is the left-to-right mark.
    return std::ranges::any_of(decoded, isRightToLeft) ? decoded.replace("”", "”\u200e").prepend(u'\u200e')
                                                       : decoded;
}

std::string formatMissingGlyphWarning(std::span<const Figure> figures, const PageOptions& page) {
    constexpr std::size_t maxListedCharacterCount = 12;
    std::string text = page.title;
    for (const Figure& figure : figures) {
        text += concatenateFigureText(figure);
    }
    const QFontMetricsF metrics(Theme().getFont());
    std::vector<std::string> characters;
    for (const char32_t character : std::ranges::to<std::set>(toQString(text).toStdU32String())) {
        if (QChar::isPrint(character) && !metrics.inFontUcs4(character)) {
            characters.push_back(std::format("{} (U+{:04X})", QString::fromUcs4(&character, 1).toStdString(),
                                             static_cast<std::uint32_t>(character)));
        }
    }
    if (characters.size() > maxListedCharacterCount) {
        characters[maxListedCharacterCount] =
            formatCount(characters.size() - maxListedCharacterCount, "other character");
        characters.resize(maxListedCharacterCount + 1);
    }
    return characters.empty() ? ""
                              : std::format("Warning: no installed font has {}, so the figure shows boxes. "
                                            "Install a font such as Noto for that script.",
                                            formatList(characters, "or"));
}

} // namespace loewner
