#include "core/formats/token_decoration.h"

#include "core/formats/tagged_word.h"

#include <QRegularExpression>

#include <algorithm>
#include <format>

namespace loewner {
namespace {

struct NamespacedWord {
    std::string word;
    bool isEnglish = false;
};

/// /c/en/dog, /c/en/dog/n, /en/dog, en:dog, or a URI.
NamespacedWord splitTokenNamespace(std::string_view token) {
    static const QRegularExpression pattern(
        R"(^(?|(?:/c)?/([a-z]{2,3})/([^/]+)(?:/.*)?|([a-z]{2}):([^:].*)|https?://().*[/#]([^/#]+))$)");
    if (token.find_first_of("/:") != std::string_view::npos) {
        if (const auto match = pattern.match(QString::fromUtf8(token)); match.hasMatch()) {
            return {match.captured(2).toStdString(), match.captured(1) == "en"};
        }
    }
    return {std::string(token)};
}

} // namespace

void TokenUndecorator::addToken(std::string_view token) {
    const EmbeddingRow row = rowCount_++;
    const auto [taggedWord, isEnglish] = splitTokenNamespace(token);
    const TaggedWord split = splitPosTagSuffix(taggedWord);
    const std::string_view word = split.tag.empty() ? splitPosLetterSuffix(taggedWord).word : split.word;
    if (word.size() == token.size()) {
        plainTokenCount_ += token.starts_with('<') ? 0 : 1;
        return;
    }
    if (decoratedTokens_.empty()) {
        firstDecoratedToken_ = token;
    }
    // Where _ precedes the tag, :: joins the parts of a name: New::York_PROPN.
    decoratedTokens_.push_back(
        {row, isEnglish, QByteArray(word.data(), std::ssize(word)).replace("::", "_").toStdString()});
}

void TokenUndecorator::renameRows(EmbeddingsWriter& writer, ReadReport& report) const {
    constexpr std::size_t minDecoratedCountPerPlainToken = 9;
    if (decoratedTokens_.empty() ||
        decoratedTokens_.size() < minDecoratedCountPerPlainToken * plainTokenCount_) {
        return;
    }
    const bool hasEnglish = std::ranges::any_of(decoratedTokens_, &DecoratedToken::isEnglish);
    for (const auto& [row, isEnglish, word] : decoratedTokens_) {
        if (isEnglish || !hasEnglish) {
            writer.setWord(row, word);
        }
    }
    report.addNote(
        std::format("Tokens such as “{}” are found by their words alone; of several, the first is used.",
                    firstDecoratedToken_));
}

} // namespace loewner
