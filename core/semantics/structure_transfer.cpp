#include "core/semantics/logical_words.h"
#include "core/semantics/reanalysis.h"
#include "core/semantics/word_alignment.h"

#include <algorithm>

namespace loewner {
namespace {

/// For each node of the donor, the node of the other tree that takes its place.
using NodeMap = std::vector<std::optional<NodeId>>;

bool isIndefiniteArticle(const SyntaxNode& node) {
    return node.role == SyntaxRole::Determiner && isInWordList(node.lemma, "a some any");
}

/// Each word of `gap` replaces one of the donor's, the last first. An indefinite article needs no
/// counterpart.
bool mapReplacements(const SyntaxTree& tree, const SyntaxTree& donor, const AlignmentGap& gap, NodeMap& map) {
    auto candidate = gap.otherIds.rbegin();
    for (const NodeId id : gap.ids | std::views::reverse) {
        const auto replaced = std::find_if(candidate, gap.otherIds.rend(), [&](NodeId donorId) {
            const SyntaxNode& node = donor[donorId];
            return tree[id].wordClass == WordClass::Determiner
                       ? node.role == SyntaxRole::Determiner || node.role == SyntaxRole::Numeral
                       : tree[id].isContentWord() && node.isContentWord();
        });
        if (replaced != gap.otherIds.rend()) {
            map[*replaced] = id;
            candidate = replaced + 1;
        } else if (!isIndefiniteArticle(tree[id])) {
            return false;
        }
    }
    return true;
}

/// Reattaches the nodes whose parents `map` omits. Returns false if an omitted node is not dispensable.
bool closeGaps(std::vector<SyntaxNode>& nodes, const NodeMap& map, bool omitsAuxiliaries) {
    using enum SyntaxRole;
    for (NodeId id = 0; id < nodes.size(); ++id) {
        if (map[id]) {
            continue;
        }
        std::vector<NodeId> orphans;
        for (NodeId child = 0; child < nodes.size(); ++child) {
            if (map[child] && nodes[child].parent == id) {
                orphans.push_back(child);
            }
        }
        const SyntaxNode& node = nodes[id];
        const auto isConjunct = [&](NodeId child) { return nodes[child].role == Conjunct; };
        if (std::ranges::count_if(orphans, isConjunct) == 1) {
            const NodeId conjunct = *std::ranges::find_if(orphans, isConjunct);
            for (const NodeId orphan : orphans) {
                nodes[orphan].parent = conjunct;
            }
            nodes[conjunct].parent = node.parent;
            nodes[conjunct].role = node.role;
            continue;
        }
        const bool hasParent = node.parent && map[*node.parent];
        const bool isRequired =
            node.role == Subject || node.role == Predicate ||
            (node.role == Marker && !isPunctuationNode(node) && (!omitsAuxiliaries || node.lemma != "be")) ||
            (node.role == Object && hasParent && nodes[*node.parent].wordClass != WordClass::Verb);
        if (!node.parent || (hasParent && isRequired)) {
            return false;
        }
    }
    for (NodeId id = 0; id < nodes.size(); ++id) {
        // Only a later modifier can move up: "drinks coffee [with milk] in the morning".
        for (std::optional<NodeId>& parent = nodes[id].parent; map[id] && parent && !map[*parent];
             parent = nodes[*parent].parent) {
            if (nodes[id].role != Modifier || id < *parent || !nodes[*parent].parent) {
                return false;
            }
        }
    }
    return true;
}

/// `word` in the position of the donor's `node`.
SyntaxNode substituteWord(const Model& model, SyntaxNode node, const SyntaxNode& word) {
    if (word.wordClass == WordClass::Determiner) {
        node.wordClass = word.wordClass;
        node.numericValue = std::nullopt;
        node.term = std::nullopt;
    } else if (word.wordClass == node.wordClass) {
        node.term = word.term;
        node.tense = word.tense;
    } else {
        node.term =
            findTerm(model, word.surfaceForm, node.term ? node.term->getPartOfSpeech() : PartOfSpeech::Any);
    }
    node.lemma = node.term ? node.term->getLemma() : word.lemma;
    node.surfaceForm = word.surfaceForm;
    node.isNegated = word.isNegated;
    node.isPlural = word.isPlural;
    node.isName = word.isName;
    return node;
}

std::optional<Reanalysis> applyProjection(const Model& model, const Reanalysis& analysis,
                                          const SyntaxTree& donor, const WordAlignment& alignment) {
    NodeMap map = alignment.idByOtherId;
    std::vector<SyntaxNode> nodes = donor.getNodes();
    const auto mapGap = [&](const AlignmentGap& gap) {
        return mapReplacements(analysis.tree, donor, gap, map);
    };
    if (!std::ranges::all_of(alignment.gaps, mapGap) || !closeGaps(nodes, map, alignment.omitsAuxiliaries)) {
        return std::nullopt;
    }
    std::vector<SyntaxNode> projectedNodes;
    std::vector<NodeId> originalIds;
    for (NodeId id = 0; id < nodes.size(); ++id) {
        if (!map[id]) {
            continue;
        }
        SyntaxNode& node = projectedNodes.emplace_back(
            alignment.idByOtherId[id] ? nodes[id]
                                      : substituteWord(model, nodes[id], analysis.tree[*map[id]]));
        node.parent = node.parent.transform([&](NodeId parent) {
            return static_cast<NodeId>(
                std::ranges::count_if(map | std::views::take(parent), &std::optional<NodeId>::has_value));
        });
        originalIds.push_back(analysis.originalIds[*map[id]]);
    }
    return Reanalysis{SyntaxTree(std::move(projectedNodes)), std::move(originalIds)};
}

/// Whether `node` can be part of a phrase that only narrows.
bool isNarrowingWord(const SyntaxNode& node) {
    using enum WordClass;
    return node.role != SyntaxRole::Negation && node.wordClass != Conjunction &&
           node.wordClass != Subordinator &&
           !isInWordList(node.lemma, "no every all each few only without except but than");
}

/// The noun of `tree` that the words `ids`, which come before its node `next`, modify.
std::optional<NodeId> findPremodifiedNoun(const std::vector<SyntaxNode>& nodes, std::span<const NodeId> ids,
                                          NodeId next) {
    // "likes [washing] dishes" has a verb, and "the [washing] machine" a modifier.
    const bool followsArticle = ids.front() > 0 && (nodes[ids.front() - 1].role == SyntaxRole::Determiner ||
                                                    nodes[ids.front() - 1].wordClass == WordClass::Adjective);
    const bool areModifiers = std::ranges::all_of(ids, [&](NodeId id) {
        return nodes[id].isContentWord() && (followsArticle || nodes[id].wordClass != WordClass::Verb);
    });
    while (nodes[next].role == SyntaxRole::Modifier && nodes[next].parent > next &&
           nodes[next].isContentWord()) {
        next = *nodes[next].parent;
    }
    return areModifiers && nodes[next].wordClass == WordClass::Noun ? std::optional(next) : std::nullopt;
}

/// The word that `ids` modify, if they are modifiers before a noun, a prepositional phrase or a relative
/// clause.
std::optional<NodeId> findGraftHost(const std::vector<SyntaxNode>& nodes, std::span<const NodeId> ids) {
    using enum WordClass;
    if (!std::ranges::all_of(ids, [&](NodeId id) { return isNarrowingWord(nodes[id]); })) {
        return std::nullopt;
    }
    const NodeId next = ids.back() + 1;
    if (next < nodes.size() &&
        std::ranges::contains(std::array{Noun, Adjective, Determiner, Numeral, Pronoun},
                              nodes[next].wordClass)) {
        return findPremodifiedNoun(nodes, ids, next);
    }
    if (ids.front() == 0 || ids.size() == 1 || !nodes[ids.front() - 1].isContentWord()) {
        return std::nullopt;
    }
    const SyntaxNode& first = nodes[ids.front()];
    const bool isRelativeClause =
        nodes[ids.front() - 1].wordClass == Noun && (isInWordList(first.lemma, "that who which to") ||
                                                     (first.wordClass == Verb && first.tense == Tense::None));
    return first.wordClass == Preposition || isRelativeClause ? std::optional(ids.front() - 1) : std::nullopt;
}

std::optional<Reanalysis> applyGraft(const Reanalysis& analysis, const SyntaxTree& donor,
                                     const WordAlignment& alignment) {
    const NodeMap& map = alignment.idByOtherId;
    const auto findId = [&](NodeId donorId) {
        return static_cast<NodeId>(std::ranges::find(map, donorId) - map.begin());
    };
    if (alignment.omitsAuxiliaries || alignment.gaps.empty() || findId(donor.getRoot()) == map.size() ||
        std::ranges::any_of(alignment.gaps, [](const AlignmentGap& gap) { return !gap.ids.empty(); })) {
        return std::nullopt;
    }
    std::vector<SyntaxNode> nodes = analysis.tree.getNodes();
    for (NodeId id = 0; id < nodes.size(); ++id) {
        if (map[id]) {
            nodes[id] = donor[*map[id]];
            nodes[id].parent = nodes[id].parent.transform(findId);
        } else {
            nodes[id].parent = findId(donor.getRoot());
        }
        if (nodes[id].parent == map.size()) {
            return std::nullopt;
        }
    }
    // The inserted words are only ever added or dropped together, so their own structure does not matter.
    for (const AlignmentGap& gap : alignment.gaps) {
        const std::optional<NodeId> host = findGraftHost(nodes, gap.otherIds);
        if (!host || !map[*host]) {
            return std::nullopt;
        }
        for (const NodeId id : gap.otherIds) {
            const bool hasMeaning =
                nodes[id].isContentWord() || nodes[id].wordClass == WordClass::Preposition;
            nodes[id].role = hasMeaning ? SyntaxRole::Modifier : SyntaxRole::Marker;
            nodes[id].parent = host;
        }
    }
    return Reanalysis{SyntaxTree(std::move(nodes)), analysis.originalIds};
}

} // namespace

std::optional<Reanalysis> transferStructure(const Model& model, const Reanalysis& analysis,
                                            const SyntaxTree& donor) {
    for (const bool isReversed : {false, true}) {
        std::optional<Reanalysis> result =
            alignWords(analysis.tree, donor, isReversed).and_then([&](const WordAlignment& alignment) {
                return applyProjection(model, analysis, donor, alignment);
            });
        if (!result) {
            result =
                alignWords(donor, analysis.tree, isReversed).and_then([&](const WordAlignment& alignment) {
                    return applyGraft(analysis, donor, alignment);
                });
        }
        if (result) {
            return result;
        }
    }
    return std::nullopt;
}

} // namespace loewner
