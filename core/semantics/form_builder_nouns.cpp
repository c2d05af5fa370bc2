#include "core/semantics/form_builder.h"
#include "core/semantics/logical_words.h"

#include <algorithm>

namespace loewner {
namespace {

/// "the dogs" in "some of the dogs", where the head is the determiner.
std::optional<NodeId> findPartitiveObject(const SyntaxTree& tree, NodeId id) {
    if (tree[id].wordClass != WordClass::Determiner && tree[id].wordClass != WordClass::Numeral) {
        return std::nullopt;
    }
    for (const NodeId child : tree.findChildren(id, SyntaxRole::Modifier)) {
        if (tree[child].lemma == "of") {
            return tree.findChild(child, SyntaxRole::Object);
        }
    }
    return std::nullopt;
}

} // namespace

void FormBuilder::addNounPhrase(FormBox& box, NodeId id, const ScopeFiller& fillScope) {
    if (!form_.isComplete) {
        return;
    }
    const bool isClause = tree_.isClause(id);
    const BoxFiller fill = [&](FormBox& target) {
        if (tree_[id].wordClass == WordClass::Conjunction && !isClause) {
            addCoordination(target, id, [&](FormBox& inner, NodeId conjunct) {
                addNounPhrase(inner, conjunct, fillScope);
            });
            return;
        }
        for (const NodeId word : findQuantifierNodes(tree_, id)) {
            markNode(word, target.polarity, target.polarity);
        }
        addQuantifier(target, id, isClause ? Quantifier{} : selectQuantifier(target, id), fillScope);
    };
    if (isClause) {
        fill(box);
    } else {
        addWithNegations(box, id, fill);
    }
}

Quantifier FormBuilder::selectQuantifier(const FormBox& box, NodeId id) {
    using enum Quantifier::Kind;
    // "any" is read as in the phrase itself, not as in its negation.
    const Polarity context =
        composePolarity(box.polarity, options_.isNegated ? Polarity::Downward : Polarity::Upward);
    const Quantifier quantifier = readQuantifier(tree_, id, context);
    std::optional<Quantifier> rewritten;
    if (options_.reading == QuantifierReading::Existential &&
        (quantifier.kind != AtLeast || quantifier.count != 1)) {
        rewritten = Quantifier{};
    } else if (options_.reading == QuantifierReading::Universal && box.polarity == Polarity::Upward &&
               tree_[id].role == SyntaxRole::Subject && quantifier.getScopePolarity() == Polarity::Upward) {
        // "All dogs bark" implies nothing about whether there are tall dogs.
        const bool isPlainIndefinite =
            quantifier.kind == AtLeast && quantifier.count == 1 && findModifiers(id).empty();
        if (quantifier.kind == Proportion || quantifier.isDefinite || isPlainIndefinite) {
            rewritten = Quantifier{All};
        }
    }
    form_.isRewritten = form_.isRewritten || rewritten;
    return rewritten.value_or(quantifier);
}

void FormBuilder::addQuantifier(FormBox& box, NodeId id, const Quantifier& quantifier,
                                const ScopeFiller& fillScope) {
    using enum Quantifier::Kind;
    const auto addEntity = [&](FormBox& target, double count) {
        const Entity entity{declareReferent(target), id};
        target.literals.push_back({.kind = Literal::Kind::Quantity,
                                   .word = referTo(id),
                                   .subject = entity.referent,
                                   .count = count});
        return entity;
    };
    const auto addAtLeast = [&](FormBox& target, double count) {
        const Entity entity = addEntity(target, count);
        addDescription(target, id, entity);
        fillScope(target, entity);
    };
    const auto addCounterexample = [&](FormBox& target) {
        const Entity entity = addEntity(target, 1);
        addDescription(target, id, entity);
        addNegation(target, id, [&](FormBox& scope) { fillScope(scope, entity); });
    };
    switch (quantifier.kind) {
    case AtLeast:
        addAtLeast(box, quantifier.count);
        return;
    case FewerThan:
        addNegation(box, id, [&](FormBox& negated) { addAtLeast(negated, quantifier.count); });
        return;
    case Exactly:
        addAtLeast(box, quantifier.count);
        addNegation(box, id, [&](FormBox& negated) { addAtLeast(negated, quantifier.count + 1); });
        return;
    case NotAll:
        addCounterexample(box);
        return;
    case All:
        addNegation(box, id, addCounterexample);
        break;
    case Only:
        addNegation(box, id, [&](FormBox& negated) {
            const Entity entity = addEntity(negated, 1);
            fillScope(negated, entity);
            addNegation(negated, id, [&](FormBox& restrictor) { addDescription(restrictor, id, entity); });
        });
        break;
    case Proportion: {
        const Entity entity{createReferent(), id};
        Condition proportion{Condition::Kind::Proportion,   referTo(id),     {},
                             quantifier.getScopePolarity(), entity.referent, quantifier.count};
        addDescription(proportion.boxes.emplace_back(Polarity::Neither), id, entity);
        addEmbedding(box, std::move(proportion), [&](FormBox& scope) { fillScope(scope, entity); });
        break;
    }
    }
    if (options_.reading == QuantifierReading::WithImport && box.polarity == Polarity::Upward &&
        quantifier.count != Quantifier::minority) {
        form_.isRewritten = true;
        const bool isBoth = quantifier.kind == Proportion && quantifier.count == 1;
        addAtLeast(box, isBoth ? 2 : quantifier.count == Quantifier::vagueCount ? quantifier.count : 1);
    }
}

void FormBuilder::addDescription(FormBox& box, NodeId id, const Entity& entity) {
    if (tree_.isClause(id)) {
        addEmbedding(box, {.kind = Condition::Kind::Content, .word = referTo(id), .anchor = entity.referent},
                     [&](FormBox& content) { addEmbeddedClause(content, id, std::nullopt); });
    } else if (const std::optional<NodeId> object = findPartitiveObject(tree_, id)) {
        addPredicate(box, *object, entity);
    } else {
        addDescription(box, id, entity, findModifiers(id));
    }
}

void FormBuilder::addDescription(FormBox& box, NodeId id, const Entity& entity,
                                 std::vector<NodeId> modifiers) {
    const auto firstOperator = std::ranges::find_if(modifiers, [&](NodeId modifier) {
        // "a second opinion" selects nothing.
        return modifier < id && (isNonNarrowingModifier(tree_[modifier]) ||
                                 (isSuperlative(tree_[modifier]) && tree_.getDeterminer(id) != "a"));
    });
    if (firstOperator == modifiers.end()) {
        addWordLiteral(box, {Literal::Kind::Noun, referTo(id), entity.referent});
        for (const NodeId modifier : modifiers) {
            addPredicate(box, modifier, entity);
        }
        return;
    }
    const NodeId word = *firstOperator;
    const bool isNarrowing = isSuperlative(tree_[word]);
    modifiers.erase(firstOperator);
    // "a red fake gun in the box" is red and in the box; "the tallest man in the room" selects among the
    // rest.
    std::vector<NodeId> innerModifiers;
    for (const NodeId modifier : modifiers) {
        if (isNarrowing || (modifier > word && modifier < id)) {
            innerModifiers.push_back(modifier);
        } else {
            addPredicate(box, modifier, entity);
        }
    }
    const BoxFiller fill = [&](FormBox& target) { addDescription(target, id, entity, innerModifiers); };
    addEmbedding(box, {Condition::Kind::Operator, referTo(word), {}, Polarity::Neither, entity.referent},
                 fill);
    if (isNarrowing) {
        fill(box);
        addProperty(box, word, entity);
    }
}

void FormBuilder::addPredicate(FormBox& box, NodeId id, const Entity& entity) {
    using enum WordClass;
    const SyntaxNode& node = tree_[id];
    // "at least a few" says no more than "a few".
    if (!form_.isComplete || isPolarityItem(node) || node.lemma == "at_least") {
        return;
    }
    if (node.role == SyntaxRole::Complement) {
        addComplement(box, *node.parent, id, entity.referent, std::nullopt);
        return;
    }
    if (node.role == SyntaxRole::Possessor) {
        addNounPhrase(box, id, [&](FormBox& scope, const Entity& possessor) {
            scope.literals.push_back(
                {Literal::Kind::Preposition, referTo(id), entity.referent, possessor.referent, "of"});
        });
        return;
    }
    if (tree_.isClause(id) && (node.role != SyntaxRole::Modifier || !tree_.getChildren(id).empty())) {
        ClauseState state;
        const SyntaxRole defaultRole = tree_.findChild(id, SyntaxRole::Subject) ? SyntaxRole::Modifier
                                       : node.isPassive                         ? SyntaxRole::Object
                                                                                : SyntaxRole::Subject;
        addArgument(state, node.gapRole.value_or(defaultRole), id, entity);
        addClause(box, id, state);
        return;
    }
    addWithNegations(box, id, [&](FormBox& target) {
        NodeId top = id;
        while (tree_[top].role == SyntaxRole::Conjunct) {
            top = *tree_[top].parent;
        }
        const bool isNominal = node.wordClass == Noun || node.wordClass == Pronoun || node.wordClass == Any ||
                               findPartitiveObject(tree_, id);
        if (node.wordClass == Conjunction) {
            addCoordination(target, id,
                            [&](FormBox& inner, NodeId conjunct) { addPredicate(inner, conjunct, entity); });
        } else if (node.wordClass == Subordinator) {
            addSubordinateClause(target, id, entity.referent);
        } else if (tree_.findChild(id, SyntaxRole::Object) && node.wordClass == Preposition) {
            addPreposition(target, id, entity);
        } else if (!isNominal || tree_[top].role == SyntaxRole::Modifier) {
            addProperty(target, id, entity);
        } else if (const Quantifier quantifier = readQuantifier(tree_, id);
                   quantifier.kind == Quantifier::Kind::FewerThan) {
            addNegation(target, id,
                        [&](FormBox& negated) { addDescription(negated, id, {entity.referent, id}); });
        } else {
            if (quantifier.kind == Quantifier::Kind::AtLeast && quantifier.count != 1) {
                target.literals.push_back({.kind = Literal::Kind::Quantity,
                                           .word = referTo(id),
                                           .subject = entity.referent,
                                           .count = quantifier.count});
            }
            addDescription(target, id, {entity.referent, id});
        }
    });
}

void FormBuilder::addProperty(FormBox& box, NodeId id, const Entity& entity) {
    const std::vector<NodeId> dependents = findModifiers(id);
    const auto fillProperty = [&](FormBox& target, std::optional<NodeId> skippedDependent) {
        // The referent of "non-small" belongs inside its negation, and takes no modifiers.
        const Entity property{tree_[id].isNegated ? entity.referent : declareReferent(target)};
        addWordLiteral(target, {.kind = Literal::Kind::Property,
                                .word = referTo(id),
                                .subject = entity.referent,
                                .object = property.referent,
                                .label = isComparative(tree_, id) ? "comparative" : "",
                                .noun = entity.noun});
        for (const NodeId dependent : dependents) {
            if (dependent != skippedDependent) {
                addPredicate(target, dependent, property);
            }
        }
    };
    // "almost empty" is not empty.
    for (const NodeId dependent : dependents) {
        if (const std::optional<Polarity> polarity = findAdverbPolarity(tree_[dependent])) {
            addEmbedding(box, {Condition::Kind::Operator, referTo(dependent), {}, *polarity},
                         [&](FormBox& content) { fillProperty(content, dependent); });
            return;
        }
    }
    fillProperty(box, std::nullopt);
}

void FormBuilder::addPreposition(FormBox& box, NodeId id, const Entity& entity) {
    const std::string& lemma = tree_[id].lemma;
    markNode(id, box.polarity, box.polarity);
    const BoxFiller fill = [&](FormBox& target) {
        addNounPhrase(target, *tree_.findChild(id, SyntaxRole::Object),
                      [&](FormBox& scope, const Entity& object) {
                          scope.literals.push_back({Literal::Kind::Preposition, referTo(id), entity.referent,
                                                    object.referent,
                                                    lemma == "without" ? "with" : std::string_view(lemma)});
                      });
        for (const NodeId modifier : findModifiers(id)) {
            if (tree_[modifier].role != SyntaxRole::Object) {
                addPredicate(target, modifier, entity);
            }
        }
    };
    if (lemma == "without") {
        addNegation(box, id, fill);
    } else if (isInWordList(lemma, "except except_for instead_of unlike")) {
        addEmbedding(box, {Condition::Kind::Operator, referTo(id), {}, Polarity::Neither}, fill);
    } else {
        fill(box);
    }
}

} // namespace loewner
