#include "core/model/instance_index.h"

#include "core/algebra/order.h"
#include "core/base/thread_pool.h"
#include "core/model/operator_builder.h"

#include <algorithm>
#include <map>

namespace loewner {
namespace {

/// OperatorBuilder's cache key does not cover the weights, so they are part of the format id.
MappedArrayFile getOrBuildIndexArrays(const Model& model, const std::string& formatId,
                                      const MappedArrayFile::Builder& build, const TaskContext& context) {
    const char* suffix = model.getConfig().usesCountWeights ? "-weighted" : "";
    return model.getOperatorBuilder()->getOrBuildDerived(formatId + suffix, build, context);
}

/// A segment tree. Unlike differences of prefix sums, its sums are accurate whatever the other values.
class RangeSumTree {
public:
    explicit RangeSumTree(const Vector& values) : leafCount_(values.size()), sums_(2 * leafCount_) {
        sums_.tail(leafCount_) = values;
        for (Index node = leafCount_ - 1; node > 0; --node) {
            sums_[node] = sums_[2 * node] + sums_[2 * node + 1];
        }
    }

    double sumRange(Index begin, Index end) const {
        double sum = 0;
        for (begin += leafCount_, end += leafCount_; begin < end; begin /= 2, end /= 2) {
            sum += begin % 2 == 1 ? sums_[begin++] : 0;
            sum += end % 2 == 1 ? sums_[--end] : 0;
        }
        return sum;
    }

private:
    Index leafCount_;
    Vector sums_;
};

/// Σ p ‖Uᵀv‖² over the instances of each lemma, where U is `directions`.
template <typename RunLists>
std::vector<double> sumSquaredProjections(const RunLists& runsByLemma, std::span<const Instance> order,
                                          const OperatorBuilder& operatorBuilder, const Matrix& directions,
                                          const TaskContext& context) {
    const RangeSumTree squares(operatorBuilder.computeSquaredProjections(order, directions, context));
    std::vector<double> sums(runsByLemma.size());
    for (std::size_t lemma = 0; lemma < sums.size(); ++lemma) {
        for (const auto [begin, end, weight] : runsByLemma[lemma]) {
            sums[lemma] += weight * squares.sumRange(begin, end);
        }
    }
    return sums;
}

MappedArrayFile getOrBuildInstanceLists(const Model& model, const TaskContext& context) {
    const auto build = [&](MappedArrayWriter& writer) {
        const CancellationScope cancellationScope(context.stopToken);
        const OperatorBuilder& operatorBuilder = *model.getOperatorBuilder();
        const Index dimensionCount = operatorBuilder.getDimensionCount();
        const auto [order, runsByLemma] = findInstanceRuns(model, context);
        writer.write("order", order);
        JaggedArrayView<InstanceRun>::write(writer, "runs", runsByLemma);
        std::vector<std::uint32_t> instanceCounts(runsByLemma.size());
        std::ranges::transform(runsByLemma, instanceCounts.begin(), countInstances);
        writer.write("instanceCounts", instanceCounts);
        writer.write("traces",
                     sumSquaredProjections(runsByLemma, order, operatorBuilder,
                                           Matrix::Identity(dimensionCount, dimensionCount), context));
        writer.write("whitenedTraces", sumSquaredProjections(runsByLemma, order, operatorBuilder,
                                                             operatorBuilder.getWhiteningMatrix(), context));
    };
    return getOrBuildIndexArrays(model, "instance-index-3", build, context);
}

/// Lemmas with the same instances, as synonyms often have.
struct LemmaGroup {
    std::span<const InstanceRun> runs;
    std::size_t instanceCount = 0;
    std::vector<LemmaId> lemmas;
};

/// The groups of fewer than `minLargeCount` instances come first. Each part is in post-order, so a large word
/// usually follows its last large child.
std::vector<LemmaGroup> groupLemmasByInstances(const JaggedArrayView<InstanceRun>& runsByLemma,
                                               std::size_t minLargeCount) {
    using RunList = std::span<const InstanceRun>;
    const auto isLess = [](RunList a, RunList b) { return std::ranges::lexicographical_compare(a, b); };
    std::map<RunList, std::vector<LemmaId>, decltype(isLess)> lemmasByRuns;
    for (LemmaId lemma = 0; lemma < runsByLemma.size(); ++lemma) {
        throwIfCancelled();
        if (!runsByLemma[lemma].empty()) {
            lemmasByRuns[runsByLemma[lemma]].push_back(lemma);
        }
    }
    std::vector<LemmaGroup> groups;
    groups.reserve(lemmasByRuns.size());
    for (auto& [runs, lemmas] : lemmasByRuns) {
        groups.push_back({runs, countInstances(runs), std::move(lemmas)});
    }
    std::ranges::stable_sort(groups, {}, [&](const LemmaGroup& group) {
        return std::tuple(group.instanceCount >= minLargeCount, group.runs.back().end, group.instanceCount);
    });
    return groups;
}

bool hasUnitWeights(std::span<const InstanceRun> runs) {
    return std::ranges::all_of(runs, [](const InstanceRun& run) { return run.weight == 1; });
}

/// Builds the operators of a sequence of groups. One that contains its predecessor costs only the difference.
class OperatorAccumulator {
public:
    OperatorAccumulator(const Model& model, std::span<const Instance> order)
        : operatorBuilder_(*model.getOperatorBuilder()), order_(order) {}

