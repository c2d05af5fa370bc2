#pragma once

#include "core/base/read_report.h"
#include "core/lexicon/embeddings.h"

namespace loewner {

/// Finds the words in a vocabulary whose tokens all carry a namespace or a part of speech: /c/en/dog,
/// dog_NOUN. Only the whole vocabulary shows that, since an ordinary one has a few such tokens too.
class TokenUndecorator {
public:
    /// Must be called for each row, in order.
    void addToken(std::string_view token);

    /// Renames the rows if nearly all tokens are decorated. If some are English, only those are renamed.
    void renameRows(EmbeddingsWriter& writer, ReadReport& report) const;

private:
    struct DecoratedToken {
        EmbeddingRow row = 0;
        bool isEnglish = false;
        std::string word;
    };

    std::vector<DecoratedToken> decoratedTokens_;
    std::string firstDecoratedToken_;
    EmbeddingRow rowCount_ = 0;
    /// Excludes special tokens, such as </s>.
    std::size_t plainTokenCount_ = 0;
};

} // namespace loewner
