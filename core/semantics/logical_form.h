#pragma once

// The meaning of a phrase as nested boxes (Kamp's discourse representation structures). A box says that there
// are referents of which its literals and conditions hold, so it does not record voice or word order.
//
//     a small dog barks     [x e: dog(x), small(x), bark(e), subject(e, x)]
//     no dog barks          [not [x e: dog(x), bark(e), subject(e, x)]]
//     every dog barks       [not [x: dog(x), not [e: bark(e), subject(e, x)]]]

#include "core/semantics/quantifier.h"

namespace loewner {

enum class ProofSide : std::uint8_t { Premise, Conclusion };

/// Unique among the forms of both sides.
using ReferentId = std::size_t;

/// What a phrase without a subject describes. Both sides share it.
inline constexpr ReferentId rootReferent = 0;

struct WordReference {
    ProofSide side = ProofSide::Premise;
    NodeId node = 0;

    auto operator<=>(const WordReference&) const = default;
};

struct Literal {
    enum class Kind : std::uint8_t {
        /// There are at least `count` of `subject`.
        Quantity,
        Noun,
        Verb,
        /// An adjective, an adverb or the first noun of a compound. Its own modifiers describe `object`, and
        /// `label` marks a comparative.
        Property,
        /// `label` is a role, such as "subject".
        Argument,
        /// `label` is the preposition.
        Preposition,
    };

    Kind kind = Kind::Noun;
    WordReference word{};
    ReferentId subject = rootReferent;
    /// Equal to `subject` in a literal about one referent.
    ReferentId object = subject;
    std::string_view label{};
    double count = 1;
    Tense tense = Tense::None;
    /// For a Property, the noun that introduces `subject`.
    std::optional<NodeId> noun{};
};

struct Condition;

struct FormBox {
    /// The polarity of the box within the whole form.
    Polarity polarity = Polarity::Upward;
    std::vector<ReferentId> referents{};
    std::vector<Literal> literals{};
    std::vector<Condition> conditions;
};

struct Condition {
    enum class Kind : std::uint8_t {
        Not,
        Or,
        /// At least the fraction `count` of the `anchor`s that satisfy the first box satisfy the second.
        Proportion,
        /// A box that is not asserted, under `word`: a modal, "seldom", "fake", "because".
        Operator,
        /// A box that is not asserted, and is the content of `anchor`: "wants [to run]".
        Content,
    };

    Kind kind = Kind::Not;
    WordReference word{};
    std::vector<FormBox> boxes{};
    /// Of the last box, relative to the condition.
    Polarity polarity = Polarity::Upward;
    ReferentId anchor = rootReferent;
    double count = 1;
};

/// Quantifiers that imply each other only if their noun is not empty are compared by rewriting one of them.
enum class QuantifierReading : std::uint8_t {
    Literal,
    /// "all" and "most" also say "some". The phrase entails this form.
    WithImport,
    /// The subject is read with "all". This form entails the phrase.
    Universal,
    /// Every determiner is read as "some", to find the one that prevents a proof.
    Existential,
};

struct FormOptions {
    ProofSide side = ProofSide::Premise;
    QuantifierReading reading = QuantifierReading::Literal;
    /// Builds the negation of the phrase. A definite subject stays outside it.
    bool isNegated = false;
};

struct LogicalForm {
    /// Its labels refer to the tree, which must outlive it.
    FormBox root;
    /// Indexed by node.
    std::vector<PolarityMark> marks;
    /// One more than the largest id.
    std::size_t referentCount = 0;
    /// Whether the reading has changed a quantifier.
    bool isRewritten = false;
    /// False if the form would exceed the size limit: each conjunction of noun phrases doubles it.
    bool isComplete = true;
};

LogicalForm buildLogicalForm(const SyntaxTree& tree, const FormOptions& options = {});

} // namespace loewner
