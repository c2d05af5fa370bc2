#pragma once

#include "core/model/word_operator.h"

#include <QByteArray>
#include <QCache>

#include <mutex>

namespace loewner {

/// A thread-safe LRU cache of words, bounded by their estimated memory. Eviction releases only the cache's
/// share of ownership.
class WordOperatorCache {
public:
    /// `dimensionCount` is that of the operators.
    WordOperatorCache(std::size_t dimensionCount, std::size_t maxByteCount);

    std::optional<WordOperatorHandle> findWord(const Term& term);
    /// Returns the cached word instead if another thread has inserted the same term.
    WordOperatorHandle insertWord(WordOperatorHandle word);
    void evictWord(const Term& term);

private:
    std::size_t estimateByteCount(const WordOperator& word) const;

    std::size_t dimensionCount_;
    std::mutex mutex_;
    QCache<QByteArray, WordOperatorHandle> wordsByKey_;
};

} // namespace loewner
