#pragma once

#include "core/model/model_config.h"
#include "core/model/operator_provider.h"

namespace loewner {

class OperatorBuilder;

/// The row of `ice-cream` for `ice_cream`, as GloVe spells compounds.
std::optional<EmbeddingRow> findHyphenatedRow(const Embeddings& embeddings, std::string_view lemma);

/// The paper's construction: a term's operator is Σ p vvᵀ over the vectors of its descendants in a lexicon.
class InstanceSumProvider final : public OperatorProvider {
public:
    InstanceSumProvider(Lexicon lexicon, std::shared_ptr<const OperatorBuilder> operatorBuilder,
                        const ModelConfig& config);

    WordInstances findInstances(const Term& term) const override;
    void validateWord(const Term& term, const WordInstances& word) const override;
    OperatorPtr buildOperator(const Term& term, std::span<const Instance> instances,
                              const TaskContext& context) const override;
    OperatorPtr whitenOperator(const Operator& a) const override;

private:
    void assignCountWeights(std::span<const SynsetId> synsets, std::span<Instance> instances) const;

    Lexicon lexicon_;
    std::shared_ptr<const OperatorBuilder> operatorBuilder_;
    bool usesCountWeights_;
    int minCount_;
};

} // namespace loewner
