#pragma once

#include "core/hierarchy/disagreements.h"

namespace loewner {

struct SubgraphAnalysis {
    HierarchySubgraph subgraph;
    /// Up to three above the main sense, then up to three below it.
    std::vector<Disagreement> unlistedLinks;
};

/// Builds the subgraph with its metrics and, optionally, its unlisted links. `onPartialResult` first receives
/// the structure, then the metrics as they are computed; the complete result is only returned.
SubgraphAnalysis analyzeSubgraph(const Model& model, const Term& word, const SubgraphOptions& options,
                                 bool includesUnlistedLinks, const TaskContext& context = {},
                                 const std::function<void(const SubgraphAnalysis&)>& onPartialResult = {});

} // namespace loewner
