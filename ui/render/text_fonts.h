#pragma once

// What the text of a figure requires of the fonts.

#include <QFont>

#include <span>
#include <string>

namespace loewner {

struct Figure;
struct PageOptions;

/// For widgets, whose text may be in any script. Theme::getFont disables shaping.
QFont enableShaping(QFont font);

/// Enables shaping if `text` has joining letters or combining marks.
QFont adaptFontToText(const QFont& font, std::string_view text);

/// Keeps a sentence in left-to-right order around its quoted words. Otherwise “A” − “B” would appear as
/// “B” − “A” if both are in a right-to-left script.
QString toLeftToRightText(std::string_view text);

/// A warning that names the characters of the page for which no font is installed. Empty if there are none.
std::string formatMissingGlyphWarning(std::span<const Figure> figures, const PageOptions& page);

} // namespace loewner
