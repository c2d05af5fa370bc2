#pragma once

#include "core/base/lazy.h"
#include "core/model/operator_provider.h"

namespace loewner {

/// A term with its instances and its lazily built operators. Thread-safe.
class WordOperator {
public:
    /// Throws an Error if `term` has no operator.
    WordOperator(std::shared_ptr<const OperatorProvider> provider, Term term);

    const Term& getTerm() const { return term_; }
    std::span<const Instance> getInstances() const { return word_.instances; }
    /// The lemmas that have no vector and are excluded from the instances.
    std::span<const LemmaId> getLemmasWithoutVector() const { return word_.lemmasWithoutVector; }

    /// A = Σ p vvᵀ. The first call builds it; if `context` cancels that call, the next call builds it again.
    const OperatorPtr& getOperator(const TaskContext& context = {}) const;
    /// G^(−½) A G^(−½)
    const OperatorPtr& getWhitenedOperator(const TaskContext& context = {}) const;

    /// Whether each instance is in `other` with at least the same weight, which implies this ⊑ other.
    bool isSubsetOf(const WordOperator& other) const;

private:
    std::shared_ptr<const OperatorProvider> provider_;
    Term term_;
    WordInstances word_;
    Lazy<OperatorPtr> operator_;
    Lazy<OperatorPtr> whitenedOperator_;
};

/// Shared ownership of a WordOperator, which any thread may evict from the cache at any time. A temporary
/// handle cannot be dereferenced, because a reference taken from it would outlive its owner.
class WordOperatorHandle {
public:
    explicit WordOperatorHandle(std::shared_ptr<const WordOperator> word) : word_(std::move(word)) {}

    const WordOperator& operator*() const& { return *word_; }
    const WordOperator* operator->() const& { return word_.get(); }
    void operator*() const&& = delete;
    const WordOperator* operator->() const&& = delete;

    std::size_t getInstanceCount() const { return word_->getInstances().size(); }
    /// Expires when the word has been evicted and its last handle destroyed.
    std::weak_ptr<const WordOperator> getWeakPtr() const { return word_; }

    /// Whether both handles own the same object.
    bool operator==(const WordOperatorHandle&) const = default;

private:
    std::shared_ptr<const WordOperator> word_;
};

} // namespace loewner
