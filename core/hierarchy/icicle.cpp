#include "core/hierarchy/icicle.h"

#include "core/hierarchy/neighbors.h"
#include "core/lexicon/traversal.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace loewner {
namespace {

struct IcicleTreeNode {
    SynsetId synset = 0;
    std::size_t parentIndex = 0;
};

/// Follows the parent links of largest weight until the lexicon's depth limit, a root or a cycle.
SynsetId findTopmostAncestor(const Lexicon& lexicon, SynsetId synset) {
    std::set<SynsetId> visited{synset};
    while (!lexicon.getParents(synset).empty() && std::ssize(visited) <= lexicon.getMaxDepth()) {
        const SynsetId parent = std::ranges::max(lexicon.getParents(synset), {}, &Link::weight).target;
        if (!visited.insert(parent).second) {
            break;
        }
        synset = parent;
    }
    return synset;
}

/// Whether `synset` occurs on the path from the node at `index` to the root, which has index 0.
bool isOnRootPath(std::span<const IcicleTreeNode> tree, std::size_t index, SynsetId synset) {
    while (index > 0 && tree[index].synset != synset) {
        index = tree[index].parentIndex;
    }
    return tree[index].synset == synset;
}

} // namespace

std::vector<IcicleCell> buildIcicle(const Model& model, const Term& word, const std::optional<Term>& root,
                                    const TaskContext& context) {
    constexpr double minCellWidth = 0.004;
    constexpr int maxLevel = 18;
    const Lexicon& lexicon = model.getLexicon();
    const SynsetId wordSense = findMainSense(model, word);
    const SynsetId rootSense = root ? findMainSense(model, *root) : findTopmostAncestor(lexicon, wordSense);
    std::vector<SynsetId> pathByLevel = findPathToAncestor(lexicon, wordSense, {&rootSense, 1});
    std::ranges::reverse(pathByLevel);

    std::vector<IcicleCell> cells{
        {.size = countSubtreeLemmas(lexicon, rootSense), .isOnPath = !pathByLevel.empty()}};
    // Parallel to `cells`. A synset with two parents appears under both, but never under itself.
    std::vector<IcicleTreeNode> tree{{.synset = rootSense}};
    for (std::size_t index = 0; index < cells.size(); ++index) {
        context.throwIfCancelled();
        cells[index].id = createSelector(lexicon, tree[index].synset).formatText();
        cells[index].title = lexicon.getTitle(tree[index].synset);
        const IcicleCell parent = cells[index];
        if (parent.level == std::min(maxLevel, lexicon.getMaxDepth())) {
            continue;
        }
        const std::vector<SizedSynset> children = getChildrenBySize(lexicon, tree[index].synset);
        // The sizes of children that share lemmas can sum to more than their parent's.
        const std::size_t totalSize =
            std::max(parent.size, std::ranges::fold_left(children | std::views::transform(&SizedSynset::size),
                                                         0UZ, std::plus()));
        const int level = parent.level + 1;
        double start = parent.start;
        for (const auto& [synset, size] : children) {
            const double width = parent.width * static_cast<double>(size) / static_cast<double>(totalSize);
            const bool isOnPath =
                parent.isOnPath && level < std::ssize(pathByLevel) && pathByLevel[level] == synset;
            if (isOnPath || (width >= minCellWidth && !isOnRootPath(tree, index, synset))) {
                cells.push_back(
                    {.size = size, .level = level, .start = start, .width = width, .isOnPath = isOnPath});
                tree.push_back({synset, index});
            }
            start += width;
        }
    }
    return cells;
}

} // namespace loewner
