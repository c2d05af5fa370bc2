#pragma once

#include "core/base/task_context.h"
#include "core/model/model_config.h"
#include "core/model/provenance.h"
#include "core/model/word_operator.h"

namespace loewner {

class EvidenceSpace;
class InstanceIndex;
class OperatorBuilder;
class TensorPowerCache;
class WordOperatorCache;

/// A source of instances with a set of vectors. Immutable and thread-safe.
class Model {
public:
    struct Components {
        ModelConfig config;
        Lexicon dictionary;
        Lexicon lexicon;
        std::shared_ptr<const OperatorBuilder> operatorBuilder;
        std::shared_ptr<const OperatorProvider> operatorProvider;
        std::vector<InputReadReport> readReports;
    };

    /// See loadModel.
    explicit Model(Components components);
    ~Model();

    const ModelConfig& getConfig() const { return components_.config; }
    /// The source of instances.
    const Lexicon& getLexicon() const { return components_.lexicon; }
    /// The source of inflections and parts of speech: WordNet if it is available, whatever the lexicon.
    const Lexicon& getDictionary() const { return components_.dictionary; }
    const Embeddings& getEmbeddings() const;
    const std::shared_ptr<const OperatorBuilder>& getOperatorBuilder() const {
        return components_.operatorBuilder;
    }
    /// Empty unless the model is an InlineModel.
    std::span<const std::string> getDimensionNames() const;

    /// Uses a bounded LRU cache. Throws an Error that gives the cause if `term` has no operator.
    WordOperatorHandle getWordOperator(const Term& term, const TaskContext& context = {}) const;
    /// Removes `term` from the cache. Existing handles remain valid.
    void evictWord(const Term& term) const;
    /// Bypasses the cache, and returns an empty list where getWordOperator would throw for one.
    WordInstances findInstances(const Term& term) const;

    /// The first call builds the index.
    const InstanceIndex& getInstanceIndex(const TaskContext& context) const;
    /// The first call builds it.
    const EvidenceSpace& getEvidenceSpace(const TaskContext& context = {}) const;
    /// The order scores of two words above power 1.
    const TensorPowerCache& getTensorPowerCache() const { return *tensorPowerCache_; }

    ModelSummary getSummary() const;
    /// One for each loaded input, including the system's WordNet, in order of InputRole.
    std::span<const InputReadReport> getReadReports() const { return components_.readReports; }
    /// The first call hashes the input files, so it should not be made on the GUI thread.
    const ModelProvenance& getProvenance(const TaskContext& context = {}) const;

private:
    Components components_;
    std::unique_ptr<WordOperatorCache> wordCache_;
    std::unique_ptr<const TensorPowerCache> tensorPowerCache_;
    Lazy<std::unique_ptr<const InstanceIndex>> instanceIndex_;
    Lazy<std::unique_ptr<const EvidenceSpace>> evidenceSpace_;
    Lazy<ModelProvenance> provenance_;
};

using ModelPtr = std::shared_ptr<const Model>;

/// A missing or invalid input is an Error.
ModelPtr loadModel(const ModelConfig& config, const TaskContext& context = {});

/// Lexicon::getFrequencyScore of the row's word, or 0 if it is not a lemma.
float getRowFrequencyScore(const Model& model, EmbeddingRow row);

/// The `maxCount` instances with the highest frequency scores, in descending order.
std::vector<Instance> sortByFrequency(const Model& model, std::span<const Instance> instances,
                                      std::size_t maxCount = SIZE_MAX);

} // namespace loewner
