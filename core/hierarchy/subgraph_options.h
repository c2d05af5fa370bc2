#pragma once

#include "core/base/parameter_schema.h"

#include <map>

namespace loewner {

/// Overrides the number of children shown for individual nodes.
struct NodeExpansions {
    /// 0 collapses the node.
    std::map<std::string, std::size_t> childCountByNodeId;

    bool operator==(const NodeExpansions&) const = default;
};

/// "canine.n.02=0 dog.n.01=30"
template <>
struct ParameterCodec<NodeExpansions> {
    static NodeExpansions parse(std::string_view text, const ParameterDescriptor& descriptor);
    static std::string format(const NodeExpansions& expansions, const ParameterDescriptor& descriptor);
};

/// Selects the part of the hierarchy around a word.
struct SubgraphOptions {
    /// The number of expanded levels below the word. By default 1, or 2 if it has at most three children.
    std::optional<int> depth;
    NodeExpansions expansions;
    /// Where some children would be collapsed, show only those with a lemma that contains this text.
    std::string filter;
    /// The text of a term. If not empty, each node gets its `entail` score below that term.
    std::string target;

    static const ParameterSchema<SubgraphOptions>& getSchema();
    bool operator==(const SubgraphOptions&) const = default;
};

} // namespace loewner
