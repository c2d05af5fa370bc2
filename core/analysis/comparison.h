#pragma once

#include "core/analysis/comparison_answer.h"
#include "core/analysis/measures.h"
#include "core/analysis/role_scores.h"

namespace loewner {

/// A condition that affects the interpretation of the scores.
struct ComparisonRemark {
    enum class Kind {
        ZeroOperator,
        WordNotInLexicon,
        /// The conclusion is a word with one instance, and the crisp order fails.
        SingleInstance,
        ScalingBreaksOrder,
        /// The answer for two phrases is Yes, but the crisp order fails.
        OperatorsNotOrdered,
        /// The typed word is also a form of another word.
        AmbiguousForm,
        /// The word has no operator, and is composed as I.
        IdentityWord,
        /// The rule is commutative, and the phrases have the same words in different orders.
        WordOrderIgnored,
    };

    Kind kind = Kind::ZeroOperator;
    /// The phrase and the word concerned, where the kind has one.
    Direction side = Forward;
    NodeId nodeId = 0;

    bool operator==(const ComparisonRemark&) const = default;
};

/// What the operators say, whatever measures were requested.
struct OrderSummary {
    struct InstanceCounts {
        std::size_t total = 0;
        std::size_t shared = 0;
    };

    OrderScores forward;
    OrderScores backward;
    /// Those of A, for two single words.
    std::optional<InstanceCounts> instanceCounts{};
};

struct ComparisonResult {
    /// The phrases that were measured: the answer's `phrases` or its `usedPhrases`.
    Phrase premise;
    Phrase conclusion;
    /// With the scaling in effect, never one that delegates.
    CompositionOptions composition;
    ComparisonAnswer answer;
    Scores forward{};
    Scores backward{};
    /// Empty unless `answer.hasOperators`.
    std::optional<OrderSummary> order{};
    /// The eigenvalues of B − A, descending. Empty without dense operators.
    std::vector<double> differenceSpectrum{};
    std::vector<RoleScore> roleScores{};
    std::vector<ComparisonRemark> remarks{};

    bool isWordPair() const { return premise.isWord() && conclusion.isWord(); }
    const Phrase& getPhrase(Direction side) const { return side == Forward ? premise : conclusion; }
};

ComparisonResult comparePhrases(const PhraseComparison& comparison, const TaskContext& context = {},
                                std::span<const MeasurePtr> measures = getMeasures());

/// `comparison` holds the `phrases` or the `usedPhrases` of `answer`. Either way, the forward `entail` is the
/// answer's.
ComparisonResult comparePhrases(const PhraseComparison& comparison, ComparisonAnswer answer,
                                const TaskContext& context = {},
                                std::span<const MeasurePtr> measures = getMeasures());

/// The comparison of `answer.usedPhrases`, or nullopt if they are the typed phrases.
std::optional<ComparisonResult> compareUsedSenses(const Model& model, const ComparisonAnswer& answer,
                                                  const CompositionOptions& composition);

/// For an answer without operators. Only the look-ups have a value.
ComparisonResult compareWithoutOperators(const Model& model, ComparisonAnswer answer,
                                         const CompositionOptions& composition);

} // namespace loewner
