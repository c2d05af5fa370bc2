#include "core/syntax/tree_draft.h"

#include <algorithm>

namespace loewner {

std::vector<NodeId> TreeDraft::findChildren(NodeId id) const {
    std::vector<NodeId> children;
    for (NodeId child = 0; child < nodes.size(); ++child) {
        if (nodes[child].parent == id) {
            children.push_back(child);
        }
    }
    return children;
}

std::optional<NodeId> TreeDraft::findChild(NodeId id, SyntaxRole role) const {
    const auto match = std::ranges::find_if(
        nodes, [&](const SyntaxNode& node) { return node.parent == id && node.role == role; });
    return match == nodes.end() ? std::nullopt : std::optional<NodeId>(match - nodes.begin());
}

std::vector<NodeId> TreeDraft::findConjuncts(NodeId id) const {
    std::vector<NodeId> conjuncts;
    for (const NodeId child : findChildren(id)) {
        if (nodes[child].role == SyntaxRole::Conjunct) {
            conjuncts.append_range(findConjuncts(child));
        }
    }
    return conjuncts.empty() ? std::vector{id} : conjuncts;
}

void TreeDraft::promoteChild(NodeId child, SyntaxRole oldParentRole) {
    const NodeId parentId = *nodes[child].parent;
    SyntaxNode& parent = nodes[parentId];
    for (const NodeId sibling : findChildren(parentId)) {
        nodes[sibling].parent = child;
    }
    nodes[child].parent = std::exchange(parent.parent, child);
    nodes[child].role = std::exchange(parent.role, oldParentRole);
    if (parent.gapRole) {
        nodes[child].gapRole = std::exchange(parent.gapRole, std::nullopt);
    }
    parent.wordClass = WordClass::FunctionWord;
    parent.tense = Tense::None;
    parent.isPassive = false;
}

void TreeDraft::applyPasses(std::initializer_list<void (*)(TreeDraft&, NodeId)> passes) {
    for (const auto pass : passes) {
        for (NodeId id = nodes.size(); id-- > 0;) {
            pass(*this, id);
        }
    }
}

} // namespace loewner
