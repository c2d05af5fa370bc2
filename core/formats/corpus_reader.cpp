#include "core/formats/corpus_reader.h"

#include "core/base/input_file.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/content_type.h"

#include <QDirIterator>
#include <QStringDecoder>

#include <algorithm>
#include <utility>

namespace loewner {
namespace {

/// A longer run of letters is not a word, and is skipped.
constexpr std::size_t maxCorpusWordLength = 64;

bool isCorpusWordCharacter(QChar character) {
    return character.isLetterOrNumber() || (character.unicode() >= 0x300 && character.isMark());
}

/// Between two word characters, these belong to the word.
bool isCorpusWordJoiner(char16_t character) {
    return character == u'-' || character == u'_' || character == u'\'' || character == u'’';
}

/// Calls `onText` with the decoded text after each chunk. The callback removes what it has consumed.
void decodeCorpusFile(InputFile& file, const std::string& name,
                      const std::function<void(QString& text, bool isLast)>& onText) {
    constexpr std::size_t chunkByteCount = 1 << 18;
    std::optional<QStringDecoder> decoder;
    qsizetype lineNumber = 1;
    QString text;
    for (std::string bytes; file.readInto(bytes, chunkByteCount); bytes.clear()) {
        if (!decoder) {
            if (const auto description = describeNonTabularContent(bytes)) {
                throw Error("{} is not plain text: it is {}.", name, *description);
            }
            decoder.emplace(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
        }
        const QString chunk = (*decoder)(bytes);
        if (const qsizetype index = chunk.indexOf(decoder->hasError() ? u'\uFFFD' : u'\0'); index >= 0) {
            throw Error("{}, line {}: the text is not UTF-8. Save the file as UTF-8.", name,
                        lineNumber + chunk.first(index).count(u'\n'));
        }
        lineNumber += chunk.count(u'\n');
        onText(text += chunk, false);
    }
    onText(text, true);
}

} // namespace

CorpusReader::CorpusReader(const std::string& path) {
    if (!getFileInfo(path).isDir()) {
        filePaths_.push_back(path);
        return;
    }
    for (QDirIterator files(QString::fromStdString(path), QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        filePaths_.push_back(files.next().toStdString());
    }
    std::ranges::sort(filePaths_);
}

std::string CorpusReader::getIdentity(const TaskContext& context) const {
    std::string identity;
    for (const std::string& path : filePaths_) {
        context.throwIfCancelled();
        identity += getFileIdentity(path, context);
    }
    return identity;
}

void CorpusReader::readSentences(std::string_view stage, const SentenceCallback& onSentence,
                                 const TaskContext& context) {
    fileCount_ = 0;
    for (std::size_t pathIndex = 0; pathIndex < filePaths_.size(); ++pathIndex) {
        const std::string& path = filePaths_[pathIndex];
        const auto readFile = [&](const std::string& /*memberName*/, InputFile& file) {
            ++fileCount_;
            decodeCorpusFile(file, path, [&](QString& text, bool isLast) {
                context.reportProgress(stage, (static_cast<double>(pathIndex) + file.getProgress()) /
                                                  static_cast<double>(filePaths_.size()));
                text.remove(0, tokenize(text, isLast, onSentence));
            });
            endSentence(onSentence);
        };
        if (getPathOnDisk(path) == path) {
            InputFile::forEachMember(path, readFile, context);
        } else {
            InputFile member(path, context);
            readFile(path, member);
        }
    }
}

qsizetype CorpusReader::tokenize(const QString& text, bool isLast, const SentenceCallback& onSentence) {
    const std::u16string_view units(QStringView(text).utf16(), text.size());
    const auto isInWord = [&](std::size_t index) {
        return index < units.size() && isCorpusWordCharacter(units[index]);
    };
    for (std::size_t index = 0; index < units.size();) {
        const std::size_t start = index;
        while (isInWord(index) || (index > start && index < units.size() &&
                                   isCorpusWordJoiner(units[index]) && isInWord(index + 1))) {
            ++index;
        }
        if (index > start) {
            if (!isLast && index + 1 >= units.size()) {
                // Of an overlong run, only enough is kept for it to remain overlong.
                return static_cast<qsizetype>(index - std::min(index - start, 2 * maxCorpusWordLength));
            }
            if (index - start <= maxCorpusWordLength) {
                addToken(units.substr(start, index - start), onSentence);
            }
            isAtLineStart_ = false;
            continue;
        }
        const char16_t character = units[index++];
        if (character == u',') {
            addToken(u",", onSentence);
        } else if (character == u'\n'
                       ? std::exchange(isAtLineStart_, true)
                       : character != u' ' && std::u16string_view(u".!?;:()。").contains(character)) {
            endSentence(onSentence);
        }
    }
    return text.size();
}

void CorpusReader::addToken(std::u16string_view token, const SentenceCallback& onSentence) {
    auto entry = idByToken_.find(token);
    if (entry == idByToken_.end()) {
        if (tokens_.size() == limits::maxWordCount) {
            throw Error("The corpus has more than the limit of {} distinct words.",
                        formatInteger(limits::maxWordCount));
        }
        entry = idByToken_.insert(keys_.emplace_back(QStringView(token).toString()),
                                  static_cast<TokenId>(tokens_.size()));
        tokens_.push_back(QStringView(token).toString().replace(u'’', u'\'').toStdString());
    }
    sentence_.push_back(entry.value());
    if (sentence_.size() == maxSentenceTokenCount) {
        endSentence(onSentence);
    }
}

void CorpusReader::endSentence(const SentenceCallback& onSentence) {
    if (!sentence_.empty()) {
        onSentence(sentence_);
        sentence_.clear();
    }
}

} // namespace loewner
