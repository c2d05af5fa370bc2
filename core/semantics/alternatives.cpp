#include "core/semantics/alternatives.h"

#include "core/model/operator_builder.h"
#include "core/semantics/sense_weights.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace loewner {
namespace {

/// The antonyms, parents and grandparents of the senses of `terms`.
std::vector<WeightedSynset> findContextSynsets(const Lexicon& lexicon, std::span<const Term> terms) {
    // Chosen on the train rows of Kruszewski et al.'s ratings, where further ancestors add nothing.
    constexpr double grandparentFactor = 0.7;
    std::vector<WeightedSynset> synsets;
    for (const auto& [sense, weight] : weighSelectedSenses(lexicon, terms)) {
        for (const Relation& relation : lexicon.getRelations(sense)) {
            if (relation.kind == RelationKind::Antonym) {
                synsets.push_back({relation.target, weight});
            }
        }
        for (const Link& parent : lexicon.getParents(sense)) {
            synsets.push_back({parent.target, weight});
            for (const Link& grandparent : lexicon.getParents(parent.target)) {
                synsets.push_back({grandparent.target, grandparentFactor * weight});
            }
        }
    }
    return synsets;
}

/// The unit vectors of the words themselves, as columns, or else those of their instances.
Matrix buildNegatedDirections(const Model& model, const WeightedInstances& negated) {
    constexpr std::size_t maxInstanceCount = 20;
    std::vector<Instance> instances;
    for (const Term& term : negated.terms) {
        for (const SenseSelector& selector : term.selectors) {
            if (const std::optional<EmbeddingRow> row = model.getEmbeddings().findRow(selector.lemma)) {
                instances.push_back({*row});
            }
        }
    }
    if (instances.empty()) {
        instances = sortByFrequency(model, negated.instances, maxInstanceCount);
    }
    return negated.builder->buildFactor(instances).colwise().normalized();
}

} // namespace

std::optional<WeightedInstances> findAlternatives(const Model& model, const WeightedInstances& negated,
                                                  const TaskContext& context) {
    const Lexicon& lexicon = model.getLexicon();
    const OperatorBuilder& builder = *negated.builder;
    const std::vector<WeightedSynset> contextSynsets = findContextSynsets(lexicon, negated.terms);
    std::map<EmbeddingRow, double> weightByRow;
    for (const auto& [synset, contextWeight] : weighDescendants(lexicon, contextSynsets)) {
        for (const LemmaId lemma : lexicon.getLemmas(synset)) {
            if (const std::optional<EmbeddingRow> row = builder.findRow(lemma)) {
                double& weight = weightByRow[*row];
                weight = std::max(weight, contextWeight * computeSenseWeight(lexicon, lemma, synset));
            }
        }
    }
    for (const Instance& instance : negated.instances) {
        weightByRow.erase(instance.row);
    }
    WeightedInstances alternatives{
        .builder = negated.builder, .negatedTerms = negated.terms, .isWhitened = negated.isWhitened};
    const Matrix directions = buildNegatedDirections(model, negated).transpose();
    for (const auto& [row, weight] : weightByRow) {
        context.throwIfCancelled();
        const Vector vector =
            Eigen::VectorXf::Map(model.getEmbeddings()[row].data(), directions.cols()).cast<double>();
        if (const double cosine = (directions * vector).maxCoeff() / vector.norm(); cosine > 0) {
            alternatives.instances.push_back({row});
            alternatives.weights.push_back(weight * std::sqrt(cosine));
        }
    }
    if (alternatives.instances.empty()) {
        return std::nullopt;
    }
    for (const WeightedSynset& contextSynset : contextSynsets) {
        alternatives.terms.push_back({.selectors = {createSelector(lexicon, contextSynset.synset)}});
    }
    return alternatives;
}

} // namespace loewner