    InstanceIndex::OperatorStatistics computeStatistics(const LemmaGroup& group) {
        const std::vector<InstanceRun> addedRuns = subtractRuns(group.runs, runs_);
        // A weight depends on the word as well as the instance.
        const bool isExtension = !runs_.empty() && hasUnitWeights(runs_) && hasUnitWeights(group.runs) &&
                                 countInstances(runs_) + countInstances(addedRuns) == group.instanceCount;
        const OperatorPtr part = operatorBuilder_.buildOperator(
            expandRuns(isExtension ? std::span(addedRuns) : group.runs, order_));
        const OperatorPtr whitenedPart = applyCongruence(operatorBuilder_.getWhiteningMatrix(), *part);
        sum_ = isExtension ? computeWeightedSum(1, *sum_, 1, *part) : part;
        whitenedSum_ = isExtension ? computeWeightedSum(1, *whitenedSum_, 1, *whitenedPart) : whitenedPart;
        runs_ = group.runs;
        if (sum_->isZero()) {
            return {};
        }
        return {.norm = sum_->getNorm(), .purity = computePurity(*whitenedSum_)};
    }

private:
    const OperatorBuilder& operatorBuilder_;
    std::span<const Instance> order_;
    std::span<const InstanceRun> runs_;
    OperatorPtr sum_;
    OperatorPtr whitenedSum_;
};

} // namespace

InstanceIndex::InstanceIndex(const Model& model, const TaskContext& context)
    : model_(model), storage_(getOrBuildInstanceLists(model, context)),
      order_(storage_.getArray<Instance>("order")), runs_(storage_, "runs"),
      instanceCounts_(storage_.getArray<std::uint32_t>("instanceCounts")),
      traces_(storage_.getArray<double>("traces")),
      whitenedTraces_(storage_.getArray<double>("whitenedTraces")) {}

std::vector<double> InstanceIndex::computeProductTraces(const Operator& b, const TaskContext& context) const {
    return sumSquaredProjections(runs_, order_, *model_.getOperatorBuilder(), computeFactor(b), context);
}

std::vector<double> InstanceIndex::computeOverlaps(const Operator& whitenedB,
                                                   const TaskContext& context) const {
    const OperatorBuilder& operatorBuilder = *model_.getOperatorBuilder();
    std::vector<double> overlaps = sumSquaredProjections(
        runs_, order_, operatorBuilder,
        multiplyMatrices(operatorBuilder.getWhiteningMatrix(), computeFactor(whitenedB)), context);
    const double traceB = whitenedB.getTrace();
    for (std::size_t lemma = 0; lemma < overlaps.size(); ++lemma) {
        overlaps[lemma] =
            whitenedTraces_[lemma] > 0 ? overlaps[lemma] / (whitenedTraces_[lemma] * traceB) : 0;
    }
    return overlaps;
}

std::span<const InstanceIndex::OperatorStatistics>
InstanceIndex::getOperatorStatistics(const TaskContext& context) const {
    const auto build = [&](MappedArrayWriter& writer) {
        writer.write("statistics", computeOperatorStatistics(context));
    };
    return operatorStatistics_
        .get([&] { return getOrBuildIndexArrays(model_, "operator-statistics-3", build, context); })
        .getArray<OperatorStatistics>("statistics");
}

std::vector<InstanceIndex::OperatorStatistics>
InstanceIndex::computeOperatorStatistics(const TaskContext& context) const {
    constexpr std::size_t chunkCount = 256;
    const CancellationScope cancellationScope(context.stopToken);
    const std::vector<LemmaGroup> groups =
        groupLemmasByInstances(runs_, model_.getEmbeddings().getDimensionCount());
    std::vector<OperatorStatistics> statisticsByLemma(runs_.size());
    parallelForChunks(
        groups.size(), 1 + groups.size() / chunkCount, [&](std::size_t first, std::size_t size) {
            OperatorAccumulator accumulator(model_, order_);
            for (std::size_t groupIndex = first; groupIndex < first + size; ++groupIndex) {
                context.reportProgress("Computing the statistics of every operator",
                                       static_cast<double>(first) / static_cast<double>(groups.size()));
                const OperatorStatistics statistics = accumulator.computeStatistics(groups[groupIndex]);
                for (const LemmaId lemma : groups[groupIndex].lemmas) {
                    statisticsByLemma[lemma] = statistics;
                }
            }
        });
    return statisticsByLemma;
}

} // namespace loewner
