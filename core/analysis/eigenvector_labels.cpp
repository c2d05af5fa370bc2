#include "core/analysis/eigenvector_labels.h"

#include "core/base/text.h"
#include "core/lexicon/offensive_words.h"
#include "core/model/operator_builder.h"

#include <algorithm>

namespace loewner {
namespace {

/// In its most frequent sense.
bool isOffensiveWord(const Lexicon& lexicon, std::string_view word) {
    const std::optional<LemmaId> lemma = lexicon.findLemma(word);
    return lemma && !lexicon.getSenses(*lemma).empty() &&
           isOffensiveLemma(lexicon, *lemma, lexicon.getSenses(*lemma).front().synset);
}

/// The words with the largest weights, down to a fifth of the maximum. Rare synonyms often have identical
/// vectors, and are then represented by the most frequent of them.
std::vector<std::string> selectTopWeightedWords(const Model& model, std::span<const Instance> instances,
                                                const Vector& weights, std::size_t maxCount) {
    const Embeddings& embeddings = model.getEmbeddings();
    const auto getFrequencyScore = [&](EmbeddingRow row) { return getRowFrequencyScore(model, row); };
    const std::vector<Index> topIndices = findLargestIndices(weights, 6 * maxCount);
    std::vector<EmbeddingRow> rows;
    for (const Index index : topIndices) {
        const EmbeddingRow row = instances[index].row;
        if (isOffensiveWord(model.getDictionary(), embeddings.getWord(row))) {
            continue;
        }
        if (!rows.empty() && std::ranges::equal(embeddings[row], embeddings[rows.back()])) {
            rows.back() = std::ranges::max(rows.back(), row, {}, getFrequencyScore);
        } else if (rows.size() < maxCount && 5 * weights[index] > weights[topIndices[0]]) {
            rows.push_back(row);
        }
    }
    std::vector<std::string> words;
    words.reserve(rows.size());
    for (const EmbeddingRow row : rows) {
        words.push_back(formatLemma(embeddings.getWord(row)));
    }
    return words;
}

std::vector<LabeledEigenvector::Component>
selectLargestComponents(std::span<const std::string> dimensionNames, const Vector& eigenvector) {
    constexpr std::size_t maxComponentCount = 4;
    constexpr double minMagnitude = 0.15;
    std::vector<LabeledEigenvector::Component> components;
    for (const Index index :
         findLargestIndices(eigenvector.cwiseAbs(), std::min(dimensionNames.size(), maxComponentCount))) {
        if (std::abs(eigenvector[index]) >= minMagnitude) {
            components.push_back({dimensionNames[index], eigenvector[index]});
        }
    }
    return components;
}

} // namespace

std::vector<LabeledEigenvector> labelEigenvectors(const Model& model, const Eigensystem& system,
                                                  std::span<const std::size_t> indices,
                                                  std::span<const Instance> instances) {
    constexpr std::size_t maxWordCount = 5;
    Matrix eigenvectors(system.vectors.rows(), indices.size());
    for (Index column = 0; column < eigenvectors.cols(); ++column) {
        eigenvectors.col(column) = system.vectors.col(static_cast<Index>(indices[column]));
    }
    const Eigen::MatrixXf loadings = model.getOperatorBuilder()->computeProjections(instances, eigenvectors);
    std::vector<LabeledEigenvector> labels;
    labels.reserve(indices.size());
    for (Index column = 0; column < eigenvectors.cols(); ++column) {
        const Vector weights = loadings.col(column).cast<double>().cwiseAbs2();
        labels.push_back(
            {.index = indices[column],
             .eigenvalue = system.values[static_cast<Index>(indices[column])],
             .words = selectTopWeightedWords(model, instances, weights, maxWordCount),
             .components = selectLargestComponents(model.getDimensionNames(), eigenvectors.col(column))});
    }
    return labels;
}

std::vector<Instance> collectInstances(const Model& model, const Phrase& phrase) {
    std::vector<Instance> instances;
    for (const NodeId id : phrase.tree.findTermNodes()) {
        instances = uniteInstances(instances, model.findInstances(phrase.tree[id].term.value()).instances);
    }
    return instances;
}

} // namespace loewner
