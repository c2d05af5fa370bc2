#pragma once

#include "core/algebra/fwd.h"
#include "core/base/task_context.h"
#include "core/model/instance.h"
#include "core/model/term.h"

namespace loewner {

/// Maps terms to operators. Implementations are immutable and thread-safe, and cache no words.
class OperatorProvider {
public:
    virtual ~OperatorProvider() = default;

    /// May be empty, as it is for an operator that is not a sum over instances.
    virtual WordInstances findInstances(const Term& term) const = 0;
    /// Throws an Error that gives the cause if `term` has no operator.
    virtual void validateWord(const Term& term, const WordInstances& word) const = 0;
    /// `instances` is from findInstances(term).
    virtual OperatorPtr buildOperator(const Term& term, std::span<const Instance> instances,
                                      const TaskContext& context) const = 0;
    /// G^(−½) A G^(−½), where G is the operator of the whole lexicon.
    virtual OperatorPtr whitenOperator(const Operator& a) const = 0;
};

} // namespace loewner
