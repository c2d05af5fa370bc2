#include "core/report/hierarchy_report.h"

#include "core/base/text.h"

namespace loewner {

std::string formatNodeTitle(const HierarchySubgraph::Node& node) {
    return node.isPlaceholder() ? formatInteger(node.collapsedChildCount) + " more…" : node.title;
}

ResultTable buildDisagreementTable(std::span<const Disagreement> disagreements) {
    ResultTable table{.header = {"lower", "upper", "fit", "entail", "disagreement"}};
    for (const Disagreement& link : disagreements) {
        table.rows.push_back(
            {link.hyponym, link.hypernym, link.fit, link.entailScore,
             link.isListed ? "listed, but among the least typical" : "not listed, but fits"});
    }
    return table;
}

} // namespace loewner
