#include "core/model/word_operator.h"

#include <algorithm>

namespace loewner {

WordOperator::WordOperator(std::shared_ptr<const OperatorProvider> provider, Term term)
    : provider_(std::move(provider)), term_(std::move(term)), word_(provider_->findInstances(term_)) {
    provider_->validateWord(term_, word_);
}

const OperatorPtr& WordOperator::getOperator(const TaskContext& context) const {
    const CancellationScope cancellationScope(context.stopToken);
    return operator_.get([&] { return provider_->buildOperator(term_, word_.instances, context); });
}

const OperatorPtr& WordOperator::getWhitenedOperator(const TaskContext& context) const {
    const CancellationScope cancellationScope(context.stopToken);
    return whitenedOperator_.get([&] {
        const OperatorPtr& a = getOperator(context);
        context.throwIfCancelled();
        return provider_->whitenOperator(*a);
    });
}

bool WordOperator::isSubsetOf(const WordOperator& other) const {
    const std::span<const Instance> superset = other.getInstances();
    auto match = superset.begin();
    return word_.instances.size() <= superset.size() &&
           std::ranges::all_of(word_.instances, [&](const Instance& instance) {
               match = std::ranges::lower_bound(match, superset.end(), instance.row, {}, &Instance::row);
               return match != superset.end() && match->row == instance.row &&
                      match->weight >= instance.weight;
           });
}

} // namespace loewner
