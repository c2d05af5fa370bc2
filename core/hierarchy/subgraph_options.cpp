#include "core/hierarchy/subgraph_options.h"

#include "core/base/error.h"

namespace loewner {

NodeExpansions ParameterCodec<NodeExpansions>::parse(std::string_view text,
                                                     const ParameterDescriptor& descriptor) {
    NodeExpansions expansions;
    for (const std::string_view entry : splitListParameter(text, descriptor)) {
        const std::size_t equalsIndex = entry.rfind('=');
        const std::optional<std::size_t> childCount = parseNumber<std::size_t>(entry.substr(equalsIndex + 1));
        if (equalsIndex == std::string_view::npos || !childCount) {
            throw UsageError("--{}: expected entries such as dog.n.01=30, found “{}”.", descriptor.name,
                             entry);
        }
        expansions.childCountByNodeId[std::string(entry.substr(0, equalsIndex))] = *childCount;
    }
    return expansions;
}

std::string ParameterCodec<NodeExpansions>::format(const NodeExpansions& expansions,
                                                   const ParameterDescriptor& descriptor) {
    std::vector<std::string> entries;
    entries.reserve(expansions.childCountByNodeId.size());
    for (const auto& [nodeId, childCount] : expansions.childCountByNodeId) {
        entries.push_back(std::format("{}={}", nodeId, childCount));
    }
    return joinStrings(entries, {&descriptor.separator, 1});
}

const ParameterSchema<SubgraphOptions>& SubgraphOptions::getSchema() {
    static const ParameterSchema<SubgraphOptions> schema{
        {&SubgraphOptions::depth,
         {.name = "depth",
          .valueName = "N",
          .label = "Depth",
          .help = "Levels of children (1, or 2 for a word with at most three)",
          .minimum = 0,
          .maximum = 20}},
        {&SubgraphOptions::expansions,
         {.name = "open",
          .valueName = "LIST",
          .label = "Expanded nodes",
          .help = "The number of children to show, as in \"dog.n.01=30 canine.n.02=0\"",
          .separator = ' '}},
        {&SubgraphOptions::filter,
         {.name = "filter",
          .valueName = "TEXT",
          .label = "Filter children",
          .help = "Where children are collapsed, show only those that contain this text"}},
        {&SubgraphOptions::target,
         {.name = "target",
          .valueName = "WORD",
          .label = "Colour by a target word",
          .help = "Colour each node by its entail score below this word"}},
    };
    return schema;
}

} // namespace loewner
