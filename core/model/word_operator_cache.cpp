#include "core/model/word_operator_cache.h"

#include <algorithm>

namespace loewner {
namespace {

QByteArray computeWordCacheKey(const Term& term) {
    return QByteArray::fromStdString(term.formatText());
}

} // namespace

WordOperatorCache::WordOperatorCache(std::size_t dimensionCount, std::size_t maxByteCount)
    : dimensionCount_(dimensionCount), wordsByKey_(static_cast<qsizetype>(maxByteCount)) {}

std::optional<WordOperatorHandle> WordOperatorCache::findWord(const Term& term) {
    const QByteArray key = computeWordCacheKey(term);
    const std::scoped_lock lock(mutex_);
    const WordOperatorHandle* word = wordsByKey_.object(key);
    return word ? std::optional(*word) : std::nullopt;
}

WordOperatorHandle WordOperatorCache::insertWord(WordOperatorHandle word) {
    const QByteArray key = computeWordCacheKey(word->getTerm());
    const std::scoped_lock lock(mutex_);
    if (const WordOperatorHandle* cachedWord = wordsByKey_.object(key)) {
        return *cachedWord;
    }
    wordsByKey_.insert(key, new WordOperatorHandle(word), static_cast<qsizetype>(estimateByteCount(*word)));
    return word;
}

void WordOperatorCache::evictWord(const Term& term) {
    const QByteArray key = computeWordCacheKey(term);
    const std::scoped_lock lock(mutex_);
    wordsByKey_.remove(key);
}

std::size_t WordOperatorCache::estimateByteCount(const WordOperator& word) const {
    // The operator, the whitened operator and the eigenvectors, once all have been computed.
    constexpr std::size_t matrixCount = 3;
    constexpr std::size_t overheadByteCount = 1024;
    const std::size_t columnCount = std::min(dimensionCount_, word.getInstances().size());
    return matrixCount * sizeof(double) * dimensionCount_ * columnCount + word.getInstances().size_bytes() +
           word.getLemmasWithoutVector().size_bytes() + overheadByteCount;
}

} // namespace loewner
