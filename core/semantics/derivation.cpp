#include "core/semantics/derivation.h"

#include "core/algebra/operator.h"
#include "core/algebra/tolerance.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/semantics/constituent.h"
#include "core/semantics/logical_words.h"
#include "core/semantics/quantifier.h"

#include <algorithm>

namespace loewner {
namespace {

/// Every quantifier is read as "some N VP" with negations: "no N VP" negates the result, and "all N VP" is
/// "no N not VP".
struct QuantifierNegations {
    bool negatesNoun = false;
    bool negatesScope = false;
    bool negatesResult = false;

    /// Whether the sentence says that the scope fails for the noun.
    bool isNegative() const { return negatesScope != negatesResult && !negatesNoun; }
    bool operator==(const QuantifierNegations&) const = default;
};

QuantifierNegations toQuantifierNegations(const Quantifier& quantifier) {
    using enum Quantifier::Kind;
    return {.negatesNoun = quantifier.kind == Only,
            .negatesScope = quantifier.kind == All || quantifier.kind == NotAll,
            .negatesResult = quantifier.kind == All || (quantifier.kind != NotAll &&
                                                        quantifier.getScopePolarity() == Polarity::Downward)};
}

/// "not", "never", "seldom"
bool isNegationNode(const SyntaxNode& node) {
    return node.role == SyntaxRole::Negation ||
           (node.role == SyntaxRole::Modifier && findAdverbPolarity(node) == Polarity::Downward);
}

std::vector<NodeId> findNegationNodes(const SyntaxTree& tree, NodeId id) {
    std::vector<NodeId> children = tree.getChildren(id);
    std::erase_if(children, [&](NodeId child) { return !isNegationNode(tree[child]); });
    return children;
}

bool isNominalNode(const SyntaxTree& tree, NodeId id) {
    const std::optional<NodeId> conjunct = tree.findChild(id, SyntaxRole::Conjunct);
    return conjunct ? isNominalNode(tree, *conjunct)
                    : tree[id].wordClass == WordClass::Noun || tree[id].wordClass == WordClass::Pronoun;
}

/// "dogs and cats" has the members of both, whereas "run and bark" has what both have.
bool isSumConjunction(const SyntaxTree& tree, NodeId id) {
    const SyntaxNode& node = tree[id];
    return node.wordClass == WordClass::Conjunction &&
           (node.lemma == "or" || node.lemma == "nor" || (node.lemma != "but" && isNominalNode(tree, id)));
}

bool isNegativeFunctionWord(const SyntaxNode& node) {
    return !node.term && isInWordList(node.lemma, "without unless nor");
}

bool isConditionNode(const SyntaxNode& node) {
    return node.wordClass == WordClass::Subordinator && isInWordList(node.lemma, "if unless whenever");
}

/// Downward below a negated clause or a condition, where "any" means "some".
Polarity findEnclosingPolarity(const SyntaxTree& tree, NodeId id) {
    for (std::optional<NodeId> ancestor = tree[id].parent; ancestor; ancestor = tree[*ancestor].parent) {
        if (isConditionNode(tree[*ancestor]) || !findNegationNodes(tree, *ancestor).empty()) {
            return Polarity::Downward;
        }
    }
    return Polarity::Upward;
}

QuantifierNegations findQuantifierNegations(const SyntaxTree& tree, NodeId id);

/// The quantifier of "no dogs and no cats", which is that of "no dogs or cats".
std::optional<QuantifierNegations> findCommonQuantifier(const SyntaxTree& tree, NodeId id) {
    if (!isSumConjunction(tree, id) || !isNominalNode(tree, id)) {
        return std::nullopt;
    }
    std::optional<QuantifierNegations> common;
    for (const NodeId conjunct : tree.findChildren(id, SyntaxRole::Conjunct)) {
        const QuantifierNegations quantifier = findQuantifierNegations(tree, conjunct);
        if (common && quantifier != common) {
            return std::nullopt;
        }
        common = quantifier;
    }
    return common;
}

/// A clause has none: its negations apply to its verb phrase, inside its subject.
QuantifierNegations findQuantifierNegations(const SyntaxTree& tree, NodeId id) {
    if (tree.isClause(id)) {
        return {};
    }
    QuantifierNegations quantifier = findCommonQuantifier(tree, id).value_or(
        isNominalNode(tree, id)
            ? toQuantifierNegations(readQuantifier(tree, id, findEnclosingPolarity(tree, id)))
            : QuantifierNegations());
    quantifier.negatesResult ^=
        (findNegationNodes(tree, id).size() % 2 == 1) != isNegativeFunctionWord(tree[id]);
    return quantifier;
}

/// Empty for a phrase of function words.
using OptionalConstituent = std::optional<Constituent>;

class TreeDeriver {
public:
    TreeDeriver(const DerivationInput& input, const TaskContext& context)
        : input_(input), tree_(input.tree), context_(context),
          derivation_{.wordNodes = std::vector<DerivationNode>(tree_.getNodeCount()),
                      .applicationNodes = std::vector<DerivationNode>(tree_.getNodeCount())} {}

