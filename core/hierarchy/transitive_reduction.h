#pragma once

#include "core/hierarchy/layout.h"

namespace loewner {

/// For each edge, whether it can be omitted because the remaining edges have a path from its parent to its
/// child. Without cycles these are all the edges that a longer path implies.
std::vector<bool> findImpliedEdges(std::size_t nodeCount, std::span<const Graph::Edge> edges);

} // namespace loewner
