// Turns the nodes of a draft into the model's words.

#include "core/base/text.h"
#include "core/syntax/tree_draft.h"

#include <algorithm>

namespace loewner {
namespace {

bool isMergedNode(const SyntaxNode& node) {
    return node.surfaceForm.empty();
}

/// Whether `head` can stand for the nodes `first` to `last`: the others have no dependents beyond them.
bool canMergeNodes(const TreeDraft& draft, NodeId first, NodeId last, NodeId head) {
    const auto isInside = [&](std::optional<NodeId> id) { return id >= first && id <= last; };
    for (NodeId id = 0; id < draft.nodes.size(); ++id) {
        const SyntaxNode& node = draft.nodes[id];
        const bool isBlocked =
            !isInside(id) ? isInside(node.parent) && node.parent != head && !isMergedNode(node)
            : id == head  ? isInside(node.parent)
                          : isMergedNode(node) || !node.parent || (id < head && !isInside(node.parent)) ||
                                node.role == SyntaxRole::Determiner || node.role == SyntaxRole::Numeral;
        if (isBlocked ||
            (isInside(id) && ((id > first && node.isNegated) || (id < last && !node.rule.empty())))) {
            return false;
        }
    }
    return true;
}

void mergeNodes(TreeDraft& draft, NodeId first, NodeId last, NodeId head, Token token) {
    const WordClass wordClass = draft.nodes[head].wordClass;
    const SyntaxNode word = createNode(token, wordClass, toPartOfSpeech(wordClass));
    for (NodeId id = first; id <= last; ++id) {
        draft.nodes[id].surfaceForm.clear();
    }
    SyntaxNode& node = draft.nodes[head];
    node.lemma = word.lemma;
    node.surfaceForm = word.surfaceForm;
    node.wordNumber = word.wordNumber;
    node.isNegated = word.isNegated;
    node.rule = word.rule;
    node.isPlural = node.isPlural || word.isPlural;
    draft.tokens[head] = std::move(token);
}

Token joinDraftTokens(const Model& model, const TreeDraft& draft, NodeId first, NodeId last) {
    return joinTokens(model, std::span(draft.tokens).subspan(first, last - first + 1));
}

/// "John Smith", and the idioms of Link Grammar's dictionary.
void mergeJoinedTokens(const Model& model, TreeDraft& draft, std::span<const Dependency> dependencies,
                       NodeId head) {
    NodeId first = head;
    while (first > 0 && dependencies[first - 1].joinsNextToken) {
        --first;
    }
    if (first < head && !dependencies[head].joinsNextToken && canMergeNodes(draft, first, head, head)) {
        mergeNodes(draft, first, head, head, joinDraftTokens(model, draft, first, head));
    }
}

/// "tennis ball", "bird of prey"
void mergeCompoundNoun(const Model& model, TreeDraft& draft, NodeId head) {
    constexpr auto extents = std::to_array<std::pair<NodeId, NodeId>>({{3, 0}, {2, 0}, {0, 2}, {1, 0}});
    for (const auto& [leftCount, rightCount] : extents) {
        const NodeId first = head - leftCount;
        const NodeId last = head + rightCount;
        if (leftCount > head || last >= draft.nodes.size() ||
            (rightCount > 0 && draft.nodes[head + 1].wordClass != WordClass::Preposition) ||
            !canMergeNodes(draft, first, last, head)) {
            continue;
        }
        if (Token token = joinDraftTokens(model, draft, first, last); token.getAnalysis(PartOfSpeech::Noun)) {
            mergeNodes(draft, first, last, head, std::move(token));
            return;
        }
    }
}

/// "picks it up" has the lemma pick_up. Without such a lemma, "skis down a hill" has a preposition.
void resolveParticle(const Model& model, TreeDraft& draft, NodeId particleId, bool mergesCompounds) {
    SyntaxNode& particle = draft.nodes[particleId];
    if (!particle.parent || !draft.findChildren(particleId).empty()) {
        return;
    }
    SyntaxNode& verb = draft.nodes[*particle.parent];
    Token& token = draft.tokens[*particle.parent];
    const std::string lemma = verb.lemma + "_" + particle.lemma;
    const std::optional<NodeId> object = draft.findChild(*particle.parent, SyntaxRole::Object);
    if (model.getDictionary().getSenses(lemma, PartOfSpeech::Verb).empty()) {
        if (object > particleId && particleId > particle.parent &&
            draft.tokens[particleId].is(FunctionKind::Preposition)) {
            particle.wordClass = WordClass::Preposition;
            draft.nodes[*object].parent = particleId;
        }
    } else if (mergesCompounds && verb.wordClass == WordClass::Verb && !verb.isCopula() &&
               !token.selectsSenses()) {
        verb.lemma = token.word = token.text = lemma;
        particle.role = SyntaxRole::Marker;
        particle.wordClass = WordClass::FunctionWord;
    }
}

/// After a modal, "to" or "do", "lay" and "found" are not past tenses.
void resolveInfinitive(const Model& model, TreeDraft& draft, NodeId id) {
    SyntaxNode& verb = draft.nodes[id];
    Token& token = draft.tokens[id];
    if (verb.wordClass != WordClass::Verb || verb.isPassive || verb.isPerfect || token.selectsSenses() ||
        !token.hasInflection(PartOfSpeech::Verb, Inflection::Past) ||
        model.getLexicon().getSenses(token.word, PartOfSpeech::Verb).empty()) {
        return;
    }
    if (std::ranges::any_of(draft.findChildren(id), [&](NodeId child) {
            return draft.tokens[child].is(FunctionKind::Modal) ||
                   (draft.nodes[child].role == SyntaxRole::Marker &&
                    isInWordList(draft.nodes[child].lemma, "to do"));
        })) {
        verb.lemma = token.word;
        token.word = token.text = verb.lemma + ".v";
    }
}

/// A given name has no term, since WordNet's Tom and John are not the ones meant, unless it names a place.
void findNodeTerm(const Model& model, const Token& token, bool isGivenName, SyntaxNode& node) {
    const PartOfSpeech pos = toPartOfSpeech(node.wordClass);
    if (pos == PartOfSpeech::Any || node.isCopula()) {
        return;
    }
    node.term = token.selectsSenses() ? parseTerm(model, token.text, pos) : findTerm(model, token.word, pos);
    if (pos != PartOfSpeech::Noun || !token.isCapitalized() || node.isPlural) {
        return;
    }
    const std::vector<SynsetId> synsets =
        node.term ? node.term->findSynsets(model.getLexicon()) : std::vector<SynsetId>();
    const Lexicon& lexicon = model.getLexicon();
    const bool isInstance = !synsets.empty() && std::ranges::contains(lexicon.getParents(synsets[0]),
                                                                      LinkKind::Instance, &Link::kind);
    node.isName = isGivenName || isInstance || !token.getAnalysis(PartOfSpeech::Noun);
    if (isGivenName && token.taggedPos == PartOfSpeech::Any && !token.word.contains('_') &&
        (!isInstance || lexicon.getLexicographerFile(synsets[0]) != LexicographerFile::NounLocation)) {
        node.term.reset();
        node.lemma = token.word;
    }
}

} // namespace

SyntaxTree buildSyntaxTree(const Model& model, TreeDraft draft, std::span<const Dependency> dependencies,
                           bool mergesCompounds) {
    const bool isQuestionTree = isQuestion(draft.tokens);
    for (NodeId id = draft.nodes.size(); id-- > 0;) {
        if (isMergedNode(draft.nodes[id])) {
            continue;
        }
        mergeJoinedTokens(model, draft, dependencies, id);
        if (mergesCompounds && draft.nodes[id].wordClass == WordClass::Noun) {
            mergeCompoundNoun(model, draft, id);
        }
        if (dependencies[id].isParticle || (draft.nodes[id].wordClass == WordClass::Adverb &&
                                            draft.tokens[id].is(FunctionKind::Preposition))) {
            resolveParticle(model, draft, id, mergesCompounds);
        }
        resolveInfinitive(model, draft, id);
    }
    std::vector<NodeId> newIds(draft.nodes.size());
    std::vector<SyntaxNode> nodes;
    for (NodeId id = 0; id < draft.nodes.size(); ++id) {
        newIds[id] = nodes.size();
        if (!isMergedNode(draft.nodes[id])) {
            nodes.push_back(std::move(draft.nodes[id]));
            findNodeTerm(model, draft.tokens[id], dependencies[id].isGivenName, nodes.back());
        }
    }
    for (SyntaxNode& node : nodes) {
        node.parent = node.parent.transform([&](NodeId id) { return newIds[id]; });
    }
    return SyntaxTree(std::move(nodes), isQuestionTree);
}

} // namespace loewner
