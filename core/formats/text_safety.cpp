#include "core/formats/text_safety.h"

#include <QString>

namespace loewner {

bool hasFormulaPrefix(std::string_view cell) {
    const std::size_t index = cell.find_first_not_of('\'');
    return index != std::string_view::npos && std::string_view("=+-@\t\r").contains(cell[index]);
}

std::string replaceControlCharacters(std::string_view text, bool keepsLineFeeds) {
    QString decoded = QString::fromUtf8(text.data(), std::ssize(text));
    for (QChar& character : decoded) {
        const bool isControl = character.category() == QChar::Other_Control || character.isNonCharacter() ||
                               character == QChar::LineSeparator || character == QChar::ParagraphSeparator;
        if (isControl && !(keepsLineFeeds && character == u'\n')) {
            character = u' ';
        }
    }
    return decoded.toStdString();
}

} // namespace loewner