    Derivation derive() && {
        const OptionalConstituent phrase = composePhrase(tree_.getRoot());
        Constituent root = phrase ? *phrase : createIdentityConstituent(input_.model);
        if (input_.scaling->normalizesPhrase && root.wordCount > 1 && root.meaning && !isForMembers()) {
            const Operator& value = *root.meaning->getOperator(context_);
            if (const double eigenvalue = value.getLargestEigenvalue();
                eigenvalue > 1 + tolerance::eigenvalueTolerance) {
                root = {.formula = std::format("({} / {})", root.formula, formatNumber(eigenvalue)),
                        .meaning = std::make_shared<const Meaning>(scaleOperator(value, 1 / eigenvalue))};
            }
        }
        derivation_.root = root.toDerivationNode();
        return std::move(derivation_);
    }

private:
    using Kind = RuleApplication::Kind;

    bool isForMembers() const { return input_.purpose == DerivationPurpose::Members; }

    OptionalConstituent negateIf(bool isNegated, OptionalConstituent operand) const {
        return isNegated && operand ? negateConstituent(*operand, input_, context_) : std::move(operand);
    }

    /// Under the rule of `childId`.
    OptionalConstituent applyChildRule(NodeId childId, const OptionalConstituent& functor,
                                       const OptionalConstituent& argument, Kind kind) const {
        if (!functor || !argument) {
            return functor ? functor : argument;
        }
        const RulePtr rule = isForMembers() ? input_.rule : resolveWordRule(tree_[childId], input_.rule);
        return applyRule(*rule, *functor, *argument, kind, context_);
    }

    OptionalConstituent recordApplication(NodeId childId, OptionalConstituent result) {
        if (result) {
            derivation_.applicationNodes[childId] = result->toDerivationNode();
        }
        return result;
    }

    /// A phrase that is no argument of a verb. Its quantifier has no scope, so "no dog" is "not a dog".
    OptionalConstituent composePhrase(NodeId id) {
        return negateIf(findQuantifierNegations(tree_, id).isNegative(), composeUnquantified(id));
    }

    OptionalConstituent composeUnquantified(NodeId id) {
        using enum SyntaxRole;
        context_.throwIfCancelled();
        OptionalConstituent result = applyModifiers(id, composeHead(id));
        // A preposition or a subordinator has no operator, so its phrase is that of its complement.
        for (const NodeId child : tree_.getChildren(id)) {
            const SyntaxRole role = tree_[child].role;
            if (role == Predicate || role == Complement || (role == Object && !tree_.isClause(id))) {
                result = recordApplication(child,
                                           applyChildRule(child, result, composePhrase(child), Kind::Object));
            }
        }
        return tree_.isClause(id) ? completeClause(id, std::move(result)) : result;
    }

    OptionalConstituent composeHead(NodeId id) {
        const SyntaxNode& node = tree_[id];
        if (node.wordClass == WordClass::Conjunction) {
            return composeConjuncts(id);
        }
        if (!isComposedWord(node)) {
            return std::nullopt;
        }
        const MeaningPtr& meaning = input_.wordMeanings[id];
        OptionalConstituent word =
            negateIf(node.isNegated, meaning ? Constituent{.formula = node.term->formatLabel(),
                                                           .meaning = meaning,
                                                           .bound = input_.wordBound}
                                             : createIdentityConstituent(input_.model));
        derivation_.wordNodes[id] = word->toDerivationNode();
        return word;
    }

    OptionalConstituent composeConjuncts(NodeId id) {
        const bool isSum = isSumConjunction(tree_, id);
        const bool hasCommonQuantifier = findCommonQuantifier(tree_, id).has_value();
        OptionalConstituent result;
        for (const NodeId child : tree_.findChildren(id, SyntaxRole::Conjunct)) {
            const OptionalConstituent conjunct =
                hasCommonQuantifier ? composeUnquantified(child) : composePhrase(child);
            result = recordApplication(child, isSum && result && conjunct
                                                  ? addConstituents(*result, *conjunct, context_)
                                                  : applyChildRule(child, conjunct, result, Kind::Modifier));
        }
        return result;
    }

    /// The nearest first.
    OptionalConstituent applyModifiers(NodeId id, OptionalConstituent result) {
        using enum SyntaxRole;
        std::vector<NodeId> children = tree_.getChildren(id);
        std::ranges::reverse(children.begin(), std::ranges::lower_bound(children, id));
        for (const NodeId child : children) {
            const SyntaxRole role = tree_[child].role;
            if ((role == Modifier || role == RelativeClause || role == Possessor) &&
                !isNegationNode(tree_[child]) && !(tree_.isClause(id) && isConditionNode(tree_[child]))) {
                result = recordApplication(
                    child, applyChildRule(child, composePhrase(child), result, Kind::Modifier));
            }
        }
        return result;
    }

