#include "core/semantics/form_builder.h"

#include "core/semantics/logical_words.h"

#include <algorithm>

namespace loewner {
namespace {

constexpr std::size_t maxReferentCount = 400;

void mergeBox(FormBox& box, FormBox source) {
    std::ranges::move(source.referents, std::back_inserter(box.referents));
    std::ranges::move(source.literals, std::back_inserter(box.literals));
    std::ranges::move(source.conditions, std::back_inserter(box.conditions));
}

/// Adds "not `negated`" to `box`. A double negation cancels, and "not (A or B)" becomes "not A and not B".
void mergeNegatedBox(FormBox& box, WordReference word, FormBox negated) {
    if (negated.literals.empty() && negated.conditions.size() == 1) {
        Condition& inner = negated.conditions.front();
        if (inner.kind == Condition::Kind::Not) {
            mergeBox(box, std::move(inner.boxes.front()));
            return;
        }
        if (inner.kind == Condition::Kind::Or) {
            for (FormBox& disjunct : inner.boxes) {
                mergeNegatedBox(box, word, std::move(disjunct));
            }
            return;
        }
    }
    Condition negation{.kind = Condition::Kind::Not, .word = word, .polarity = Polarity::Downward};
    negation.boxes.push_back(std::move(negated));
    box.conditions.push_back(std::move(negation));
}

/// The subject if it is definite and outside every other operator.
std::optional<NodeId> findDefiniteSubject(const SyntaxTree& tree) {
    for (const NodeId id : tree.getChildren(tree.getRoot())) {
        const SyntaxRole role = tree[id].role;
        if (role == SyntaxRole::Subject || role == SyntaxRole::Object) {
            const std::vector<NodeId> conjuncts = tree.findChildren(id, SyntaxRole::Conjunct);
            const bool isDefinite = readQuantifier(tree, conjuncts.empty() ? id : conjuncts[0]).isDefinite;
            const bool isConditional =
                std::ranges::any_of(tree.getChildren(tree.getRoot()), [&](NodeId child) {
                    return tree[child].wordClass == WordClass::Subordinator;
                });
            const bool isSurfaceSubject = role == SyntaxRole::Subject || id < tree.getRoot();
            return isDefinite && isSurfaceSubject && !isConditional && tree[id].lemma != "or"
                       ? std::optional(id)
                       : std::nullopt;
        }
        if (role == SyntaxRole::Expletive || role == SyntaxRole::Negation) {
            break;
        }
    }
    return std::nullopt;
}

} // namespace

FormBuilder::FormBuilder(const SyntaxTree& tree, const FormOptions& options)
    : tree_(tree), options_(options), marks_(tree.getNodeCount()) {
    if (options.isNegated && tree.isClause(tree.getRoot())) {
        negatedSubject_ = findDefiniteSubject(tree);
    }
}

LogicalForm FormBuilder::buildForm() {
    const NodeId root = tree_.getRoot();
    const BoxFiller fill = [&](FormBox& box) {
        const Quantifier quantifier = readQuantifier(tree_, root);
        if (tree_.isClause(root)) {
            addEmbeddedClause(box, root, Entity{});
        } else if (quantifier.kind == Quantifier::Kind::AtLeast) {
            addPredicate(box, root, {.noun = root});
        } else {
            addNounPhrase(box, root, [&](FormBox& scope, const Entity& entity) {
                scope.literals.push_back({Literal::Kind::Argument, referTo(root), rootReferent,
                                          entity.referent, getRoleName(SyntaxRole::Root)});
            });
        }
    };
    if (options_.isNegated && !negatedSubject_) {
        addNegation(form_.root, root, fill);
    } else {
        fill(form_.root);
    }

    for (NodeId id = 0; id < marks_.size(); ++id) {
        std::optional<NodeId> markedId = id;
        while (markedId && !marks_[*markedId]) {
            markedId = tree_[*markedId].parent;
        }
        const Polarity inherited = !form_.isComplete ? Polarity::Neither
                                   : markedId        ? marks_[*markedId]->modifiers
                                                     : Polarity::Upward;
        form_.marks.push_back(form_.isComplete && marks_[id] ? *marks_[id]
                                                             : PolarityMark{inherited, inherited});
    }
    form_.referentCount = 2 * (createdReferentCount_ + 1);
    return std::move(form_);
}

ReferentId FormBuilder::createReferent() {
    form_.isComplete = ++createdReferentCount_ <= maxReferentCount;
    return 2 * createdReferentCount_ + std::to_underlying(options_.side);
}

ReferentId FormBuilder::declareReferent(FormBox& box) {
    return box.referents.emplace_back(createReferent());
}

void FormBuilder::markNode(NodeId id, Polarity word, Polarity modifiers) {
    // A node that occurs in boxes of both polarities is not monotone.
    const PolarityMark previous = marks_[id].value_or(PolarityMark{word, modifiers});
    marks_[id] = {previous.word == word ? word : Polarity::Neither,
                  previous.modifiers == modifiers ? modifiers : Polarity::Neither};
}

void FormBuilder::addNegation(FormBox& box, NodeId id, const BoxFiller& fill) {
    FormBox negated{composePolarity(box.polarity, Polarity::Downward)};
    fill(negated);
    mergeNegatedBox(box, referTo(id), std::move(negated));
}

void FormBuilder::addEmbedding(FormBox& box, Condition condition, const BoxFiller& fill) {
    if (condition.kind == Condition::Kind::Operator) {
        markNode(condition.word.node, box.polarity, box.polarity);
    }
    FormBox content{composePolarity(box.polarity, condition.polarity)};
    fill(content);
    condition.boxes.push_back(std::move(content));
    box.conditions.push_back(std::move(condition));
}

void FormBuilder::addWithNegations(FormBox& box, NodeId id, const BoxFiller& fill) {
    const std::vector<NodeId> negations = tree_.findChildren(id, SyntaxRole::Negation);
    if (negations.size() % 2 == 0) {
        fill(box);
        return;
    }
    markNode(negations.front(), box.polarity, box.polarity);
    addNegation(box, negations.front(), fill);
}

void FormBuilder::addCoordination(FormBox& box, NodeId id,
                                  const std::function<void(FormBox&, NodeId)>& addConjunct) {
    markNode(id, box.polarity, box.polarity);
    const std::vector<NodeId> conjuncts = tree_.findChildren(id, SyntaxRole::Conjunct);
    const std::string& lemma = tree_[id].lemma;
    const bool hasNeither = std::ranges::any_of(
        tree_.findSubtree(id), [&](NodeId member) { return tree_[member].lemma == "neither"; });
    // After "not", "nor" only repeats the negation.
    const bool isNegative = lemma == "nor" && (hasNeither || box.polarity == Polarity::Upward);
    // "no cats or dogs" is "no cats and no dogs".
    const bool sharesDownwardDeterminer =
        findQuantifierNodes(tree_, conjuncts.front()) == findQuantifierNodes(tree_, conjuncts.back()) &&
        readQuantifier(tree_, conjuncts.front(), box.polarity).getRestrictorPolarity() == Polarity::Downward;
    if (isInWordList(lemma, "or nor") && !isNegative && !sharesDownwardDeterminer) {
        Condition disjunction{.kind = Condition::Kind::Or, .word = referTo(id)};
        for (const NodeId conjunct : conjuncts) {
            addConjunct(disjunction.boxes.emplace_back(box.polarity), conjunct);
        }
        box.conditions.push_back(std::move(disjunction));
        return;
    }
    for (const NodeId conjunct : conjuncts) {
        if (isNegative) {
            addNegation(box, id, [&](FormBox& negated) { addConjunct(negated, conjunct); });
        } else {
            addConjunct(box, conjunct);
        }
    }
}

void FormBuilder::addWordLiteral(FormBox& box, Literal literal) {
    const NodeId id = literal.word.node;
    const BoxFiller fill = [&](FormBox& target) {
        const bool hasScalarModifier = literal.kind == Literal::Kind::Noun &&
                                       std::ranges::any_of(findModifiers(id), [&](NodeId modifier) {
                                           return isScalarAdjective(tree_[modifier]);
                                       });
        markNode(id, hasScalarModifier ? Polarity::Neither : target.polarity, box.polarity);
        if (literal.kind == Literal::Kind::Property) {
            literal.object = literal.object == literal.subject ? declareReferent(target) : literal.object;
        }
        target.literals.push_back(literal);
    };
    if (tree_[id].isNegated) {
        addNegation(box, id, fill);
    } else {
        fill(box);
    }
}

std::vector<NodeId> FormBuilder::findModifiers(NodeId id) const {
    using enum SyntaxRole;
    std::vector<NodeId> modifiers = tree_.getChildren(id);
    std::erase_if(modifiers, [&](NodeId child) {
        return std::ranges::contains(std::array{Conjunct, Determiner, Numeral, Negation, Expletive, Marker},
                                     tree_[child].role);
    });
    if (tree_[id].role == Conjunct) {
        std::ranges::copy(findModifiers(*tree_[id].parent), std::back_inserter(modifiers));
    }
    return modifiers;
}

LogicalForm buildLogicalForm(const SyntaxTree& tree, const FormOptions& options) {
    return FormBuilder(tree, options).buildForm();
}

std::vector<PolarityMark> markPolarity(const SyntaxTree& tree) {
    return buildLogicalForm(tree).marks;
}

} // namespace loewner
