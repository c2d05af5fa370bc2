#include "core/hierarchy/subgraph.h"

#include "core/base/text.h"
#include "core/hierarchy/neighbors.h"
#include "core/hierarchy/transitive_reduction.h"
#include "core/lexicon/traversal.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_map>

namespace loewner {
namespace {

class SubgraphBuilder {
public:
    SubgraphBuilder(const Model& model, const SubgraphOptions& options, const TaskContext& context)
        : model_(model), lexicon_(model.getLexicon()), options_(options),
          filter_(normalizeLemma(options.filter)), context_(context) {}

    HierarchySubgraph build(const Term& word) && {
        const SynsetId mainSense = findMainSense(model_, word);
        if (!options_.target.empty()) {
            subgraph_.target = parseTerm(model_, options_.target);
            // Throws if the target has no operator.
            model_.getWordOperator(*subgraph_.target, context_);
        }
        addNode(mainSense);
        addSenses(word);
        addAncestors();
        addDescendants(mainSense);
        removeImpliedLinks();
        computeMissingSizes();
        return std::move(subgraph_);
    }

private:
    using Node = HierarchySubgraph::Node;

    struct Expansion {
        std::size_t maxChildCount = 0;
        /// The number of levels to expand below those children.
        int remainingDepth = 0;
    };

    static constexpr std::size_t maxNodeCount = 5000;
    static constexpr std::size_t maxMainChildCount = 14;
    static constexpr std::size_t maxDeeperChildCount = 4;
    static constexpr std::size_t maxSiblingCount = 3;
    /// The number of the main sense's parents whose other children are shown.
    static constexpr std::size_t maxExpandedParentCount = 2;
    /// Hearst pairs can give a word thousands of hypernyms, of which the most frequent are shown.
    static constexpr std::size_t maxNoisyParentCount = 6;

    /// Returns the index of the new or existing node.
    std::size_t addNode(SynsetId synset, std::size_t size = 0) {
        const auto [entry, isNew] = nodeIndexBySynset_.try_emplace(synset, subgraph_.nodes.size());
        if (isNew) {
            const SenseSelector selector = createSelector(lexicon_, synset);
            subgraph_.nodes.push_back({.synset = synset,
                                       .selector = selector,
                                       .id = selector.formatText(),
                                       .title = std::string(lexicon_.getTitle(synset)),
                                       .gloss = std::string(lexicon_.getDefinition(synset)),
                                       .size = size,
                                       .childCount = lexicon_.getChildren(synset).size()});
        }
        return entry->second;
    }

    void addLink(std::size_t parentIndex, std::size_t childIndex) {
        if (parentIndex != childIndex && linkedPairs_.emplace(parentIndex, childIndex).second) {
            subgraph_.links.push_back({.edge = {parentIndex, childIndex}});
        }
    }

    /// A sense is named by the word's lemma, not by the first lemma of its synset.
    void addSenses(const Term& word) {
        for (const SenseSelector& selector : word.selectors) {
            for (const Sense& sense : selector.findSenses(lexicon_)) {
                Node& node = subgraph_.nodes[addNode(sense.synset)];
                node.isSense = true;
                node.selector = createSelector(lexicon_, sense.synset, selector.lemma);
                node.id = node.selector.formatText();
                if (normalizeLemma(node.title) != selector.lemma) {
                    node.title = formatLemma(selector.lemma);
                }
            }
        }
    }

    /// Breadth first.
    void addAncestors() {
        std::size_t nodeIndex = 0;
        for (int level = 0;
             level < lexicon_.getMaxDepth() && nodeIndex < std::min(subgraph_.nodes.size(), maxNodeCount);
             ++level) {
            const std::size_t maxParentCount = !hasDepthLimit(lexicon_) ? maxNodeCount
                                               : level == 0             ? maxNoisyParentCount
                                                                        : 1;
            for (const std::size_t levelEnd = subgraph_.nodes.size(); nodeIndex < levelEnd; ++nodeIndex) {
                for (const Link& parent :
                     findTopWeightedParents(lexicon_, subgraph_.nodes[nodeIndex].synset, maxParentCount)) {
                    if (subgraph_.nodes.size() < maxNodeCount || nodeIndexBySynset_.contains(parent.target)) {
                        addLink(addNode(parent.target), nodeIndex);
                    }
                }
                context_.throwIfCancelled();
            }
        }
    }

    void addDescendants(SynsetId mainSense) {
        for (const Link& parent : findTopWeightedParents(lexicon_, mainSense, maxExpandedParentCount)) {
            expansionBySynset_[parent.target] = {.maxChildCount = maxSiblingCount};
        }
        const int depth = options_.depth.value_or(lexicon_.getChildren(mainSense).size() <= 3 ? 2 : 1);
        expansionBySynset_[mainSense] = {depth > 0 ? maxMainChildCount : 0, depth - 1};
        for (std::size_t nodeIndex = 0;
             nodeIndex < subgraph_.nodes.size() && subgraph_.nodes.size() < maxNodeCount; ++nodeIndex) {
            if (!subgraph_.nodes[nodeIndex].isPlaceholder()) {
                expandNode(nodeIndex);
            }
        }
    }

