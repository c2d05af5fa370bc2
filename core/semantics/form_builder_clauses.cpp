#include "core/base/text.h"
#include "core/semantics/form_builder.h"
#include "core/semantics/logical_words.h"

#include <algorithm>

namespace loewner {
namespace {

/// None for the uninflected present, which the phrase syntax uses for any time: "dogs chase cats".
Tense readTense(const SyntaxTree& tree, NodeId id) {
    const SyntaxNode& verb = tree[id];
    if (verb.tense == Tense::None && verb.role == SyntaxRole::Conjunct) {
        const NodeId firstConjunct = *tree.findChild(*verb.parent, SyntaxRole::Conjunct);
        return firstConjunct == id ? Tense::None : readTense(tree, firstConjunct);
    }
    if (verb.tense != Tense::Present) {
        return verb.tense;
    }
    return verb.isPerfect                                   ? Tense::Past
           : normalizeLemma(verb.surfaceForm) == verb.lemma ? Tense::None
                                                            : Tense::Present;
}

bool isConditionalClause(const SyntaxTree& tree, NodeId id) {
    const std::optional<NodeId> clause = tree.findChild(id, SyntaxRole::Complement);
    return clause && tree[id].wordClass == WordClass::Subordinator &&
           (isInWordList(tree[id].lemma, "if unless whenever provided as_long_as") ||
            (tree[id].lemma == "when" && tree[*clause].tense == Tense::Present));
}

/// "seldom", also within "hardly ever" and "very rarely".
std::optional<NodeId> findOperatorAdverb(const SyntaxTree& tree, NodeId id) {
    if (findAdverbPolarity(tree[id])) {
        return id;
    }
    for (const NodeId child : tree.getChildren(id)) {
        if (isPolarityItem(tree[id]) && findAdverbPolarity(tree[child])) {
            return child;
        }
    }
    return std::nullopt;
}

/// The noun phrase of a modifier such as "every morning" or "to nobody", whose quantifier governs the verb.
std::optional<NodeId> findQuantifiedAdjunct(const SyntaxTree& tree, NodeId id) {
    if (tree[id].wordClass == WordClass::Noun) {
        return findQuantifierNodes(tree, id).empty() ? std::nullopt : std::optional(id);
    }
    const std::optional<NodeId> object = tree.findChild(id, SyntaxRole::Object);
    // Whoever walks with no shoes still walks.
    if (!object || tree[id].wordClass != WordClass::Preposition ||
        isInWordList(tree[id].lemma, "with without")) {
        return std::nullopt;
    }
    return readQuantifier(tree, *object).kind == Quantifier::Kind::AtLeast ? std::nullopt : object;
}

} // namespace

void FormBuilder::addClause(FormBox& box, NodeId id, const ClauseState& state) {
    if (form_.isComplete) {
        ClauseState extendedState = state;
        const std::vector<NodeId> operators = findScopeOrder(id, extendedState.localDependents);
        addClauseOperators(box, id, operators, extendedState);
    }
}

/// The dependents that take scope over the verb, the outermost first.
std::vector<NodeId> FormBuilder::findScopeOrder(NodeId id, std::vector<NodeId>& localDependents) const {
    using enum SyntaxRole;
    std::vector<NodeId> operators;
    for (const NodeId child : tree_.getChildren(id)) {
        const SyntaxNode& node = tree_[child];
        if (node.role == Modifier && node.wordClass == WordClass::Subordinator &&
            (isConditionalClause(tree_, child) ||
             isInWordList(node.lemma, "because although though whereas so"))) {
            operators.insert(operators.begin(), child);
        } else if (node.role == Negation && !operators.empty() && tree_[operators.back()].role == Modal &&
                   isInWordList(tree_[operators.back()].lemma, "can could would need")) {
            // "cannot" negates the modal, and "must not" only the verb.
            operators.insert(operators.end() - 1, child);
        } else if (node.role == Subject || node.role == IndirectObject || node.role == Negation ||
                   node.role == Modal || (node.role == Object && !findIntensionalObjectPolarity(tree_[id])) ||
                   (node.role == Modifier &&
                    (findOperatorAdverb(tree_, child) || findQuantifiedAdjunct(tree_, child)))) {
            operators.push_back(child);
        } else if (std::ranges::contains(std::array{Object, Modifier, Predicate, Complement, RelativeClause},
                                         node.role)) {
            localDependents.push_back(child);
        }
    }
    return operators;
}

void FormBuilder::addClauseOperators(FormBox& box, NodeId id, std::span<const NodeId> operators,
                                     const ClauseState& state) {
    if (operators.empty()) {
        if (tree_[id].wordClass == WordClass::Conjunction) {
            addCoordination(box, id,
                            [&](FormBox& inner, NodeId conjunct) { addClause(inner, conjunct, state); });
        } else if (tree_[id].isCopula()) {
            addCopula(box, id, state);
        } else {
            addVerb(box, id, state);
        }
        return;
    }
    const NodeId word = operators.front();
    const SyntaxNode& node = tree_[word];
    const BoxFiller fillRest = [&](FormBox& target) {
        addClauseOperators(target, id, operators.subspan(1), state);
    };
    if (node.role == SyntaxRole::Negation) {
        markNode(word, box.polarity, box.polarity);
        addNegation(box, word, fillRest);
    } else if (node.role == SyntaxRole::Modal) {
        addEmbedding(box, {Condition::Kind::Operator, referTo(word)}, fillRest);
    } else if (node.role == SyntaxRole::Modifier && isConditionalClause(tree_, word)) {
        // "If A, B" is "not (A and not B)".
        markNode(word, box.polarity, box.polarity);
        addNegation(box, word, [&](FormBox& negated) {
            const BoxFiller fillCondition = [&](FormBox& target) {
                addEmbeddedClause(target, *tree_.findChild(word, SyntaxRole::Complement), std::nullopt);
            };
            if (node.lemma == "unless") {
                addNegation(negated, word, fillCondition);
            } else {
                fillCondition(negated);
            }
            addNegation(negated, word, fillRest);
        });
    } else if (node.role == SyntaxRole::Modifier && node.wordClass == WordClass::Subordinator) {
        addSubordinateClause(box, word, rootReferent);
        fillRest(box);
    } else if (const std::optional<NodeId> adverb = findOperatorAdverb(tree_, word);
               adverb && node.role == SyntaxRole::Modifier) {
        addEmbedding(box,
                     {Condition::Kind::Operator, referTo(*adverb), {}, *findAdverbPolarity(tree_[*adverb])},
                     fillRest);
    } else {
        const NodeId noun = node.role == SyntaxRole::Modifier ? *findQuantifiedAdjunct(tree_, word) : word;
        if (noun != word) {
            markNode(word, box.polarity, box.polarity);
        }
        addNounPhrase(box, noun, [&](FormBox& scope, const Entity& entity) {
            ClauseState extendedState = state;
            addArgument(extendedState, node.role, word, entity);
            const BoxFiller fillScope = [&](FormBox& target) {
                addClauseOperators(target, id, operators.subspan(1), extendedState);
            };
            if (negatedSubject_ == word) {
                addNegation(scope, word, fillScope);
            } else {
                fillScope(scope);
            }
        });
    }
}

void FormBuilder::addArgument(ClauseState& state, SyntaxRole role, NodeId id, const Entity& entity) const {
    Literal argument{Literal::Kind::Argument, referTo(id), rootReferent, entity.referent, getRoleName(role)};
    if (role == SyntaxRole::Subject) {
        // A conjunct's own subject replaces an inherited one.
        std::erase_if(state.arguments, [&](const Literal& other) { return other.label == argument.label; });
        state.subject = entity;
    } else if (role == SyntaxRole::Object) {
        state.object = entity;
    } else if (role == SyntaxRole::IndirectObject || tree_[id].wordClass == WordClass::Preposition) {
        // "gives Mary a book" is "gives a book to Mary".
        argument.kind = Literal::Kind::Preposition;
        argument.label = role == SyntaxRole::IndirectObject ? "to" : std::string_view(tree_[id].lemma);
    }
    state.arguments.push_back(argument);
}

void FormBuilder::addVerb(FormBox& box, NodeId id, const ClauseState& state) {
    const Entity event{declareReferent(box)};
    addWordLiteral(box, {.kind = Literal::Kind::Verb,
                         .word = referTo(id),
                         .subject = event.referent,
                         .tense = readTense(tree_, id)});
    for (Literal argument : state.arguments) {
        argument.subject = event.referent;
        box.literals.push_back(argument);
    }
    for (const NodeId dependent : state.localDependents) {
        const SyntaxRole role = tree_[dependent].role;
        if (role == SyntaxRole::Complement) {
            addComplement(box, id, dependent, event.referent, state.object ? state.object : state.subject);
        } else if (role == SyntaxRole::Object) {
            addEmbedding(box,
                         {Condition::Kind::Content,
                          referTo(dependent),
                          {},
                          findIntensionalObjectPolarity(tree_[id]).value_or(Polarity::Upward),
                          event.referent},
                         [&](FormBox& content) {
                             addNounPhrase(content, dependent, [&](FormBox& scope, const Entity& entity) {
                                 scope.literals.push_back({Literal::Kind::Argument, referTo(dependent),
                                                           event.referent, entity.referent,
                                                           getRoleName(role)});
                             });
                         });
        } else if (role == SyntaxRole::Predicate) {
            // What looks real need not be real.
            addEmbedding(
                box, {Condition::Kind::Content, referTo(dependent), {}, Polarity::Upward, event.referent},
                [&](FormBox& content) { addPredicate(content, dependent, state.subject.value_or(event)); });
        } else {
            // The subject is also that of a participle: "he sits reading a book".
            const bool isParticiple =
                tree_.isClause(dependent) && !tree_.findChild(dependent, SyntaxRole::Subject);
            addPredicate(box, dependent, isParticiple ? state.subject.value_or(event) : event);
        }
    }
}

void FormBuilder::addCopula(FormBox& box, NodeId id, const ClauseState& state) {
    markNode(id, box.polarity, box.polarity);
    const Entity subject = state.subject ? *state.subject : state.object.value_or(Entity{});
    for (Literal argument : state.arguments) {
        if (argument.object != subject.referent) {
            argument.subject = subject.referent;
            box.literals.push_back(argument);
        }
    }
    for (const NodeId dependent : state.localDependents) {
        const std::size_t firstIndex = box.literals.size();
        addPredicate(box, dependent, subject);
        for (Literal& literal : std::span(box.literals).subspan(firstIndex)) {
            if (literal.word.node == dependent && tree_[dependent].role == SyntaxRole::Predicate) {
                literal.tense = readTense(tree_, id);
            }
        }
    }
}

void FormBuilder::addComplement(FormBox& box, NodeId head, NodeId id, ReferentId anchor,
                                std::optional<Entity> controller) {
    const ComplementLogic logic = getComplementLogic(tree_, head, id);
    const BoxFiller fill = [&](FormBox& target) { addEmbeddedClause(target, id, controller); };
    addEmbedding(box, {Condition::Kind::Content, referTo(id), {}, logic.polarity, anchor}, fill);
    if (logic.impliedTruth == true) {
        fill(box);
    } else if (logic.impliedTruth == false) {
        addNegation(box, head, fill);
    }
}

void FormBuilder::addEmbeddedClause(FormBox& box, NodeId id, std::optional<Entity> controller) {
    if (const std::optional<NodeId> clause = tree_.findChild(id, SyntaxRole::Complement);
        clause && tree_[id].wordClass == WordClass::Subordinator) {
        addEmbeddedClause(box, *clause, controller);
        return;
    }
    if (!tree_.isClause(id)) {
        addNounPhrase(box, id, [](FormBox&, const Entity&) {});
        return;
    }
    const NodeId verb = tree_.findChild(id, SyntaxRole::Conjunct).value_or(id);
    const SyntaxRole missingRole = tree_[verb].isPassive ? SyntaxRole::Object : SyntaxRole::Subject;
    ClauseState state;
    if (controller && !tree_.findChild(id, missingRole) && !tree_.findChild(verb, missingRole) &&
        !tree_.findChild(id, SyntaxRole::Subject)) {
        addArgument(state, missingRole, id, *controller);
    }
    addClause(box, id, state);
}

void FormBuilder::addSubordinateClause(FormBox& box, NodeId id, ReferentId anchor) {
    const std::string& lemma = tree_[id].lemma;
    const BoxFiller fill = [&](FormBox& target) {
        for (const NodeId clause : findModifiers(id)) {
            addEmbeddedClause(target, clause, std::nullopt);
        }
    };
    const bool isAsserted =
        isInWordList(lemma, "because although though whereas so since after while when as");
    const Polarity polarity = isAsserted                         ? Polarity::Upward
                              : isInWordList(lemma, "before if") ? Polarity::Downward
                                                                 : Polarity::Neither;
    addEmbedding(box, {Condition::Kind::Operator, referTo(id), {}, polarity, anchor}, fill);
    if (isAsserted) {
        fill(box);
    }
}

} // namespace loewner
