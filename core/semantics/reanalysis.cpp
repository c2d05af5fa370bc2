#include "core/semantics/reanalysis.h"

#include "core/base/text.h"
#include "core/semantics/logical_words.h"

#include <algorithm>

namespace loewner {
namespace {

SyntaxNode createCompoundPart(const Model& model, std::string_view word, bool isHead) {
    std::optional<Term> term = isHead ? std::nullopt : findTerm(model, word, PartOfSpeech::Adjective);
    const WordClass wordClass = term ? WordClass::Adjective : WordClass::Noun;
    term = term ? term : findTerm(model, word, PartOfSpeech::Noun);
    return {.wordClass = wordClass,
            .role = SyntaxRole::Modifier,
            .lemma = term ? term->getLemma() : normalizeLemma(word),
            .term = term,
            .surfaceForm = std::string(word)};
}

/// "tennis ball" becomes a ball, but "sea horse" no horse.
void splitCompounds(const Model& model, const WordComparer& comparer, Reanalysis& analysis,
                    const SyntaxTree& other) {
    for (NodeId id = analysis.tree.getNodeCount(); id-- > 0;) {
        SyntaxNode node = analysis.tree[id];
        const std::string text = node.surfaceForm;
        const std::vector<std::string_view> words = splitText(text, " _");
        if (node.wordClass != WordClass::Noun || node.isNegated || words.size() != 2 ||
            text.find_first_of(".+~") != std::string::npos ||
            std::ranges::contains(other.getNodes(), node.lemma, &SyntaxNode::lemma)) {
            continue;
        }
        const SyntaxNode head = createCompoundPart(model, words[1], true);
        if (!head.term || (node.term && (node.isName || comparer.areOpposed(*node.term, *head.term)))) {
            continue;
        }
        node.lemma = head.lemma;
        node.term = head.term;
        node.surfaceForm = head.surfaceForm;
        analysis.tree = analysis.tree.replaceNode(id, std::move(node))
                            .insertSubtree(id, id, {createCompoundPart(model, words[0], false)});
        const NodeId originalId = analysis.originalIds[id];
        analysis.originalIds.insert(analysis.originalIds.begin() + static_cast<std::ptrdiff_t>(id),
                                    originalId);
    }
}

bool isPremodifier(std::span<const SyntaxNode> nodes, NodeId id) {
    return nodes[id].role == SyntaxRole::Modifier && nodes[id].isContentWord() && nodes[id].parent > id &&
           nodes[*nodes[id].parent].wordClass == WordClass::Noun;
}

/// English does not mark the bracketing of "raw horse meat", so each word modifies the last.
void flattenPremodifiers(std::vector<SyntaxNode>& nodes) {
    for (NodeId id = nodes.size(); id-- > 0;) {
        SyntaxNode& node = nodes[id];
        if (node.parent <= id || !isPremodifier(nodes, *node.parent) || isNonNarrowingModifier(node)) {
            continue;
        }
        const bool isNominal =
            node.wordClass == WordClass::Noun || nodes[*node.parent].wordClass == WordClass::Noun;
        if (node.role == SyntaxRole::Determiner || (isNominal && node.wordClass != WordClass::Adverb)) {
            node.parent = nodes[*node.parent].parent;
        }
    }
}

/// Makes `object` the head of "a group of `object`". A head that says more than "some" becomes a modifier.
void removePartitive(std::vector<SyntaxNode>& nodes, NodeId head, NodeId preposition, NodeId object) {
    const bool hasDeterminer = std::ranges::any_of(nodes, [&](const SyntaxNode& node) {
        return node.parent == object &&
               (node.role == SyntaxRole::Determiner || node.role == SyntaxRole::Numeral);
    });
    const bool isVacuous = isVacuousPartitive(nodes[head]);
    for (SyntaxNode& node : nodes) {
        if (node.parent == head && node.role == SyntaxRole::Determiner && hasDeterminer &&
            isInWordList(node.lemma, "a the")) {
            node.role = SyntaxRole::Marker;
        }
        // "two large groups of men" counts and measures the groups.
        if (node.parent == head && (node.role == SyntaxRole::Determiner || &node > &nodes[head])) {
            node.parent = object;
        }
    }
    nodes[object].parent = nodes[head].parent;
    nodes[object].role = nodes[head].role;
    nodes[preposition].role = SyntaxRole::Marker;
    nodes[head].parent = object;
    const bool hasDependents = std::ranges::contains(nodes, std::optional(head), &SyntaxNode::parent);
    nodes[head].role = isVacuous && !hasDependents ? SyntaxRole::Marker : SyntaxRole::Modifier;
}

/// Rewrites "a group of men" as "men", and "the trunk of a tree" as "the tree trunk", where `other` does.
void regroupOfPhrases(std::vector<SyntaxNode>& nodes, const SyntaxTree& other) {
    for (NodeId object = 0; object < nodes.size(); ++object) {
        if (nodes[object].role != SyntaxRole::Object || nodes[object].wordClass != WordClass::Noun) {
            continue;
        }
        const NodeId preposition = *nodes[object].parent;
        const std::optional<NodeId> head = nodes[preposition].parent;
        if (!isInWordList(nodes[preposition].lemma, "of for") || !head ||
            nodes[*head].wordClass != WordClass::Noun) {
            continue;
        }
        const bool isCompoundInOther =
            std::ranges::any_of(std::views::iota(NodeId{0}, other.getNodeCount()), [&](NodeId id) {
                return isPremodifier(other.getNodes(), id) && other[id].lemma == nodes[object].lemma;
            });
        const bool isQuantified = std::ranges::any_of(nodes, [&](const SyntaxNode& node) {
            return node.parent == object && node.role == SyntaxRole::Determiner &&
                   !isInWordList(node.lemma, "a the some");
        });
        if (isQuantified) {
            continue;
        }
        if (isCompoundInOther) {
            nodes[object].parent = head;
            nodes[object].role = SyntaxRole::Modifier;
            nodes[preposition].role = SyntaxRole::Marker;
        } else if (nodes[preposition].lemma == "of" && isPartitiveNoun(nodes[*head]) &&
                   !std::ranges::contains(other.getNodes(), nodes[*head].lemma, &SyntaxNode::lemma)) {
            removePartitive(nodes, *head, preposition, object);
        }
    }
}

} // namespace

Reanalysis createInitialAnalysis(const SyntaxTree& tree, const SyntaxTree& other) {
    Reanalysis analysis{tree,
                        std::views::iota(NodeId{0}, tree.getNodeCount()) | std::ranges::to<std::vector>()};
    if (SyntaxNode root = tree[tree.getRoot()];
        root.wordClass == WordClass::Any && other.isClause(other.getRoot())) {
        root.wordClass = WordClass::Verb;
        analysis.tree = tree.replaceNode(tree.getRoot(), std::move(root));
    }
    return analysis;
}

std::array<Reanalysis, 2> regroupNounPhrases(const Model& model, const WordComparer& comparer,
                                             const Reanalysis& first, const Reanalysis& second) {
    std::array analyses{first, second};
    splitCompounds(model, comparer, analyses[0], second.tree);
    splitCompounds(model, comparer, analyses[1], first.tree);
    for (const std::size_t index : {0, 1}) {
        std::vector<SyntaxNode> nodes = analyses[index].tree.getNodes();
        flattenPremodifiers(nodes);
        regroupOfPhrases(nodes, analyses[1 - index].tree);
        analyses[index].tree = SyntaxTree(std::move(nodes));
    }
    return analyses;
}

} // namespace loewner