    /// Applies the objects, the negations, the subject and the conditions, in this order.
    OptionalConstituent completeClause(NodeId id, OptionalConstituent result) {
        using enum SyntaxRole;
        std::vector<NodeId> steps = tree_.findChildren(id, Object);
        steps.append_range(tree_.findChildren(id, IndirectObject));
        const std::array outerSteps{findNegationNodes(tree_, id), tree_.findChildren(id, Subject)};
        // The subject of "there is" is inside the negation.
        const bool isExistential = tree_.findChild(id, Expletive).has_value();
        steps.append_range(outerSteps[isExistential ? 1 : 0]);
        steps.append_range(outerSteps[isExistential ? 0 : 1]);
        result = negateIf(isNegativeFunctionWord(tree_[id]), std::move(result));
        const auto hasScope = [&](NodeId child) {
            return isNegationNode(tree_[child]) ||
                   findQuantifierNegations(tree_, child) != QuantifierNegations();
        };
        if (input_.rule->appliesSubjectFirst && std::ranges::none_of(steps, hasScope)) {
            std::ranges::reverse(steps);
        }
        for (const NodeId child : steps) {
            result = recordApplication(
                child, isNegationNode(tree_[child])
                           ? negateIf(true, std::move(result))
                           : applyArgument(child, std::move(result), findQuantifierNegations(tree_, child)));
        }
        for (const NodeId child : tree_.findChildren(id, Modifier)) {
            if (isConditionNode(tree_[child])) {
                result = recordApplication(child, applyCondition(child, std::move(result)));
            }
        }
        return result;
    }

    OptionalConstituent applyArgument(NodeId id, OptionalConstituent scope, QuantifierNegations quantifier) {
        const bool isSubject = tree_[id].role == SyntaxRole::Subject;
        if (!scope) {
            return composePhrase(id);
        }
        if (isForMembers()) {
            // "no N VP" says of each N that it does not VP, and "all N VP" that it does.
            const bool isNegative = quantifier.isNegative();
            quantifier = {.negatesScope = isNegative && isSubject, .negatesResult = isNegative && !isSubject};
        }
        return negateIf(quantifier.negatesResult,
                        applyChildRule(id, negateIf(quantifier.negatesScope, std::move(scope)),
                                       negateIf(quantifier.negatesNoun, composeUnquantified(id)),
                                       isSubject ? Kind::Subject : Kind::Object));
    }

    /// "if A, B" is "not (A and not B)".
    OptionalConstituent applyCondition(NodeId id, OptionalConstituent consequent) {
        const OptionalConstituent condition = composePhrase(id);
        if (isForMembers()) {
            return consequent;
        }
        return negateIf(true,
                        applyChildRule(id, negateIf(true, std::move(consequent)), condition, Kind::Subject));
    }

    const DerivationInput& input_;
    const SyntaxTree& tree_;
    const TaskContext& context_;
    Derivation derivation_;
};

} // namespace

const Operator& DerivationNode::getOperator(const TaskContext& context) const {
    if (!meaning) {
        throw Error("The rule tensor keeps {} as {} factors, and never forms its matrix. Use one word, or "
                    "another rule.",
                    formula, factors.size());
    }
    return *meaning->getOperator(context);
}

Derivation deriveTree(const DerivationInput& input, const TaskContext& context) {
    return TreeDeriver(input, context).derive();
}

bool isComposedWord(const SyntaxNode& node) {
    return (node.term || node.isContentWord() || node.wordClass == WordClass::Pronoun) &&
           !isNegationNode(node);
}

bool hasComplement(const SyntaxTree& tree) {
    return std::ranges::any_of(std::views::iota(0UZ, tree.getNodeCount()), [&](NodeId id) {
        const SyntaxNode& node = tree[id];
        return node.isNegated || isNegationNode(node) || isNegativeFunctionWord(node) ||
               isConditionNode(node) || findQuantifierNegations(tree, id) != QuantifierNegations();
    });
}

int countSummands(const SyntaxTree& tree) {
    int summandCount = 1;
    for (NodeId id = 0; id < tree.getNodeCount(); ++id) {
        if (isSumConjunction(tree, id)) {
            summandCount +=
                std::max(0, static_cast<int>(tree.findChildren(id, SyntaxRole::Conjunct).size()) - 1);
        }
    }
    return summandCount;
}

RulePtr resolveWordRule(const SyntaxNode& node, const RulePtr& phraseRule) {
    RulePtr rule = node.rule.empty() ? phraseRule : getRule(node.rule);
    if (rule->keepsFactors() != phraseRule->keepsFactors()) {
        throw UsageError("“{}@{}” cannot be used under the rule {}: tensor applies to a whole phrase.",
                         node.formatLabel(), node.rule, phraseRule->name);
    }
    return rule;
}

} // namespace loewner
