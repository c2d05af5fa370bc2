#include "core/hierarchy/transitive_reduction.h"

#include "core/base/cancellation.h"

#include <boost/dynamic_bitset.hpp>

#include <algorithm>

namespace loewner {
namespace {

/// Edge indices, by parent.
using EdgesByNode = std::vector<std::vector<std::size_t>>;

/// Each node follows its children, except along one edge of each cycle.
std::vector<std::size_t> sortInPostorder(const EdgesByNode& outgoingEdges,
                                         std::span<const Graph::Edge> edges) {
    std::vector<std::size_t> postorder;
    std::vector<bool> isVisited(outgoingEdges.size());
    std::vector<std::size_t> followedEdgeCounts(outgoingEdges.size());
    std::vector<std::size_t> path;
    const auto enterNode = [&](std::size_t node) {
        if (!isVisited[node]) {
            isVisited[node] = true;
            path.push_back(node);
        }
    };
    for (std::size_t start = 0; start < outgoingEdges.size(); ++start) {
        enterNode(start);
        while (!path.empty()) {
            if (const std::size_t node = path.back(); followedEdgeCounts[node] < outgoingEdges[node].size()) {
                enterNode(edges[outgoingEdges[node][followedEdgeCounts[node]++]].child);
            } else {
                postorder.push_back(node);
                path.pop_back();
            }
        }
    }
    return postorder;
}

/// Reduces the acyclic graph of the edges whose child precedes their parent in `order`.
void markImpliedEdges(std::span<const std::size_t> order, const EdgesByNode& outgoingEdges,
                      std::span<const Graph::Edge> edges, std::vector<bool>& isImplied) {
    std::vector<std::size_t> rankByNode(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        rankByNode[order[rank]] = rank;
    }
    const auto getChildRank = [&](std::size_t edge) { return rankByNode[edges[edge].child]; };
    std::vector reachableByRank(order.size(), boost::dynamic_bitset<>(order.size()));
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        throwIfCancelled();
        std::vector<std::size_t> nodeEdges = outgoingEdges[order[rank]];
        std::erase_if(nodeEdges, [&](std::size_t edge) { return getChildRank(edge) >= rank; });
        // A child can be reached only through children of higher rank.
        std::ranges::sort(nodeEdges, std::greater(), getChildRank);
        boost::dynamic_bitset<>& reachable = reachableByRank[rank].set(rank);
        for (const std::size_t edge : nodeEdges) {
            if (reachable.test(getChildRank(edge))) {
                isImplied[edge] = true;
            } else {
                reachable |= reachableByRank[getChildRank(edge)];
            }
        }
    }
}

} // namespace

std::vector<bool> findImpliedEdges(std::size_t nodeCount, std::span<const Graph::Edge> edges) {
    EdgesByNode outgoingEdges(nodeCount);
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        outgoingEdges[edges[edge].parent].push_back(edge);
    }
    std::vector<bool> isImplied(edges.size());
    std::vector<std::size_t> order = sortInPostorder(outgoingEdges, edges);
    markImpliedEdges(order, outgoingEdges, edges, isImplied);
    // The edges that close cycles are acyclic among themselves.
    std::ranges::reverse(order);
    markImpliedEdges(order, outgoingEdges, edges, isImplied);
    return isImplied;
}

} // namespace loewner
