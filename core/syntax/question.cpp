#include "core/syntax/question.h"

#include <QRegularExpression>

namespace loewner {

std::optional<std::array<std::string, 2>> parseQuestion(std::string_view text) {
    static const QRegularExpression questionPattern(R"((^| )(is|are) |,)");
    static const QRegularExpression functionWordPattern(
        R"((?<![^ ,])(is|are|an?|the|(kind|sort|type)s? of)(?= )|[,?])");
    const QString question = QString::fromUtf8(text.data(), std::ssize(text)).simplified().toLower();

    QStringList words = QString(question)
                            .replace(functionWordPattern, ",")
                            .split(QRegularExpression(" *, *"), Qt::SkipEmptyParts);
    words = words.size() == 1 ? words[0].split(' ') : words;
    if (!question.contains(questionPattern) || words.size() != 2) {
        return std::nullopt;
    }
    return std::array{words[0].toStdString(), words[1].toStdString()};
}

} // namespace loewner
