#include "core/model/instance_runs.h"

#include "core/base/thread_pool.h"
#include "core/lexicon/subtree_lemma_sets.h"
#include "core/lexicon/traversal.h"
#include "core/model/instance_sum_provider.h"
#include "core/model/operator_builder.h"

#include <algorithm>

namespace loewner {
namespace {

/// Whether count weights would give any instance a weight other than 1.
bool hasCounts(const Lexicon& lexicon) {
    for (SynsetId synset = 0; synset < lexicon.getSynsetCount(); ++synset) {
        if (!lexicon.getArguments(synset).empty() ||
            std::ranges::any_of(lexicon.getChildren(synset),
                                [](const Link& link) { return link.weight != 1; })) {
            return true;
        }
    }
    for (LemmaId lemma = 0; lemma < lexicon.getLemmaCount(); ++lemma) {
        if (std::ranges::any_of(lexicon.getSenses(lemma),
                                [](const Sense& sense) { return sense.count > 0; })) {
            return true;
        }
    }
    return false;
}

class InstanceRunFinder {
public:
    explicit InstanceRunFinder(const Model& model)
        : model_(model), lexicon_(model.getLexicon()), operatorBuilder_(*model.getOperatorBuilder()),
          indexByRow_(model.getEmbeddings().size()) {
        // Otherwise a word's instances are not the union of its children's.
        if (!hasDepthLimit(lexicon_) && !(model.getConfig().usesCountWeights && hasCounts(lexicon_))) {
            subtrees_.emplace(lexicon_);
            for (const LemmaId lemma : subtrees_->getLemmas()) {
                appendRow(operatorBuilder_.findRow(lemma));
                rowCountByLemmaCount_.push_back(static_cast<std::uint32_t>(order_.size()));
            }
        }
        for (const Instance& instance : operatorBuilder_.getAllInstances()) {
            appendRow(instance.row);
        }
        for (LemmaId lemma = 0; lemma < lexicon_.getLemmaCount(); ++lemma) {
            if (!operatorBuilder_.findRow(lemma)) {
                appendRow(findHyphenatedRow(model.getEmbeddings(), lexicon_.getLemma(lemma)));
            }
        }
    }

    const std::vector<Instance>& getOrder() const { return order_; }

    std::vector<InstanceRun> findRuns(LemmaId lemma) const {
        std::vector<InstanceRun> runs = subtrees_ ? uniteSubtrees(lemma) : std::vector<InstanceRun>();
        return runs.empty() &&
                       (!subtrees_ || findHyphenatedRow(model_.getEmbeddings(), lexicon_.getLemma(lemma)))
                   ? encodeInstances(lemma)
                   : runs;
    }

private:
    void appendRow(std::optional<EmbeddingRow> row) {
        if (row && !indexByRow_[*row]) {
            indexByRow_[*row] = static_cast<std::uint32_t>(order_.size());
            order_.push_back({.row = *row});
        }
    }

    std::vector<InstanceRun> uniteSubtrees(LemmaId lemma) const {
        std::vector<IndexRange> ranges;
        for (const Sense& sense : lexicon_.getSenses(lemma)) {
            for (const auto [begin, end] : subtrees_->getRanges(sense.synset)) {
                ranges.push_back({rowCountByLemmaCount_[begin], rowCountByLemmaCount_[end]});
            }
        }
        if (const std::optional<EmbeddingRow> row = operatorBuilder_.findRow(lemma)) {
            ranges.push_back({*indexByRow_[*row], *indexByRow_[*row] + 1});
        }
        mergeRanges(ranges);
        std::vector<InstanceRun> runs;
        runs.reserve(ranges.size());
        for (const auto [begin, end] : ranges) {
            runs.push_back({begin, end});
        }
        return runs;
    }

    std::vector<InstanceRun> encodeInstances(LemmaId lemma) const {
        const WordInstances word = model_.findInstances({{{std::string(lexicon_.getLemma(lemma))}}});
        std::vector<std::pair<std::uint32_t, float>> weightedIndices;
        weightedIndices.reserve(word.instances.size());
        for (const auto [row, weight] : word.instances) {
            weightedIndices.emplace_back(*indexByRow_[row], weight);
        }
        std::ranges::sort(weightedIndices);
        std::vector<InstanceRun> runs;
        for (const auto& [index, weight] : weightedIndices) {
            if (runs.empty() || runs.back().end != index || runs.back().weight != weight) {
                runs.push_back({index, index, weight});
            }
            ++runs.back().end;
        }
        return runs;
    }

    const Model& model_;
    const Lexicon& lexicon_;
    const OperatorBuilder& operatorBuilder_;
    std::optional<SubtreeLemmaSets> subtrees_;
    /// Element i is the number of the first i lemmas of `subtrees_` that have a vector.
    std::vector<std::uint32_t> rowCountByLemmaCount_{0};
    std::vector<Instance> order_;
    std::vector<std::optional<std::uint32_t>> indexByRow_;
};

} // namespace

InstanceRuns findInstanceRuns(const Model& model, const TaskContext& context) {
    constexpr std::size_t chunkLemmaCount = 64;
    const InstanceRunFinder finder(model);
    const std::size_t lemmaCount = model.getLexicon().getLemmaCount();
    InstanceRuns result{finder.getOrder(), std::vector<std::vector<InstanceRun>>(lemmaCount)};
    parallelForChunks(lemmaCount, chunkLemmaCount, [&](std::size_t first, std::size_t size) {
        context.reportProgress("Indexing the instances of every word",
                               static_cast<double>(first) / static_cast<double>(lemmaCount));
        for (auto lemma = static_cast<LemmaId>(first); lemma < first + size; ++lemma) {
            context.throwIfCancelled();
            result.runsByLemma[lemma] = finder.findRuns(lemma);
        }
    });
    return result;
}

std::size_t countInstances(std::span<const InstanceRun> runs) {
    std::size_t count = 0;
    for (const InstanceRun& run : runs) {
        count += run.end - run.begin;
    }
    return count;
}

std::vector<InstanceRun> subtractRuns(std::span<const InstanceRun> first,
                                      std::span<const InstanceRun> second) {
    std::vector<InstanceRun> difference;
    for (InstanceRun run : first) {
        auto overlap = std::ranges::upper_bound(second, run.begin, {}, &InstanceRun::end);
        for (; overlap != second.end() && overlap->begin < run.end; ++overlap) {
            if (run.begin < overlap->begin) {
                difference.push_back({run.begin, overlap->begin, run.weight});
            }
            run.begin = overlap->end;
        }
        if (run.begin < run.end) {
            difference.push_back(run);
        }
    }
    return difference;
}

std::vector<Instance> expandRuns(std::span<const InstanceRun> runs, std::span<const Instance> order) {
    std::vector<Instance> instances;
    for (const InstanceRun& run : runs) {
        for (std::uint32_t index = run.begin; index < run.end; ++index) {
            instances.push_back({order[index].row, run.weight});
        }
    }
    std::ranges::sort(instances, {}, &Instance::row);
    return instances;
}

} // namespace loewner
