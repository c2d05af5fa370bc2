#include "core/analysis/attribution.h"

#include "core/analysis/comparison_answer.h"
#include "core/analysis/error_factor.h"
#include "core/model/operator_builder.h"

namespace loewner {
namespace {

std::vector<ViolationAttribution::InstanceContribution>
computeInstanceContributions(const Model& model, std::span<const Instance> instances,
                             const Eigensystem& negativePart, const TaskContext& context) {
    const OperatorBuilder& builder = *model.getOperatorBuilder();
    const Vector errors =
        builder.computeSquaredProjections(instances, computeErrorFactor(negativePart), context);
    const double totalError = errors.sum();
    std::vector<ViolationAttribution::InstanceContribution> contributions;
    for (const Index index :
         findLargestIndices(errors, totalError > 0 ? ViolationAttribution::maxListedCount : 0)) {
        const Matrix v = builder.buildFactor(instances.subspan(index, 1));
        contributions.push_back(
            {.lemma = std::string(model.getEmbeddings().getWord(instances[index].row)),
             .errorFraction = errors[index] / totalError,
             .outsideFraction = (negativePart.vectors.transpose() * v).squaredNorm() / v.squaredNorm()});
    }
    return contributions;
}

ViolationAttribution attributeWordViolation(const PhraseComparison& wordPair, const TaskContext& context) {
    const Model& model = wordPair.getModel();
    const WordOperator& specific = wordPair.getWordOperator(Forward);
    const WordOperator& general = wordPair.getWordOperator(Backward);
    const std::vector<Instance> unshared = subtractInstances(specific.getInstances(), general.getInstances());
    const std::vector<Instance> shared = intersectInstances(specific.getInstances(), general.getInstances());
    ViolationAttribution attribution{
        .specific = specific.getTerm(),
        .general = general.getTerm(),
        .nodeId = wordPair.getPremise().tree.getRoot(),
        .contributions = computeInstanceContributions(model, unshared, wordPair.getNegativePart(), context),
        .unsharedCount = unshared.size(),
        .sharedCount = shared.size()};
    for (const Instance& instance : sortByFrequency(model, shared, ViolationAttribution::maxListedCount)) {
        attribution.sharedLemmas.emplace_back(model.getEmbeddings().getWord(instance.row));
    }
    return attribution;
}

} // namespace

std::vector<ViolationAttribution> attributeViolations(const PhraseComparison& comparison,
                                                      const TaskContext& context) {
    if (comparison.isWordPair()) {
        return {attributeWordViolation(comparison, context)};
    }
    const Model& model = comparison.getModel();
    std::vector<ViolationAttribution> attributions;
    for (const auto& [words, side, specificNode, generalNode] : collectReplacements(
             decideInference(model, comparison.getPremise(), comparison.getConclusion(), context))) {
        if (comparison.getComposer().findWordOperator(side, specificNode) &&
            comparison.getComposer().findWordOperator(reverseDirection(side), generalNode)) {
            const PhraseComparison wordPair(model, Phrase::fromTerm(words.specific),
                                            Phrase::fromTerm(words.general));
            ViolationAttribution& attribution =
                attributions.emplace_back(attributeWordViolation(wordPair, context));
            attribution.side = side;
            attribution.nodeId = specificNode;
        }
    }
    return attributions;
}

} // namespace loewner
