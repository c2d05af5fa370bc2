#include "core/model/model.h"

#include "core/base/input_file.h"
#include "core/model/evidence_space.h"
#include "core/model/instance_index.h"
#include "core/model/operator_builder.h"
#include "core/model/tensor_power_cache.h"
#include "core/model/word_operator_cache.h"

#include <algorithm>

namespace loewner {
namespace {

constexpr std::size_t wordCacheByteCount = 300 << 20;

} // namespace

Model::Model(Components components)
    : components_(std::move(components)), wordCache_(std::make_unique<WordOperatorCache>(
                                              getEmbeddings().getDimensionCount(), wordCacheByteCount)),
      tensorPowerCache_(std::make_unique<const TensorPowerCache>(getOperatorBuilder())) {}

Model::~Model() = default;

const Embeddings& Model::getEmbeddings() const {
    return components_.operatorBuilder->getEmbeddings();
}

std::span<const std::string> Model::getDimensionNames() const {
    const std::optional<InlineModel>& inlineModel = getConfig().inlineModel;
    return inlineModel ? inlineModel->dimensionNames : std::span<const std::string>();
}

WordOperatorHandle Model::getWordOperator(const Term& term, const TaskContext& context) const {
    if (std::optional<WordOperatorHandle> word = wordCache_->findWord(term)) {
        return std::move(*word);
    }
    context.throwIfCancelled();
    return wordCache_->insertWord(
        WordOperatorHandle(std::make_shared<const WordOperator>(components_.operatorProvider, term)));
}

void Model::evictWord(const Term& term) const {
    wordCache_->evictWord(term);
}

WordInstances Model::findInstances(const Term& term) const {
    return components_.operatorProvider->findInstances(term);
}

const InstanceIndex& Model::getInstanceIndex(const TaskContext& context) const {
    return *instanceIndex_.get([&] { return std::make_unique<const InstanceIndex>(*this, context); });
}

const EvidenceSpace& Model::getEvidenceSpace(const TaskContext& context) const {
    return *evidenceSpace_.get([&] { return std::make_unique<const EvidenceSpace>(*this, context); });
}

ModelSummary Model::getSummary() const {
    return {getConfig(), std::string(getLexicon().getName()), getEmbeddings().getDimensionCount()};
}

const ModelProvenance& Model::getProvenance(const TaskContext& context) const {
    return provenance_.get([&] {
        ModelProvenance provenance{.summary = getSummary(),
                                   .lemmaCount = getLexicon().getLemmaCount(),
                                   .lemmaWithVectorCount = getOperatorBuilder()->getAllInstances().size()};
        for (const InputReadReport& report : getReadReports()) {
            provenance.inputs.push_back({report, computeFileHash(report.path, context)});
        }
        return provenance;
    });
}

float getRowFrequencyScore(const Model& model, EmbeddingRow row) {
    const std::optional<LemmaId> lemma = model.getLexicon().findLemma(model.getEmbeddings().getWord(row));
    return lemma ? model.getLexicon().getFrequencyScore(*lemma) : 0;
}

std::vector<Instance> sortByFrequency(const Model& model, std::span<const Instance> instances,
                                      std::size_t maxCount) {
    Vector scores(instances.size());
    std::ranges::transform(instances, scores.begin(), [&](const Instance& instance) {
        return getRowFrequencyScore(model, instance.row);
    });
    std::vector<Instance> sortedInstances;
    for (const Index index : findLargestIndices(scores, maxCount)) {
        sortedInstances.push_back(instances[index]);
    }
    return sortedInstances;
}

} // namespace loewner
