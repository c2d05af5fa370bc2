#pragma once

#include "core/base/task_context.h"

#include <QHash>
#include <QString>

#include <span>
#include <vector>

namespace loewner {

/// The index of a distinct spelling in a corpus.
using TokenId = std::uint32_t;

/// Streams plain text as sentences of tokens: words in their original case, and commas. It keeps only the
/// distinct tokens in memory.
class CorpusReader {
public:
    using SentenceCallback = std::function<void(std::span<const TokenId> sentence)>;

    /// A longer sentence is split.
    static constexpr std::size_t maxSentenceTokenCount = 256;

    /// `path` is a file, an archive, or a directory whose files are read recursively, except hidden ones.
    explicit CorpusReader(const std::string& path);

    /// See getFileIdentity.
    std::string getIdentity(const TaskContext& context) const;

    /// May be called again, and then gives the same ids. A file that is not text is an Error.
    void readSentences(std::string_view stage, const SentenceCallback& onSentence,
                       const TaskContext& context);

    /// By TokenId, the tokens that have been read so far.
    std::span<const std::string> getTokens() const { return tokens_; }
    /// The number of files in the last pass, including the members of archives.
    std::size_t getFileCount() const { return fileCount_; }

private:
    /// Returns the length of the tokenized prefix. Unless `isLast`, the rest may be an incomplete word.
    qsizetype tokenize(const QString& text, bool isLast, const SentenceCallback& onSentence);
    void addToken(std::u16string_view token, const SentenceCallback& onSentence);
    void endSentence(const SentenceCallback& onSentence);

    std::vector<std::string> filePaths_;
    std::size_t fileCount_ = 0;
    std::vector<std::string> tokens_;
    /// Owns the keys of `idByToken_`.
    std::vector<QString> keys_;
    QHash<QStringView, TokenId> idByToken_;
    std::vector<TokenId> sentence_;
    /// Whether only white space has followed the last line feed.
    bool isAtLineStart_ = true;
};

} // namespace loewner
