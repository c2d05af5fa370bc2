#pragma once

#include "core/analysis/phrase_comparison.h"

namespace loewner {

/// The contribution of each instance of `specific` to the violation of `specific` ⊑ `general`.
struct ViolationAttribution {
    struct InstanceContribution {
        std::string lemma;
        /// Its fraction of Σ p vᵀEv over the unshared instances.
        double errorFraction = 0;
        /// The fraction of its squared length in the negative eigenspace of B − A.
        double outsideFraction = 0;
    };

    /// The maximum length of `contributions` and of `sharedLemmas`.
    static constexpr std::size_t maxListedCount = 300;

    Term specific;
    Term general;
    /// The position of `specific` in the comparison.
    Direction side = Forward;
    NodeId nodeId = 0;
    /// By descending `errorFraction`.
    std::vector<InstanceContribution> contributions;
    std::size_t unsharedCount = 0;
    /// By descending frequency.
    std::vector<std::string> sharedLemmas;
    std::size_t sharedCount = 0;
};

/// One attribution for two single words, or for each replacement in the proof for two phrases.
std::vector<ViolationAttribution> attributeViolations(const PhraseComparison& comparison,
                                                      const TaskContext& context = {});

} // namespace loewner
