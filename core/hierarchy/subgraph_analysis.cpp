#include "core/hierarchy/subgraph_analysis.h"

namespace loewner {

SubgraphAnalysis analyzeSubgraph(const Model& model, const Term& word, const SubgraphOptions& options,
                                 bool includesUnlistedLinks, const TaskContext& context,
                                 const std::function<void(const SubgraphAnalysis&)>& onPartialResult) {
    constexpr std::size_t maxLinkCountPerDirection = 3;
    SubgraphAnalysis analysis{.subgraph = buildSubgraph(model, word, options, context)};
    const auto reportPartialResult = [&] {
        if (onPartialResult) {
            onPartialResult(analysis);
        }
    };
    reportPartialResult();
    computeNodeMetrics(model, analysis.subgraph, context,
                       [&](const HierarchySubgraph&) { reportPartialResult(); });
    if (includesUnlistedLinks) {
        reportPartialResult();
        const Term mainSense = analysis.subgraph.nodes.front().getTerm();
        for (const bool searchesAbove : {true, false}) {
            analysis.unlistedLinks.append_range(
                findUnlistedLinks(model, mainSense, searchesAbove, maxLinkCountPerDirection, context));
        }
    }
    return analysis;
}

} // namespace loewner
