#include "core/analysis/explanation.h"

#include "core/algebra/operator.h"
#include "core/analysis/error_factor.h"

namespace loewner {

ComparisonExplanation explainComparison(const PhraseComparison& comparison, const ComparisonResult& result,
                                        const TaskContext& context) {
    constexpr std::size_t maxEigenvectorCount = 3;
    if (!comparison.hasDenseOperators()) {
        return {};
    }
    return {.sizeEffect = estimateSizeEffect(comparison, result.answer.answer, context),
            .violatingEigenvectors = findViolatingEigenvectors(comparison, 0, maxEigenvectorCount),
            .attributions = attributeViolations(comparison, context)};
}

std::vector<LabeledEigenvector> findViolatingEigenvectors(const PhraseComparison& comparison,
                                                          std::size_t skipCount, std::size_t maxCount) {
    const Eigensystem& negativePart = comparison.getNegativePart();
    const auto negativeCount = static_cast<std::size_t>(negativePart.values.size());
    std::vector<std::size_t> indices;
    for (std::size_t offset = skipCount; offset < negativeCount && indices.size() < maxCount; ++offset) {
        indices.push_back(negativeCount - 1 - offset);
    }
    if (indices.empty()) {
        return {};
    }
    // Shared instances cancel in B − A, so the labels come from A's other instances, and under negation B's.
    const Model& model = comparison.getModel();
    const std::vector<Instance> instancesA = collectInstances(model, comparison.getPremise());
    const std::vector<Instance> instancesB = collectInstances(model, comparison.getConclusion());
    std::vector<Instance> unshared = subtractInstances(instancesA, instancesB);
    if (comparison.getConclusion().hasNegation()) {
        unshared.append_range(subtractInstances(instancesB, instancesA));
    }
    return labelEigenvectors(model, negativePart, indices, unshared.empty() ? instancesA : unshared);
}

std::optional<LabeledEigenvector> findViolatingEigenvector(const PhraseComparison& comparison,
                                                           std::optional<std::size_t> eigenvalueIndex) {
    const std::vector<double>& spectrum = comparison.getDifferenceSpectrum();
    const bool isNegative =
        eigenvalueIndex && *eigenvalueIndex < spectrum.size() && spectrum[*eigenvalueIndex] < 0;
    const std::vector<LabeledEigenvector> eigenvectors =
        findViolatingEigenvectors(comparison, isNegative ? spectrum.size() - 1 - *eigenvalueIndex : 0, 1);
    return eigenvectors.empty() ? std::nullopt : std::optional(eigenvectors.front());
}

ComparisonMatrices computeComparisonMatrices(const PhraseComparison& comparison) {
    const Matrix a = comparison.getPremiseOperator().toMatrix();
    const Matrix b = comparison.getConclusionOperator().toMatrix();
    return {.a = toDenseSquareMatrix(a),
            .b = toDenseSquareMatrix(b),
            .difference = toDenseSquareMatrix(b - a),
            .error =
                toDenseSquareMatrix(computeOuterProduct(computeErrorFactor(comparison.getNegativePart())))};
}

} // namespace loewner
