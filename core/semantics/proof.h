#pragma once

// A proof of natural logic: the edits that lead from a premise to a conclusion.

#include "core/lexicon/answer.h"
#include "core/semantics/polarity.h"

namespace loewner {

enum class InferenceRelation : std::uint8_t { Entailment, Contradiction, Neutral };

/// The value of the JSON key "relation".
constexpr std::string_view getRelationName(InferenceRelation relation) {
    return std::array{"entailment", "contradiction", "neutral"}[std::to_underlying(relation)];
}

/// The question "is `specific` a kind of `general`?", which the user can open in Compare.
struct WordComparison {
    Term specific;
    Term general;
};

struct ProofStep {
    enum class Kind : std::uint8_t {
        /// The same word on both sides.
        Keep,
        /// Upward: premise word ⊑ conclusion word. Downward: the reverse. Neither: both.
        Replace,
        /// The subtree of `premiseNode` has no counterpart.
        Drop,
        /// The subtree of `conclusionNode` has no counterpart.
        Add,
        /// The nodes are the two nouns, whose determiners or numerals differ.
        ChangeDeterminer,
        /// The two words exclude each other. Only in a contradiction, or under a negation.
        Oppose,
        /// The node is the negative word that makes a contradiction.
        Negate,
    };

    Kind kind = Kind::Keep;
    std::optional<NodeId> premiseNode{};
    std::optional<NodeId> conclusionNode{};
    Polarity polarity = Polarity::Upward;
    /// For Replace and Oppose, if the model has both words.
    std::optional<WordComparison> comparison{};
    /// Whether this step is valid. `score` is in [0, 1], and above 0.5 exactly if `answer` is affirmative.
    Answer answer = Answer::Yes;
    double score = 1;
};

/// What a proof takes for granted.
enum class ProofAssumption : std::uint8_t {
    /// "all dogs" implies that there are dogs.
    ExistentialImport,
    /// "the dog" is the same dog in both sentences.
    SameReferent,
    /// The words that the sentences share are parsed alike in both.
    SameStructure,
};

struct Proof {
    /// What the steps prove, if all of them are affirmative.
    InferenceRelation goal = InferenceRelation::Entailment;
    /// In the order of the words. Empty if the phrases could not be aligned.
    std::vector<ProofStep> steps{};
    std::vector<ProofAssumption> assumptions{};

    /// The step with the weakest answer and then the lowest score. Null if there are no steps.
    const ProofStep* findWeakestStep() const;
    /// `goal` if there are steps and all are affirmative, and otherwise Neutral.
    InferenceRelation getRelation() const;
};

} // namespace loewner
