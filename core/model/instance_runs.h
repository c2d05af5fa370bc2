#pragma once

#include "core/model/model.h"

namespace loewner {

/// The instances from `begin` up to, but excluding, `end` in InstanceRuns::order, each with this weight.
struct InstanceRun {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    float weight = 1;

    auto operator<=>(const InstanceRun&) const = default;
};

/// The instances of every lemma, run-length encoded. A chain of n words has n²/2 instances in all, but n
/// runs.
struct InstanceRuns {
    /// Each row that is an instance of some lemma, once, with weight 1.
    std::vector<Instance> order;
    /// Sorted and disjoint.
    std::vector<std::vector<InstanceRun>> runsByLemma;
};

/// Equal to Model::findInstances for each lemma in all its senses.
InstanceRuns findInstanceRuns(const Model& model, const TaskContext& context);

std::size_t countInstances(std::span<const InstanceRun> runs);

/// The parts of `first` that are not in `second`.
std::vector<InstanceRun> subtractRuns(std::span<const InstanceRun> first,
                                      std::span<const InstanceRun> second);

/// Sorted by row.
std::vector<Instance> expandRuns(std::span<const InstanceRun> runs, std::span<const Instance> order);

} // namespace loewner
