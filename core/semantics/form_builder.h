#pragma once

// The translation from a SyntaxTree to a LogicalForm. Operators take scope in the order of their words.

#include "core/semantics/logical_form.h"

#include <functional>

namespace loewner {

class FormBuilder {
public:
    FormBuilder(const SyntaxTree& tree, const FormOptions& options);

    LogicalForm buildForm();

private:
    struct Entity {
        ReferentId referent = rootReferent;
        std::optional<NodeId> noun{};
    };

    /// What a clause has collected on the way to its verb.
    struct ClauseState {
        std::optional<Entity> subject{};
        std::optional<Entity> object{};
        /// Their `subject` becomes the verb's event.
        std::vector<Literal> arguments{};
        /// The dependents that take no scope over the verb.
        std::vector<NodeId> localDependents{};
    };

    using BoxFiller = std::function<void(FormBox&)>;
    /// Adds the rest of the sentence, given the entity of a noun phrase.
    using ScopeFiller = std::function<void(FormBox&, const Entity&)>;

    // form_builder.cpp
    ReferentId createReferent();
    ReferentId declareReferent(FormBox& box);
    WordReference referTo(NodeId id) const { return {options_.side, id}; }
    void markNode(NodeId id, Polarity word, Polarity modifiers);
    void addNegation(FormBox& box, NodeId id, const BoxFiller& fill);
    void addEmbedding(FormBox& box, Condition condition, const BoxFiller& fill);
    /// Negates what `fill` adds, once for each child of `id` with the role Negation.
    void addWithNegations(FormBox& box, NodeId id, const BoxFiller& fill);
    void addCoordination(FormBox& box, NodeId id, const std::function<void(FormBox&, NodeId)>& addConjunct);
    void addWordLiteral(FormBox& box, Literal literal);
    /// The children of `id`, and of the conjunctions above it, other than function words and conjuncts.
    std::vector<NodeId> findModifiers(NodeId id) const;

    // form_builder_nouns.cpp
    void addNounPhrase(FormBox& box, NodeId id, const ScopeFiller& fillScope);
    Quantifier selectQuantifier(const FormBox& box, NodeId id);
    void addQuantifier(FormBox& box, NodeId id, const Quantifier& quantifier, const ScopeFiller& fillScope);
    void addDescription(FormBox& box, NodeId id, const Entity& entity, std::vector<NodeId> modifiers);
    void addDescription(FormBox& box, NodeId id, const Entity& entity);
    void addPredicate(FormBox& box, NodeId id, const Entity& entity);
    void addProperty(FormBox& box, NodeId id, const Entity& entity);
    void addPreposition(FormBox& box, NodeId id, const Entity& entity);

    // form_builder_clauses.cpp
    void addClause(FormBox& box, NodeId id, const ClauseState& state);
    std::vector<NodeId> findScopeOrder(NodeId id, std::vector<NodeId>& localDependents) const;
    void addClauseOperators(FormBox& box, NodeId id, std::span<const NodeId> operators,
                            const ClauseState& state);
    void addArgument(ClauseState& state, SyntaxRole role, NodeId id, const Entity& entity) const;
    void addVerb(FormBox& box, NodeId id, const ClauseState& state);
    void addCopula(FormBox& box, NodeId id, const ClauseState& state);
    void addComplement(FormBox& box, NodeId head, NodeId id, ReferentId anchor,
                       std::optional<Entity> controller);
    /// Adds a clause, or any other phrase that stands for one, whose missing subject is `controller`.
    void addEmbeddedClause(FormBox& box, NodeId id, std::optional<Entity> controller);
    void addSubordinateClause(FormBox& box, NodeId id, ReferentId anchor);

    const SyntaxTree& tree_;
    FormOptions options_;
    LogicalForm form_;
    std::vector<std::optional<PolarityMark>> marks_;
    std::size_t createdReferentCount_ = 0;
    /// If set, the negation of the phrase goes directly below this definite subject.
    std::optional<NodeId> negatedSubject_;
};

} // namespace loewner
