#include "core/syntax/tree_draft.h"

#include <algorithm>

namespace loewner {
namespace {

/// "some of the dogs" has the tree of "some dogs".
void foldPartitive(TreeDraft& draft, NodeId id) {
    const SyntaxNode& node = draft.nodes[id];
    const NodeId preposition = id + 1;
    if ((node.wordClass != WordClass::Determiner && node.wordClass != WordClass::Numeral) ||
        preposition == draft.nodes.size() || draft.tokens[preposition].text != "of" ||
        draft.nodes[preposition].parent != id) {
        return;
    }
    if (const std::optional<NodeId> noun = draft.findChild(preposition, SyntaxRole::Object)) {
        const WordClass wordClass = node.wordClass;
        draft.promoteChild(*noun);
        draft.promoteChild(*noun, SyntaxRole::Determiner);
        draft.nodes[id].wordClass = wordClass;
    } else {
        draft.nodes[preposition].role = SyntaxRole::Marker;
    }
}

/// The library reads "a crowd of" as a determiner. The crowd is the head.
void promoteCollectiveNoun(TreeDraft& draft, NodeId id) {
    SyntaxNode& node = draft.nodes[id];
    if (node.role != SyntaxRole::Determiner || !draft.tokens[id].isContentWord() || *node.parent < id + 2 ||
        draft.tokens[id + 1].text != "of" || draft.nodes[id + 1].parent != id) {
        return;
    }
    SyntaxNode& member = draft.nodes[*node.parent];
    node.parent = std::exchange(member.parent, id + 1);
    node.role = std::exchange(member.role, SyntaxRole::Object);
}

/// In "a small kitchen knife" every word before the head depends on the head.
void flattenPremodifiers(TreeDraft& draft, NodeId id) {
    const SyntaxNode& node = draft.nodes[id];
    const bool isNominal = node.wordClass == WordClass::Noun || node.wordClass == WordClass::Adjective;
    if (!isNominal || node.role != SyntaxRole::Modifier || *node.parent < id ||
        draft.nodes[*node.parent].wordClass != WordClass::Noun) {
        return;
    }
    for (const NodeId child : draft.findChildren(id)) {
        // The words of a name stay together.
        const bool isInName = draft.tokens[child].isCapitalized() && draft.tokens[id].isCapitalized();
        if (child < id && draft.nodes[child].wordClass != WordClass::Adverb &&
            draft.nodes[child].role != SyntaxRole::Negation && !isInName) {
            draft.nodes[child].parent = node.parent;
        }
    }
}

/// Leaves a noun at most one Determiner.
void classifyDeterminers(TreeDraft& draft, NodeId id) {
    std::vector<NodeId> determiners;
    for (const NodeId child : draft.findChildren(id)) {
        SyntaxNode& node = draft.nodes[child];
        if (node.wordClass == WordClass::Numeral && child < id &&
            (node.role == SyntaxRole::Determiner || node.role == SyntaxRole::Modifier)) {
            node.role = SyntaxRole::Numeral;
        } else if (node.role == SyntaxRole::Determiner) {
            determiners.push_back(child);
        }
    }
    const std::optional<NodeId> numeral = draft.findChild(id, SyntaxRole::Numeral);
    // "at least a few"
    const bool startsWithBound =
        !numeral && determiners.size() > 1 && draft.tokens[determiners[0]].is(FunctionKind::Bound);
    for (const NodeId determiner : determiners) {
        SyntaxNode& node = draft.nodes[determiner];
        const bool isPartitive =
            determiner > 0 && draft.tokens[determiner - 1].text == "of" && numeral && *numeral < determiner;
        if (determiner != determiners[startsWithBound ? 1 : 0] || isPartitive) {
            node.role =
                isInWordList(node.lemma, "the these those") ? SyntaxRole::Marker : SyntaxRole::Modifier;
        }
    }
}

} // namespace

void normalizeNounPhrases(TreeDraft& draft) {
    draft.applyPasses({foldPartitive, promoteCollectiveNoun, flattenPremodifiers, classifyDeterminers});
}

} // namespace loewner
