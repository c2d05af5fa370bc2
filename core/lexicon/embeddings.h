#pragma once

#include "core/base/string_table.h"

#include <unordered_set>

namespace loewner {

/// The index of a word's vector.
using EmbeddingRow = std::uint32_t;

/// One vector of floats for each word. Immutable; copies share the storage.
class Embeddings {
public:
    /// `storage` is the output of an EmbeddingsWriter.
    explicit Embeddings(MappedArrayFile storage);

    /// These vectors followed by the rows of `additional`, which must have the same dimension count. No
    /// vector is copied.
    Embeddings appendRows(const Embeddings& additional) const;

    std::size_t size() const { return words_.size() + (appended_ ? appended_->size() : 0); }
    /// The rows before those that appendRows has added.
    std::size_t getOriginalRowCount() const { return words_.size(); }
    std::size_t getDimensionCount() const { return dimensionCount_; }
    /// The counts of used and skipped rows of the input file. Empty for computed vectors.
    std::string_view getReadSummary() const { return storage_.getText("readSummary"); }
    /// Identifies the words and the values.
    std::uint64_t getChecksum() const;

    /// `word` must be normalized (see normalizeLemma). Of several tokens that normalize to it, the one that
    /// equals it is found, or else the first.
    std::optional<EmbeddingRow> findRow(std::string_view word) const;
    /// As findRow, but case and accents may differ (see StringTable::findFolded).
    std::optional<EmbeddingRow> findFoldedRow(std::string_view word) const;
    std::string_view getWord(EmbeddingRow row) const {
        return row < words_.size() ? words_[row] : appended_->getWord(row - words_.size());
    }
    std::span<const float> operator[](EmbeddingRow row) const {
        return row < words_.size() ? values_.subspan(row * dimensionCount_, dimensionCount_)
                                   : (*appended_)[row - words_.size()];
    }

private:
    MappedArrayFile storage_;
    std::size_t dimensionCount_;
    StringTable words_;
    std::span<const float> values_;
    std::shared_ptr<const Embeddings> appended_;
};

/// Streams vectors to a MappedArrayWriter, and keeps only the words in memory.
class EmbeddingsWriter {
public:
    explicit EmbeddingsWriter(MappedArrayWriter& writer) : writer_(writer) {}

    /// Returns false, and adds nothing, if an identical token has been added.
    bool add(std::string_view token, std::span<const float> values);
    /// Changes the word by which an added row is found.
    void setWord(EmbeddingRow row, std::string_view word);
    std::size_t size() const { return words_.size(); }
    /// Requires size() > 0.
    void finish(std::string_view readSummary = "");

private:
    MappedArrayWriter& writer_;
    std::uint64_t dimensionCount_ = 0;
    std::vector<std::string> words_;
    std::vector<bool> isExactSpelling_;
    std::unordered_set<std::string> tokens_;
};

} // namespace loewner
