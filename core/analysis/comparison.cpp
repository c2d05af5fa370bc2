#include "core/analysis/comparison.h"

#include "core/algebra/operator.h"
#include "core/analysis/exclusions.h"

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

void addWordRemarks(const PhraseComparison& comparison, const ComparisonAnswer& answer, Direction side,
                    std::vector<ComparisonRemark>& remarks) {
    using enum ComparisonRemark::Kind;
    const Model& model = comparison.getModel();
    const SyntaxTree& tree = answer.phrases[side].tree;
    for (const NodeId id : tree.findTermNodes()) {
        if (comparison.getComposer().findWordOperator(side, id) &&
            tree[id].term->findSynsets(model.getLexicon()).empty()) {
            remarks.push_back({WordNotInLexicon, side, id});
        }
    }
    for (const NodeId id : comparison.getComposer().getIdentityNodes(side)) {
        remarks.push_back({IdentityWord, side, id});
    }
    if (answer.wordRelation &&
        !findAlternativeTerms(model, tree[tree.getRoot()].surfaceForm, tree[tree.getRoot()].term.value())
             .empty()) {
        remarks.push_back({AmbiguousForm, side, tree.getRoot()});
    }
}

bool differInWordOrder(const SyntaxTree& first, const SyntaxTree& second) {
    const auto collectLemmas = [](const SyntaxTree& tree) {
        return tree.findTermNodes() | std::views::transform([&](NodeId id) { return tree[id].lemma; }) |
               std::ranges::to<std::vector>();
    };
    const std::vector<std::string> firstLemmas = collectLemmas(first);
    const std::vector<std::string> secondLemmas = collectLemmas(second);
    return firstLemmas != secondLemmas && std::ranges::is_permutation(firstLemmas, secondLemmas);
}

std::vector<ComparisonRemark> collectRemarks(const PhraseComparison& comparison,
                                             const ComparisonAnswer& answer) {
    using enum ComparisonRemark::Kind;
    std::vector<ComparisonRemark> remarks;
    for (const Direction side : bothDirections) {
        if (comparison.hasDenseOperators() && comparison.getPremiseOperator(side).isZero()) {
            remarks.push_back({ZeroOperator, side});
        }
        addWordRemarks(comparison, answer, side, remarks);
    }
    const bool isCrisp = comparison.getOrderScores(Forward).isCrisp;
    if (comparison.isWordPair() && remarks.empty() && !isCrisp &&
        comparison.getWordOperator(Backward).getInstances().size() == 1) {
        remarks.push_back({SingleInstance, Backward});
    }
    if (!comparison.getComposer().getScaling()->preservesOrder) {
        remarks.push_back({ScalingBreaksOrder});
    }
    if (comparison.getComposition().rule->isCommutative() && isCrisp &&
        comparison.getOrderScores(Backward).isCrisp &&
        differInWordOrder(comparison.getPremise().tree, comparison.getConclusion().tree)) {
        remarks.push_back({WordOrderIgnored});
    }
    if (answer.inference && answer.answer == Answer::Yes && !isCrisp) {
        remarks.push_back({OperatorsNotOrdered});
    }
    return remarks;
}

OrderSummary summarizeOrder(const PhraseComparison& comparison) {
    OrderSummary summary{comparison.getOrderScores(Forward), comparison.getOrderScores(Backward)};
    if (comparison.isWordPair()) {
        const std::span<const Instance> instances = comparison.getWordOperator(Forward).getInstances();
        summary.instanceCounts = {
            instances.size(),
            intersectInstances(instances, comparison.getWordOperator(Backward).getInstances()).size()};
    }
    return summary;
}

} // namespace

ComparisonResult comparePhrases(const PhraseComparison& comparison, const TaskContext& context,
                                std::span<const MeasurePtr> measures) {
    return comparePhrases(
        comparison,
        decideAnswer(comparison.getModel(), comparison.getPremise(), comparison.getConclusion(), context),
        context, measures);
}

ComparisonResult comparePhrases(const PhraseComparison& comparison, ComparisonAnswer answer,
                                const TaskContext& context, std::span<const MeasurePtr> measures) {
    auto [forward, backward] = computeAllScores(comparison, context, measures);
    for (MeasureScore& score : forward) {
        score.value =
            score.measure == getMeasures().front() ? answer.score.transform(roundScore) : score.value;
    }
    ComparisonResult result{.premise = comparison.getPremise(),
                            .conclusion = comparison.getConclusion(),
                            .composition = comparison.getComposition(),
                            .answer = std::move(answer),
                            .forward = std::move(forward),
                            .backward = std::move(backward),
                            .order = summarizeOrder(comparison),
                            .roleScores = collectRoleScores(comparison)};
    result.composition.scaling = comparison.getComposer().getScaling();
    if (comparison.hasDenseOperators()) {
        result.differenceSpectrum = comparison.getDifferenceSpectrum();
    }
    result.remarks = collectRemarks(comparison, result.answer);
    return result;
}

std::optional<ComparisonResult> compareUsedSenses(const Model& model, const ComparisonAnswer& answer,
                                                  const CompositionOptions& composition) {
    if (!answer.restrictsSenses) {
        return std::nullopt;
    }
    return comparePhrases({model, answer.usedPhrases[Forward], answer.usedPhrases[Backward], composition},
                          answer);
}

ComparisonResult compareWithoutOperators(const Model& model, ComparisonAnswer answer,
                                         const CompositionOptions& composition) {
    ComparisonResult result{answer.phrases[Forward], answer.phrases[Backward], composition,
                            std::move(answer)};
    result.composition.scaling = resolveScaling(composition.scaling, false);
    for (const Direction direction : bothDirections) {
        const Term& a = result.getPhrase(direction).getTerm();
        const Term& b = result.getPhrase(reverseDirection(direction)).getTerm();
        for (const MeasurePtr& measure : getMeasuresAtPower(composition.power)) {
            MeasureScore& score =
                (direction == Forward ? result.forward : result.backward).emplace_back(measure);
            if (measure->isLookup) {
                score.value = measure == getMeasures().front() ? classifyWordRelation(model, a, b).score
                              : isListedUnder(model.getLexicon(), a, b) ? 1
                                                                        : 0;
            }
        }
    }
    return result;
}

} // namespace loewner
