#pragma once

#include "core/hierarchy/layout.h"
#include "core/hierarchy/subgraph_options.h"
#include "core/model/model.h"

namespace loewner {

/// The synsets around a word: every path up from each of its senses, and the siblings and children of its
/// main sense. A link that a longer path implies is omitted.
struct HierarchySubgraph {
    struct Node {
        SynsetId synset = 0;
        SenseSelector selector;
        /// The text of `selector`, such as "dog.n.01".
        std::string id;
        /// Empty for a placeholder.
        std::string title;
        std::string gloss;
        /// The number of lemmas at or below it.
        std::size_t size = 0;
        /// Whether it is a sense of the word.
        bool isSense = false;
        std::size_t childCount = 0;
        /// The number of children that are included because the node is expanded.
        std::size_t expandedChildCount = 0;
        /// For a placeholder, the number of children of `synset` that it replaces.
        std::size_t collapsedChildCount = 0;

        // Set by computeNodeMetrics.
        std::vector<double> spectrum;
        std::optional<double> targetScore;

        Term getTerm() const { return {{selector}}; }
        /// A placeholder has the `synset`, `selector`, `id` and `expandedChildCount` of its parent.
        bool isPlaceholder() const { return collapsedChildCount > 0; }
    };

    struct Link {
        Graph::Edge edge;
        bool isTypicalityComputed = false;
        std::optional<double> typicality;
    };

    /// The first is the main sense.
    std::vector<Node> nodes;
    std::vector<Link> links;
    std::optional<Term> target;
};

/// The structure, without metrics.
HierarchySubgraph buildSubgraph(const Model& model, const Term& word, const SubgraphOptions& options = {},
                                const TaskContext& context = {});

/// Computes the spectra, typicalities and target scores, for the smallest nodes first. `onPartialResult` is
/// called between batches, at most about 8 times a second.
void computeNodeMetrics(const Model& model, HierarchySubgraph& subgraph, const TaskContext& context = {},
                        const std::function<void(const HierarchySubgraph&)>& onPartialResult = {});

} // namespace loewner
