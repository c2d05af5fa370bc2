#include "core/syntax/syntax_tree.h"

#include "core/base/text.h"
#include "core/syntax/tree_text.h"

#include <algorithm>
#include <format>
#include <utility>

namespace loewner {
namespace {

std::string formatSubtreeStructure(const SyntaxTree& tree, NodeId id) {
    std::vector<std::string> childTexts;
    for (const NodeId child : tree.getChildren(id)) {
        if (tree[child].role != SyntaxRole::Marker) {
            childTexts.push_back(
                std::format("{}: {}", getRoleName(tree[child].role), formatSubtreeStructure(tree, child)));
        }
    }
    return (tree[id].isNegated ? "non-" : "") + tree[id].lemma +
           (childTexts.empty() ? "" : "(" + joinStrings(childTexts, ", ") + ")");
}

} // namespace

std::string_view getRoleName(SyntaxRole role) {
    static constexpr std::array names{"head",      "subject",    "object",    "indirect object",
                                      "predicate", "complement", "modifier",  "relative clause",
                                      "conjunct",  "determiner", "numeral",   "possessor",
                                      "negation",  "modal",      "expletive", "marker"};
    return names[std::to_underlying(role)];
}

bool SyntaxNode::isContentWord() const {
    using enum WordClass;
    return std::ranges::contains(std::array{Noun, Verb, Adjective, Adverb, Any}, wordClass) && !isCopula();
}

std::string SyntaxNode::formatLabel() const {
    const bool usesTermLabel = term && (wordClass == WordClass::Any || surfaceForm.empty() ||
                                        surfaceForm.find_first_of(".+~") != std::string::npos);
    const char* negation = !isNegated ? "" : wordClass == WordClass::Verb ? "not " : "non-";
    return negation + (usesTermLabel ? term->formatLabel() : formatLemma(surfaceForm));
}

SyntaxTree::SyntaxTree(std::vector<SyntaxNode> nodes, bool isQuestion)
    : nodes_(std::move(nodes)), children_(nodes_.size()), isQuestion_(isQuestion) {
    for (NodeId id = 0; id < nodes_.size(); ++id) {
        if (const std::optional<NodeId> parent = nodes_[id].parent) {
            children_[*parent].push_back(id);
        } else {
            root_ = id;
        }
    }
}

std::vector<NodeId> SyntaxTree::findChildren(NodeId id, SyntaxRole role) const {
    return children_[id] | std::views::filter([&](NodeId child) { return nodes_[child].role == role; }) |
           std::ranges::to<std::vector>();
}

std::optional<NodeId> SyntaxTree::findChild(NodeId id, SyntaxRole role) const {
    const auto match =
        std::ranges::find(children_[id], role, [&](NodeId child) { return nodes_[child].role; });
    return match == children_[id].end() ? std::nullopt : std::optional(*match);
}

std::vector<NodeId> SyntaxTree::findSubtree(NodeId id) const {
    std::vector<NodeId> ids{id};
    for (std::size_t index = 0; index < ids.size(); ++index) {
        std::ranges::copy(children_[ids[index]], std::back_inserter(ids));
    }
    std::ranges::sort(ids);
    return ids;
}

std::vector<NodeId> SyntaxTree::findTermNodes() const {
    return std::views::iota(NodeId{0}, nodes_.size()) |
           std::views::filter([&](NodeId id) { return nodes_[id].term.has_value(); }) |
           std::ranges::to<std::vector>();
}

std::string SyntaxTree::getDeterminer(NodeId id) const {
    if (const std::optional<NodeId> determiner = findChild(id, SyntaxRole::Determiner)) {
        return nodes_[*determiner].lemma;
    }
    if (nodes_[id].wordClass == WordClass::Pronoun) {
        const std::string word = normalizeLemma(nodes_[id].surfaceForm);
        for (const char* quantifier : {"not_every", "almost_every", "almost_no", "nearly_every", "nearly_no",
                                       "no", "some", "any", "every"}) {
            if (word.starts_with(quantifier)) {
                return quantifier;
            }
        }
    }
    return {};
}

bool SyntaxTree::isClause(NodeId id) const {
    const std::optional<NodeId> conjunct = findChild(id, SyntaxRole::Conjunct);
    return conjunct ? isClause(*conjunct) : nodes_[id].wordClass == WordClass::Verb;
}

std::string SyntaxTree::formatLabel(NodeId id) const {
    std::string text;
    for (const NodeId member : findSubtree(id)) {
        appendWord(text, nodes_[member].formatLabel());
    }
    return text;
}

std::string SyntaxTree::formatStructure() const {
    return formatSubtreeStructure(*this, root_);
}

SyntaxTree SyntaxTree::replaceNode(NodeId id, SyntaxNode node) const {
    SyntaxTree tree = *this;
    node.parent = nodes_[id].parent;
    node.role = nodes_[id].role;
    tree.nodes_[id] = std::move(node);
    return tree;
}

SyntaxTree SyntaxTree::insertSubtree(NodeId position, NodeId parent, std::vector<SyntaxNode> nodes) const {
    const auto shiftId = [&](NodeId id) { return id < position ? id : id + nodes.size(); };
    std::vector<SyntaxNode> mergedNodes = nodes_;
    for (SyntaxNode& node : mergedNodes) {
        node.parent = node.parent.transform(shiftId);
    }
    for (SyntaxNode& node : nodes) {
        node.parent = node.parent ? position + *node.parent : shiftId(parent);
    }
    mergedNodes.insert(mergedNodes.begin() + static_cast<std::ptrdiff_t>(position), nodes.begin(),
                       nodes.end());
    return SyntaxTree(std::move(mergedNodes), isQuestion_);
}

SyntaxTree SyntaxTree::removeSubtree(NodeId id) const {
    const std::vector<NodeId> removedIds = findSubtree(id);
    const auto shiftId = [&](NodeId oldId) {
        return oldId - static_cast<NodeId>(std::ranges::lower_bound(removedIds, oldId) - removedIds.begin());
    };
    std::vector<SyntaxNode> remainingNodes;
    for (NodeId oldId = 0; oldId < nodes_.size(); ++oldId) {
        if (!std::ranges::binary_search(removedIds, oldId)) {
            remainingNodes.push_back(nodes_[oldId]);
            remainingNodes.back().parent = nodes_[oldId].parent.transform(shiftId);
        }
    }
    return SyntaxTree(std::move(remainingNodes), isQuestion_);
}

} // namespace loewner
