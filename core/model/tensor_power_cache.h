#pragma once

#include "core/algebra/order.h"
#include "core/model/word_operator.h"

#include <QByteArray>
#include <QCache>

namespace loewner {

class OperatorBuilder;

/// Computes the order scores of two words at a tensor power, and keeps the most recently used ones, so that a
/// slider, a figure and a table share one result. Thread-safe.
class TensorPowerCache {
public:
    explicit TensorPowerCache(std::shared_ptr<const OperatorBuilder> builder)
        : builder_(std::move(builder)) {}

    /// `power` is at least 2. Throws an Error if a word is not a sum over instances.
    BidirectionalOrderScores getOrderScores(const WordOperator& a, const WordOperator& b, int power) const;

private:
    static constexpr qsizetype maxEntryCount = 50'000;

    std::shared_ptr<const OperatorBuilder> builder_;
    mutable std::mutex mutex_;
    mutable QCache<QByteArray, std::shared_ptr<Lazy<BidirectionalOrderScores>>> entries_{maxEntryCount};
};

} // namespace loewner
