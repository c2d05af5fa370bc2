#include "core/algebra/operator.h"
#include "core/analysis/word_relation.h"
#include "core/base/error.h"
#include "core/base/thread_pool.h"
#include "core/hierarchy/subgraph.h"
#include "core/hierarchy/typicality.h"

#include <algorithm>
#include <chrono>

namespace loewner {
namespace {

/// Writes only to the node and to the links from its parents, so different nodes may run in parallel.
void computeSingleNodeMetrics(const Model& model, HierarchySubgraph& subgraph, std::size_t nodeIndex,
                              const TaskContext& context) {
    constexpr Index maxEigenvalueCount = 10;
    HierarchySubgraph::Node& node = subgraph.nodes[nodeIndex];
    std::vector<HierarchySubgraph::Link*> parentLinks;
    for (HierarchySubgraph::Link& link : subgraph.links) {
        if (link.edge.child == nodeIndex) {
            link.isTypicalityComputed = true;
            parentLinks.push_back(&link);
        }
    }
    try {
        const Term term = node.getTerm();
        const WordOperatorHandle word = model.getWordOperator(term, context);
        const Vector& eigenvalues = word->getOperator(context)->getEigenvalues();
        node.spectrum = toStdVector(eigenvalues.head(std::min(eigenvalues.size(), maxEigenvalueCount)));
        if (subgraph.target) {
            node.targetScore = classifyWordRelation(model, term, *subgraph.target).score;
        }
        for (HierarchySubgraph::Link* link : parentLinks) {
            link->typicality = computeTypicality(model, term, subgraph.nodes[link->edge.parent].getTerm());
        }
    } catch (const Error&) {
        // A synset in which no lemma has a vector has no metrics.
        return;
    }
}

} // namespace

void computeNodeMetrics(const Model& model, HierarchySubgraph& subgraph, const TaskContext& context,
                        const std::function<void(const HierarchySubgraph&)>& onPartialResult) {
    using Clock = std::chrono::steady_clock;
    constexpr std::size_t batchSize = 8;
    std::vector<std::size_t> nodeIndices;
    for (std::size_t nodeIndex = 0; nodeIndex < subgraph.nodes.size(); ++nodeIndex) {
        if (!subgraph.nodes[nodeIndex].isPlaceholder()) {
            nodeIndices.push_back(nodeIndex);
        }
    }
    std::ranges::stable_sort(nodeIndices, {},
                             [&](std::size_t nodeIndex) { return subgraph.nodes[nodeIndex].size; });

    // The cost of drawing a partial result grows with the node count.
    const auto reportInterval = std::chrono::milliseconds(120) * (1 + nodeIndices.size() / 200);
    Clock::time_point lastReportTime = Clock::now();
    for (std::size_t batchBegin = 0; batchBegin < nodeIndices.size(); batchBegin += batchSize) {
        context.reportProgress("Computing node metrics",
                               static_cast<double>(batchBegin) / static_cast<double>(nodeIndices.size()));
        parallelFor(std::min(batchSize, nodeIndices.size() - batchBegin), [&](std::size_t offset) {
            context.throwIfCancelled();
            computeSingleNodeMetrics(model, subgraph, nodeIndices[batchBegin + offset], context);
        });
        if (onPartialResult && Clock::now() - lastReportTime > reportInterval) {
            onPartialResult(subgraph);
            lastReportTime = Clock::now();
        }
    }
}

} // namespace loewner
