#pragma once

#include "core/base/lazy.h"
#include "core/model/model.h"

namespace loewner {

/// The sum Σ w p vvᵀ over instances of weight p, with a further factor w for each.
struct WeightedInstances {
    std::shared_ptr<const OperatorBuilder> builder;
    /// The words whose instances these are.
    std::vector<Term> terms;
    /// Empty unless these are the alternatives to a negation, whose context is then in `terms`.
    std::vector<Term> negatedTerms;
    /// Sorted by row.
    std::vector<Instance> instances;
    /// w by index of `instances`. In single precision, rounding would exceed the tolerance of the order.
    std::vector<double> weights;
    /// Whether each v is G^(−½) times the instance's vector.
    bool isWhitened = false;
};

class Meaning;
using MeaningPtr = std::shared_ptr<const Meaning>;

/// The positive operator of a word or a phrase. Immutable and thread-safe.
class Meaning {
public:
    /// At least one argument is not empty. If both are given, `instances` is what `restrict` weighs.
    explicit Meaning(OperatorPtr value, std::optional<WeightedInstances> instances = {});

    /// The first call sums the instances.
    const OperatorPtr& getOperator(const TaskContext& context = {}) const;
    const std::optional<WeightedInstances>& getInstances() const { return instances_; }

private:
    Lazy<OperatorPtr> operator_;
    std::optional<WeightedInstances> instances_;
};

/// R(M, N) = Σ w p ⟨u|M|u⟩ vvᵀ over the instances of N, where u = v / ‖v‖.
WeightedInstances restrictInstances(const Operator& modifier, WeightedInstances noun,
                                    const TaskContext& context = {});

/// Weighs each instance by max(0, 1 − x / mean x), where x = ⟨u|X|u⟩. The weights of R(I − X, N) have the
/// same order, but are all close to 1.
WeightedInstances restrictInstancesByAbsence(const Operator& negated, WeightedInstances noun,
                                             const TaskContext& context = {});

/// A + B. It has instances if both have.
MeaningPtr addMeanings(const Meaning& a, const Meaning& b, const TaskContext& context = {});

} // namespace loewner
