#pragma once

#include "core/formats/result_table.h"
#include "core/hierarchy/disagreements.h"

namespace loewner {

/// The title, or "12 more…" for a placeholder.
std::string formatNodeTitle(const HierarchySubgraph::Node& node);

ResultTable buildDisagreementTable(std::span<const Disagreement> disagreements);

} // namespace loewner