    Expansion getExpansion(const Node& node) {
        Expansion expansion = expansionBySynset_[node.synset];
        const auto& overrides = options_.expansions.childCountByNodeId;
        if (const auto entry = overrides.find(node.id); entry != overrides.end()) {
            expansion.maxChildCount = entry->second;
        }
        return expansion;
    }

    bool matchesFilter(SynsetId synset) const {
        return std::ranges::any_of(lexicon_.getLemmas(synset),
                                   [&](LemmaId lemma) { return lexicon_.getLemma(lemma).contains(filter_); });
    }

    void expandNode(std::size_t nodeIndex) {
        const Expansion expansion = getExpansion(subgraph_.nodes[nodeIndex]);
        if (expansion.maxChildCount == 0) {
            return;
        }
        context_.throwIfCancelled();
        const std::vector<SizedSynset> children =
            getChildrenBySize(lexicon_, subgraph_.nodes[nodeIndex].synset);
        const bool appliesFilter = !filter_.empty() && children.size() > expansion.maxChildCount + 1;
        std::size_t expandedCount = 0;
        std::size_t collapsedCount = 0;
        for (const auto& [child, size] : children) {
            // The last child may exceed the limit, because a placeholder for it alone would save no space.
            const bool isWithinLimit = expandedCount < expansion.maxChildCount ||
                                       (collapsedCount == 0 && child == children.back().synset);
            if (const auto existing = nodeIndexBySynset_.find(child); existing != nodeIndexBySynset_.end()) {
                // In a noisy lexicon nearly all nodes are linked, and those links would obscure the others.
                if (!hasDepthLimit(lexicon_) || nodeIndex == 0) {
                    addLink(nodeIndex, existing->second);
                }
            } else if (isWithinLimit && (!appliesFilter || matchesFilter(child))) {
                addLink(nodeIndex, addNode(child, size));
                expansionBySynset_[child] = {expansion.remainingDepth > 0 ? maxDeeperChildCount : 0,
                                             expansion.remainingDepth - 1};
                ++expandedCount;
            } else {
                ++collapsedCount;
            }
        }
        subgraph_.nodes[nodeIndex].expandedChildCount = expandedCount;
        if (collapsedCount > 0) {
            addPlaceholder(nodeIndex, collapsedCount);
        }
    }

    void addPlaceholder(std::size_t parentIndex, std::size_t collapsedCount) {
        const Node& parent = subgraph_.nodes[parentIndex];
        Node placeholder{.synset = parent.synset,
                         .selector = parent.selector,
                         .id = parent.id,
                         .expandedChildCount = parent.expandedChildCount,
                         .collapsedChildCount = collapsedCount};
        subgraph_.links.push_back(
            {.edge = {parentIndex, subgraph_.nodes.size()}, .isTypicalityComputed = true});
        subgraph_.nodes.push_back(std::move(placeholder));
    }

    /// A transitively closed chain of n words has n²/2 links, of which n are drawn. With a depth limit, a
    /// path does not imply a link.
    void removeImpliedLinks() {
        if (hasDepthLimit(lexicon_)) {
            return;
        }
        const auto edges = subgraph_.links | std::views::transform(&HierarchySubgraph::Link::edge) |
                           std::ranges::to<std::vector>();
        const std::vector<bool> isImplied = findImpliedEdges(subgraph_.nodes.size(), edges);
        std::vector<HierarchySubgraph::Link> keptLinks;
        for (std::size_t linkIndex = 0; linkIndex < edges.size(); ++linkIndex) {
            if (!isImplied[linkIndex]) {
                keptLinks.push_back(subgraph_.links[linkIndex]);
            }
        }
        subgraph_.links = std::move(keptLinks);
    }

    void computeMissingSizes() {
        std::vector<Node*> nodes;
        std::vector<SynsetId> synsets;
        for (Node& node : subgraph_.nodes) {
            if (node.size == 0 && !node.isPlaceholder()) {
                nodes.push_back(&node);
                synsets.push_back(node.synset);
            }
        }
        for (const auto& [node, size] : std::views::zip(nodes, countSubtreeLemmas(lexicon_, synsets))) {
            node->size = size;
        }
    }

    const Model& model_;
    const Lexicon& lexicon_;
    const SubgraphOptions& options_;
    std::string filter_;
    const TaskContext& context_;
    HierarchySubgraph subgraph_;
    std::unordered_map<SynsetId, std::size_t> nodeIndexBySynset_;
    std::unordered_map<SynsetId, Expansion> expansionBySynset_;
    std::set<std::pair<std::size_t, std::size_t>> linkedPairs_;
};

} // namespace

HierarchySubgraph buildSubgraph(const Model& model, const Term& word, const SubgraphOptions& options,
                                const TaskContext& context) {
    const CancellationScope cancellationScope(context.stopToken);
    return SubgraphBuilder(model, options, context).build(word);
}

} // namespace loewner
