#include "core/evaluation/scoring.h"

#include "core/analysis/word_readings.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

namespace loewner {
namespace {

/// The indices of the items that have the same two phrases, in either order.
using ItemGroup = std::vector<std::size_t>;

/// The groups are in depth-first order of the graph whose nodes are phrases and whose edges are pairs, so
/// that an operator is reused while it is still cached.
std::vector<ItemGroup> groupItemsByPhrases(std::span<const Dataset::Item> items) {
    std::map<std::string_view, std::map<std::string_view, ItemGroup>> unvisitedPhrases;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Dataset::Item& item = items[index];
        unvisitedPhrases[item.a][item.b].push_back(index);
        if (item.a != item.b) {
            unvisitedPhrases[item.b][item.a].push_back(index);
        }
    }
    std::vector<ItemGroup> groups;
    std::vector<std::string_view> stack;
    while (!unvisitedPhrases.empty()) {
        const auto node = stack.empty() ? unvisitedPhrases.begin() : unvisitedPhrases.find(stack.back());
        if (!stack.empty()) {
            stack.pop_back();
        }
        if (node == unvisitedPhrases.end()) {
            continue;
        }
        for (auto& [neighbor, group] : node->second) {
            if (unvisitedPhrases.contains(neighbor)) {
                groups.push_back(std::move(group));
                stack.push_back(neighbor);
            }
        }
        unvisitedPhrases.erase(node);
    }
    return groups;
}

/// Different groups may be scored concurrently.
class PairScorer {
public:
    PairScorer(const Model& model, const Dataset& dataset, const CompositionOptions& composition,
               std::span<const MeasurePtr> measures)
        : model_(model), dataset_(dataset), composition_(composition), measures_(measures),
          scores_(measures.size(), std::vector<PairScore>(dataset.items.size())) {
        for (const Dataset::Item& item : dataset.items) {
            ++remainingUseCounts_[item.a];
            ++remainingUseCounts_[item.b];
        }
    }

    /// Composes and decomposes the group's two phrases once.
    void scoreGroup(const ItemGroup& group) {
        const Dataset::Item& firstItem = dataset_.items[group.front()];
        std::optional<PhraseComparison> comparison;
        for (std::size_t measureIndex = 0; measureIndex < measures_.size(); ++measureIndex) {
            const Measure& measure = *measures_[measureIndex];
            std::optional<Phrase> a = resolvePhrase(firstItem.a, measure);
            std::optional<Phrase> b = resolvePhrase(firstItem.b, measure);
            if (!a || !b) {
                continue;
            }
            selectRelatedBaseForms(model_, *a, *b);
            if (!comparison || comparison->getPremise().formatText() != a->formatText() ||
                comparison->getConclusion().formatText() != b->formatText()) {
                comparison.emplace(model_, *a, *b, composition_);
            }
            for (const std::size_t itemIndex : group) {
                const Direction direction = dataset_.items[itemIndex].a == firstItem.a ? Forward : Backward;
                PairScore& score = scores_[measureIndex][itemIndex];
                score.forward = computeRoundedScore(measure, *comparison, direction);
                score.isApproximate = isScoreApproximate(measure, *comparison, direction);
                if (requiresBackwardScores(dataset_.scoringMethod)) {
                    score.backward = computeRoundedScore(measure, *comparison, reverseDirection(direction));
                    score.isApproximate |=
                        isScoreApproximate(measure, *comparison, reverseDirection(direction));
                }
            }
        }
        if (comparison) {
            releasePhrase(firstItem.a, comparison->getPremise(), group.size());
            releasePhrase(firstItem.b, comparison->getConclusion(), group.size());
        }
    }

    ScoredDataset takeResult() {
        return {std::move(scores_), {unknownPhrases_.begin(), unknownPhrases_.end()}};
    }

private:
    /// Evicts a word after its last use, so that the next word reuses memory that is still in the CPU cache.
    void releasePhrase(std::string_view cell, const Phrase& phrase, std::size_t useCount) {
        if (remainingUseCounts_.at(cell).fetch_sub(useCount) == useCount && phrase.isWord()) {
            model_.evictWord(phrase.getTerm());
        }
    }

    /// If the cell cannot be composed, records it as unknown and returns nullopt.
    std::optional<Phrase> resolvePhrase(const std::string& cell, const Measure& measure) {
        try {
            Phrase phrase = dataset_.protocol->parseCell(model_, cell, measure);
            for (const NodeId id : phrase.tree.findTermNodes()) {
                resolveWordRule(phrase.tree[id], composition_.rule);
                model_.getWordOperator(phrase.tree[id].term.value());
            }
            return phrase;
        } catch (const Error&) {
            std::vector<std::string_view> unknownWords = splitText(cell, " ");
            std::erase_if(unknownWords,
                          [&](std::string_view word) { return word == "not" || findTerm(model_, word); });
            const std::scoped_lock lock(unknownPhrasesMutex_);
            unknownPhrases_.emplace(unknownWords.size() == 1 ? unknownWords[0] : cell);
            return std::nullopt;
        }
    }

    const Model& model_;
    const Dataset& dataset_;
    const CompositionOptions& composition_;
    std::span<const MeasurePtr> measures_;
    std::vector<std::vector<PairScore>> scores_;
    std::map<std::string_view, std::atomic<std::size_t>> remainingUseCounts_;
    std::mutex unknownPhrasesMutex_;
    std::set<std::string> unknownPhrases_;
};

} // namespace

ScoredDataset scorePairs(const Model& model, const Dataset& dataset, const CompositionOptions& composition,
                         std::span<const MeasurePtr> measures, const TaskContext& context) {
    requireAvailableAtPower(measures, composition.power);
    const std::vector<ItemGroup> groups = groupItemsByPhrases(dataset.items);
    PairScorer scorer(model, dataset, composition, measures);
    const std::string stage = "Scoring " + dataset.name;
    // Adjacent groups share a word, so with small chunks one thread would block while another builds it.
    const std::size_t chunkSize = 1 + groups.size() / 100;
    parallelForChunks(groups.size(), chunkSize, [&](std::size_t first, std::size_t size) {
        for (const ItemGroup& group : std::span(groups).subspan(first, size)) {
            context.reportProgress(stage, static_cast<double>(first) / static_cast<double>(groups.size()));
            scorer.scoreGroup(group);
        }
    });
    return scorer.takeResult();
}

} // namespace loewner
