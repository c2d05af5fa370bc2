#include "core/lexicon/embeddings.h"

#include "core/base/text.h"

#include <bit>

namespace loewner {

Embeddings::Embeddings(MappedArrayFile storage)
    : storage_(std::move(storage)), dimensionCount_(storage_.getValue<std::uint64_t>("dimensionCount")),
      words_(storage_, "words"), values_(storage_.getArray<float>("values")) {}

Embeddings Embeddings::appendRows(const Embeddings& additional) const {
    Embeddings combined = *this;
    combined.appended_ =
        std::make_shared<const Embeddings>(appended_ ? appended_->appendRows(additional) : additional);
    return combined;
}

std::uint64_t Embeddings::getChecksum() const {
    return storage_.getChecksum() ^ (appended_ ? std::rotl(appended_->getChecksum(), 1) : 0);
}

std::optional<EmbeddingRow> Embeddings::findRow(std::string_view word) const {
    if (const std::optional<EmbeddingRow> row = words_.find(word); row || !appended_) {
        return row;
    }
    return appended_->findRow(word).transform([&](EmbeddingRow row) { return row + words_.size(); });
}

std::optional<EmbeddingRow> Embeddings::findFoldedRow(std::string_view word) const {
    if (const std::optional<EmbeddingRow> row = words_.findFolded(word); row || !appended_) {
        return row;
    }
    return appended_->findFoldedRow(word).transform([&](EmbeddingRow row) { return row + words_.size(); });
}

bool EmbeddingsWriter::add(std::string_view token, std::span<const float> values) {
    if (!tokens_.emplace(token).second) {
        return false;
    }
    dimensionCount_ = values.size();
    words_.push_back(normalizeLemma(token));
    isExactSpelling_.push_back(words_.back() == token);
    writer_.write("values", values);
    return true;
}

void EmbeddingsWriter::setWord(EmbeddingRow row, std::string_view word) {
    words_[row] = normalizeLemma(word);
    isExactSpelling_[row] = words_[row] == word;
}

void EmbeddingsWriter::finish(std::string_view readSummary) {
    writer_.write("readSummary", readSummary);
    writer_.writeValue("dimensionCount", dimensionCount_);
    StringTable::write(writer_, "words", words_, isExactSpelling_);
}

} // namespace loewner
