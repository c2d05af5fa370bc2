#include "core/model/tensor_power_cache.h"

#include "core/algebra/tensor_power.h"
#include "core/base/error.h"
#include "core/model/operator_builder.h"

#include <algorithm>

namespace loewner {
namespace {

/// One summand for each distinct vector, in layout order, where words that are close in the hierarchy are
/// adjacent.
std::vector<PowerSummand> collectPowerSummands(const OperatorBuilder& builder, const WordOperator& a,
                                               const WordOperator& b) {
    struct Entry {
        EmbeddingRow layoutIndex = 0;
        EmbeddingRow row = 0;
        float weightInA = 0;
        float weightInB = 0;
    };
    std::vector<Entry> entries;
    const auto addWord = [&](const WordOperator& word, float Entry::* weight) {
        if (word.getInstances().empty()) {
            throw Error("“{}” is not a sum over instances, so it has no tensor power.",
                        word.getTerm().formatLabel());
        }
        for (const Instance& instance : word.getInstances()) {
            const EmbeddingRow row = builder.getCanonicalRow(instance.row);
            entries.emplace_back(builder.getLayoutIndex(row), row).*weight = instance.weight;
        }
    };
    addWord(a, &Entry::weightInA);
    addWord(b, &Entry::weightInB);
    std::ranges::stable_sort(entries, {},
                             [](const Entry& entry) { return std::pair(entry.layoutIndex, entry.row); });

    std::vector<PowerSummand> summands;
    for (const Entry& entry : entries) {
        const std::span<const float> vector = builder.getEmbeddings()[entry.row];
        if (summands.empty() || summands.back().vector.data() != vector.data()) {
            summands.push_back({vector});
        }
        summands.back().weightInA += entry.weightInA;
        summands.back().weightInB += entry.weightInB;
    }
    return summands;
}

} // namespace

BidirectionalOrderScores TensorPowerCache::getOrderScores(const WordOperator& a, const WordOperator& b,
                                                          int power) const {
    const std::string textA = a.getTerm().formatText();
    const std::string textB = b.getTerm().formatText();
    // A pair and its reverse share an entry, so that even their estimates agree.
    if (textB < textA) {
        const auto [backward, forward] = getOrderScores(b, a, power);
        return {forward, backward};
    }
    const QByteArray key = QByteArray::fromStdString(std::format("{}\n{}\n{}", power, textA, textB));
    std::shared_ptr<Lazy<BidirectionalOrderScores>> entry;
    {
        const std::scoped_lock lock(mutex_);
        if (!entries_.contains(key)) {
            entries_.insert(key, new auto(std::make_shared<Lazy<BidirectionalOrderScores>>()));
        }
        entry = *entries_[key];
    }
    return entry->get([&] { return computeTensorPowerScores(collectPowerSummands(*builder_, a, b), power); });
}

} // namespace loewner
