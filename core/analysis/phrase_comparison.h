#pragma once

#include "core/algebra/order.h"
#include "core/analysis/direction.h"
#include "core/semantics/composer.h"

namespace loewner {

struct RoleMatching;

/// Two phrases A and B under one composition. Operators and spectra that several measures need are computed
/// once, on first use. Thread-safe.
class PhraseComparison {
public:
    /// Throws as Composer does, and a UsageError if the phrases, the rule or the scaling do not support the
    /// power. `model` must outlive the comparison.
    PhraseComparison(const Model& model, Phrase a, Phrase b, CompositionOptions composition = {},
                     const TaskContext& context = {});

    const Model& getModel() const { return model_; }
    /// As requested. The scaling in effect is the composer's.
    const CompositionOptions& getComposition() const { return composition_; }
    const Composer& getComposer() const { return composer_; }
    const Phrase& getPremise(Direction direction = Forward) const { return phrases_[direction]; }
    const Phrase& getConclusion(Direction direction = Forward) const {
        return phrases_[reverseDirection(direction)];
    }
    bool isWordPair() const { return getPremise().isWord() && getConclusion().isWord(); }
    /// Whether the phrases are kept as tensor factors, and compared role by role.
    bool isFactored() const;
    /// False above power 1 and for factored phrases. The operators, their difference spectrum and its
    /// negative part are then never formed, and their getters throw a UsageError.
    bool hasDenseOperators() const;
    /// Throws a UsageError unless hasDenseOperators(). `subject` starts the message: "The heat map".
    void requireDenseOperators(std::string_view subject) const;

    /// The first word of the phrase. Valid for the lifetime of the comparison.
    const WordOperator& getWordOperator(Direction side) const { return composer_.getWordOperator(side); }

    /// If `context` cancels the composition, the next call starts it again.
    const Derivation& getDerivation(Direction side, const TaskContext& context = {}) const;
    const Operator& getPremiseOperator(Direction direction = Forward) const;
    const Operator& getConclusionOperator(Direction direction = Forward) const {
        return getPremiseOperator(reverseDirection(direction));
    }

    /// The eigenvalues of B − A, descending.
    const std::vector<double>& getDifferenceSpectrum() const;
    /// The negative eigenvalues of B − A with their eigenvectors.
    const Eigensystem& getNegativePart() const;
    const OrderScores& getOrderScores(Direction direction) const;
    /// Requires isFactored().
    const RoleMatching& getRoleMatching(Direction direction) const;

    /// Runs the slow decompositions in parallel, for a caller that will compute every measure.
    void precomputeDecompositions(const TaskContext& context = {}) const;

private:
    /// Whether the order follows from the instances: the premise's are a subset of the conclusion's.
    bool isNested(Direction direction) const;

    const Model& model_;
    std::array<Phrase, 2> phrases_;
    CompositionOptions composition_;
    Composer composer_;
    std::array<Lazy<Derivation>, 2> derivations_;
    std::array<Lazy<bool>, 2> isNested_;
    Lazy<std::vector<double>> differenceSpectrum_;
    Lazy<BidirectionalOrderScores> orderScores_;
    Lazy<std::shared_ptr<const Eigensystem>> negativePart_;
    std::array<Lazy<std::shared_ptr<const RoleMatching>>, 2> roleMatchings_;
};

/// If neither text parses, the Error refers to `a`.
PhraseComparison parseComparison(const Model& model, std::string_view a, std::string_view b,
                                 const CompositionOptions& composition = {}, const TaskContext& context = {});

} // namespace loewner
