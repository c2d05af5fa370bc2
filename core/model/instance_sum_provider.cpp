#include "core/model/instance_sum_provider.h"

#include "core/base/error.h"
#include "core/base/sort_unique.h"
#include "core/base/text.h"
#include "core/lexicon/traversal.h"
#include "core/model/operator_builder.h"

#include <algorithm>
#include <unordered_map>

namespace loewner {

std::optional<EmbeddingRow> findHyphenatedRow(const Embeddings& embeddings, std::string_view lemma) {
    std::string hyphenated(lemma);
    std::ranges::replace(hyphenated, '_', '-');
    return embeddings.findRow(hyphenated);
}

InstanceSumProvider::InstanceSumProvider(Lexicon lexicon,
                                         std::shared_ptr<const OperatorBuilder> operatorBuilder,
                                         const ModelConfig& config)
    : lexicon_(std::move(lexicon)), operatorBuilder_(std::move(operatorBuilder)),
      usesCountWeights_(config.usesCountWeights), minCount_(config.minCount) {}

WordInstances InstanceSumProvider::findInstances(const Term& term) const {
    const Embeddings& embeddings = operatorBuilder_->getEmbeddings();
    const bool isAdjective = std::ranges::all_of(term.selectors, [](const SenseSelector& selector) {
        return selector.pos == PartOfSpeech::Adjective;
    });
    const std::vector<SynsetId> synsets = findDescendants(lexicon_, term.findSynsets(lexicon_), isAdjective);
    WordInstances word;
    std::vector<EmbeddingRow> rows;
    for (const LemmaId lemma : collectLemmas(lexicon_, synsets)) {
        if (const std::optional<EmbeddingRow> row = operatorBuilder_->findRow(lemma)) {
            rows.push_back(*row);
        } else {
            word.lemmasWithoutVector.push_back(lemma);
        }
    }
    // A word is an instance of itself even if the lexicon does not contain it. Its hyphenated spelling is a
    // last resort, because the published operators do not include such vectors.
    const bool hasNoVectors = rows.empty();
    for (const SenseSelector& selector : term.selectors) {
        if (const std::optional<EmbeddingRow> row = embeddings.findRow(selector.lemma)) {
            rows.push_back(*row);
        } else if (const auto hyphenatedRow = findHyphenatedRow(embeddings, selector.lemma);
                   hyphenatedRow && hasNoVectors) {
            rows.push_back(*hyphenatedRow);
            std::erase(word.lemmasWithoutVector, lexicon_.findLemma(selector.lemma));
        }
    }
    sortUnique(rows, embeddings.size());
    for (const std::string& excludedWord : term.excludedInstances) {
        std::erase(rows, embeddings.findRow(excludedWord));
    }
    word.instances.resize(rows.size());
    std::ranges::transform(rows, word.instances.begin(),
                           [](EmbeddingRow row) { return Instance{.row = row}; });
    if (usesCountWeights_) {
        assignCountWeights(synsets, word.instances);
    }
    return word;
}

/// An instance's weight is the maximum, over the synsets that contain it, of w (1 + n), where w is the
/// largest weight of a link to the synset and n is the tagged occurrence count of that sense. An argument's
/// weight is its count.
void InstanceSumProvider::assignCountWeights(std::span<const SynsetId> synsets,
                                             std::span<Instance> instances) const {
    std::unordered_map<SynsetId, float> linkWeightBySynset;
    for (const SynsetId synset : synsets) {
        for (const Link& link : lexicon_.getChildren(synset)) {
            linkWeightBySynset[link.target] = std::max(linkWeightBySynset[link.target], link.weight);
        }
    }
    std::unordered_map<EmbeddingRow, float> weightByRow;
    const auto updateMaxWeight = [&](LemmaId lemma, float weight) {
        if (const std::optional<EmbeddingRow> row = operatorBuilder_->findRow(lemma)) {
            weightByRow[*row] = std::max(weightByRow[*row], weight);
        }
    };
    for (const SynsetId synset : synsets) {
        const float linkWeight = linkWeightBySynset.try_emplace(synset, 1).first->second;
        for (const LemmaId lemma : lexicon_.getLemmas(synset)) {
            const std::span<const Sense> senses = lexicon_.getSenses(lemma);
            const auto sense = std::ranges::find(senses, synset, &Sense::synset);
            const std::uint32_t occurrenceCount = sense == senses.end() ? 0 : sense->count;
            updateMaxWeight(lemma, linkWeight * static_cast<float>(1 + occurrenceCount));
        }
        for (const Argument& argument : lexicon_.getArguments(synset)) {
            updateMaxWeight(argument.lemma, argument.count);
        }
    }
    for (Instance& instance : instances) {
        instance.weight = weightByRow.try_emplace(instance.row, 1).first->second;
    }
}

void InstanceSumProvider::validateWord(const Term& term, const WordInstances& word) const {
    const std::vector<SynsetId> synsets = term.findSynsets(lexicon_);
    const auto isMissingArguments = [&](SynsetId synset) {
        return lexicon_.takesArguments(lexicon_.getPartOfSpeech(synset)) &&
               lexicon_.getArguments(synset).empty();
    };
    if (!synsets.empty() && std::ranges::all_of(synsets, isMissingArguments)) {
        throw WordError("No noun was seen with “{}” at least {}. Lower the minimum count.",
                        term.formatLabel(), formatCount(minCount_, "time"));
    }
    if (!word.instances.empty()) {
        return;
    }
    if (!term.excludedInstances.empty()) {
        throw WordError("“{}” has no operator: no instance with a vector remains.", term.formatLabel());
    }
    if (word.lemmasWithoutVector.size() > 1) {
        throw WordError("“{}” has no operator: none of its {} instances has a vector.", term.formatLabel(),
                        formatInteger(word.lemmasWithoutVector.size()));
    }
    throw WordError("“{}” has no operator: its only instance is the word itself, which has no vector.",
                    term.formatLabel());
}

OperatorPtr InstanceSumProvider::buildOperator(const Term&, std::span<const Instance> instances,
                                               const TaskContext& context) const {
    return operatorBuilder_->buildOperator(instances, context);
}

OperatorPtr InstanceSumProvider::whitenOperator(const Operator& a) const {
    return applyCongruence(operatorBuilder_->getWhiteningMatrix(), a);
}

} // namespace loewner
