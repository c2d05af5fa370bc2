#include "core/analysis/rule_comparison.h"

#include "core/analysis/inference.h"

#include <algorithm>

namespace loewner {
namespace {

Phrase removeRuleOverrides(const Phrase& phrase) {
    std::vector<SyntaxNode> nodes = phrase.tree.getNodes();
    for (SyntaxNode& node : nodes) {
        node.rule.clear();
    }
    return Phrase::fromTree(SyntaxTree(std::move(nodes), phrase.tree.isQuestion()));
}

/// Whether the trees differ only in their terms and their markers.
bool haveSameStructure(const SyntaxTree& a, const SyntaxTree& b) {
    return std::ranges::equal(a.getNodes(), b.getNodes(), [](const SyntaxNode& x, const SyntaxNode& y) {
        return x.role == y.role && x.parent == y.parent && x.isNegated == y.isNegated &&
               ((x.term && y.term) || x.role == SyntaxRole::Marker || x.lemma == y.lemma);
    });
}

/// Whether each word's operator is below that of its counterpart, or above it under a negation: the
/// hypothesis of Rule::preservesOrder. These are the factors of the rule tensor, which computes no product.
bool areWordsOrdered(const Model& model, const std::array<Phrase, 2>& phrases, const ScalingPtr& scaling,
                     const TaskContext& context) {
    const Composer composer(model, phrases, {getRule("tensor"), scaling}, context);
    const DerivationNode premise = composer.composePhrase(phrases[0], context).root;
    const DerivationNode conclusion = composer.composePhrase(phrases[1], context).root;
    const auto isOrdered = [](const DerivationNode& a, const DerivationNode& b) {
        return a.meaning && b.meaning && computeOrderScores(a.getOperator(), b.getOperator()).forward.isCrisp;
    };
    return premise.factors.empty() ? isOrdered(premise, conclusion)
                                   : std::ranges::equal(premise.factors, conclusion.factors, isOrdered);
}

} // namespace

std::vector<RuleResult> compareUnderAllRules(const PhraseComparison& comparison, const TaskContext& context,
                                             const RuleResultCallback& onPartialResult) {
    requireFirstPower(comparison.getComposition(), "The comparison of the rules");
    const Model& model = comparison.getModel();
    const Phrase a = removeRuleOverrides(comparison.getPremise());
    const Phrase b = removeRuleOverrides(comparison.getConclusion());
    const ScalingPtr& scaling = comparison.getComposition().scaling;
    const bool hasOrderedWords =
        haveSameStructure(a.tree, b.tree) && (decideInference(model, a, b, context).score == 1 ||
                                              areWordsOrdered(model, {a, b}, scaling, context));
    std::vector<RuleResult> results;
    for (const RulePtr& rule : getRules()) {
        context.reportProgress("Comparing under each rule",
                               static_cast<double>(results.size()) / static_cast<double>(getRules().size()));
        const PhraseComparison ruleComparison(model, a, b, {rule, scaling}, context);
        auto [forward, backward] = computeAllScores(ruleComparison, context);
        results.push_back(
            {.rule = rule,
             .forward = std::move(forward),
             .backward = std::move(backward),
             .preservesOrder =
                 rule->preservesOrder && ruleComparison.getComposer().getScaling()->preservesOrder,
             .violatesOrder = hasOrderedWords && !ruleComparison.getOrderScores(Forward).isCrisp});
        if (onPartialResult) {
            onPartialResult(results);
        }
    }
    return results;
}

} // namespace loewner
