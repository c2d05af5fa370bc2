#pragma once

#include "core/semantics/composition_options.h"
#include "core/semantics/derivation.h"
#include "core/syntax/phrase.h"

namespace loewner {

/// Composes phrases into operators. Phrases that are compared share one composer, and hence one scale factor.
class Composer {
public:
    /// Throws a UsageError for an unknown `@rule`, and an Error for a phrase whose words have terms but no
    /// operator. `model` must outlive the composer.
    Composer(const Model& model, std::span<const Phrase> comparedPhrases, const CompositionOptions& options,
             const TaskContext& context = {});

    /// The scaling in effect, never one that delegates.
    const ScalingPtr& getScaling() const { return scaling_; }
    AppliedScaling computeAppliedScaling(const TaskContext& context = {}) const;

    /// Null for a node without an operator. The composer owns the words of the compared phrases, so that
    /// cache eviction cannot free them.
    const WordOperator* findWordOperator(std::size_t phraseIndex, NodeId id) const;
    /// The first word of the phrase that has an operator, which must exist.
    const WordOperator& getWordOperator(std::size_t phraseIndex) const;
    /// The content words and pronouns that have no operator, and are composed as I.
    const std::vector<NodeId>& getIdentityNodes(std::size_t phraseIndex) const {
        return wordsByPhrase_[phraseIndex].identityNodes;
    }

    /// `phrase` need not be one of the compared phrases; it gets their scale factor.
    Derivation composePhrase(const Phrase& phrase, const TaskContext& context = {},
                             DerivationPurpose purpose = DerivationPurpose::Operators) const;

private:
    struct PhraseWords {
        /// By NodeId.
        std::vector<std::optional<WordOperatorHandle>> operators;
        std::vector<NodeId> identityNodes;
    };

    PhraseWords loadWords(const SyntaxTree& tree, const TaskContext& context) const;
    WordOperatorHandle getWordHandle(const Term& term, const TaskContext& context) const;
    double getDivisor(const TaskContext& context) const;
    MeaningPtr scaleWord(const WordOperator& word, bool keepsInstances, const TaskContext& context) const;

    const Model& model_;
    RulePtr rule_;
    ScalingPtr scaling_;
    std::vector<PhraseWords> wordsByPhrase_;
    /// See AppliedScaling::summandCount.
    int summandCount_ = 1;
    Lazy<double> divisor_;
};

/// Composes a phrase that is compared with no other.
Derivation composeSinglePhrase(const Model& model, const Phrase& phrase, const CompositionOptions& options,
                               const TaskContext& context = {});

} // namespace loewner
