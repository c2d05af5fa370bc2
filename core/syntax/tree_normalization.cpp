#include "core/syntax/tree_draft.h"

#include <algorithm>

namespace loewner {
namespace {

bool isVerbPhrase(const TreeDraft& draft, NodeId id) {
    const NodeId first = draft.findConjuncts(id).front();
    return draft.nodes[first].wordClass == WordClass::Verb || draft.tokens[first].is(FunctionKind::Modal);
}

bool isPresentParticiple(const Token& token) {
    return token.hasInflection(PartOfSpeech::Verb, Inflection::PresentParticiple) ||
           (!token.getAnalysis(PartOfSpeech::Verb) && token.word.ends_with("ing"));
}

Tense findTense(const TreeDraft& draft, NodeId id) {
    const Token& token = draft.tokens[id];
    if (token.is(FunctionKind::Modal)) {
        return isInWordList(token.text, "will shall") ? Tense::Future : Tense::None;
    }
    if (isPresentParticiple(token) || token.text == "been" || token.text == "be" ||
        draft.nodes[id].isPassive) {
        return Tense::None;
    }
    if (token.hasInflection(PartOfSpeech::Verb, Inflection::Past)) {
        return Tense::Past;
    }
    const NodeId clause = draft.nodes[id].role == SyntaxRole::Conjunct ? *draft.nodes[id].parent : id;
    const bool isFinite = token.is(FunctionKind::Auxiliary) ||
                          token.hasInflection(PartOfSpeech::Verb, Inflection::ThirdPerson) ||
                          draft.findChild(id, SyntaxRole::Subject) ||
                          draft.findChild(clause, SyntaxRole::Subject) || draft.nodes[clause].gapRole;
    return isFinite ? Tense::Present : Tense::None;
}

/// "a, b and c" becomes one conjunction. One without a second conjunct becomes a Marker.
void flattenCoordination(TreeDraft& draft, NodeId id) {
    SyntaxNode& node = draft.nodes[id];
    if (node.wordClass != WordClass::Conjunction) {
        return;
    }
    if (draft.findConjuncts(id).size() == 1) {
        draft.promoteChild(*draft.findChild(id, SyntaxRole::Conjunct));
        return;
    }
    const auto isComma = [&](NodeId other) { return draft.tokens[other].is(FunctionKind::Punctuation); };
    if (isComma(id)) {
        node.lemma = "and";
    }
    if (node.role != SyntaxRole::Conjunct || draft.findChild(id, SyntaxRole::Subject)) {
        return;
    }
    const NodeId parent = *node.parent;
    if (isComma(parent) && !isComma(id)) {
        draft.promoteChild(id);
    } else if (isComma(id) || node.lemma == draft.nodes[parent].lemma) {
        for (const NodeId child : draft.findChildren(id)) {
            draft.nodes[child].parent = parent;
        }
        node.role = SyntaxRole::Marker;
        node.wordClass = WordClass::FunctionWord;
    }
}

/// The verb phrase of which `id` is an auxiliary, a modal or the "to".
std::optional<NodeId> findMainVerb(const TreeDraft& draft, NodeId id) {
    const Token& token = draft.tokens[id];
    if (draft.nodes[id].lemma == "get" && !draft.findChild(id, SyntaxRole::Object)) {
        const std::optional<NodeId> participle = draft.findChild(id, SyntaxRole::Predicate);
        return participle && draft.nodes[*participle].tense == Tense::Past ? participle : std::nullopt;
    }
    if (!token.is(FunctionKind::Auxiliary) && !token.is(FunctionKind::Modal) && token.text != "to") {
        return std::nullopt;
    }
    const bool isBe = token.function.lemma == "be";
    if (isBe && id > 0 && draft.tokens[id - 1].text == "there" && draft.nodes[id - 1].parent == id) {
        return std::nullopt;
    }
    for (const NodeId child : draft.findChildren(id)) {
        const SyntaxRole role = draft.nodes[child].role;
        const bool isArgument = role == SyntaxRole::Object || role == SyntaxRole::Predicate;
        if (child < id || (role != SyntaxRole::Complement && !isArgument)) {
            continue;
        }
        // "has to go" and "has a dog running" have main verbs.
        const std::optional<NodeId> marker = draft.findChild(child, SyntaxRole::Marker);
        const bool hasMarker =
            marker && *marker < child && isInWordList(draft.tokens[*marker].text, "to that");
        const bool isMatch = isVerbPhrase(draft, child) && (isBe || !isArgument) &&
                             (!hasMarker || token.text == "ought") &&
                             !draft.findChild(child, SyntaxRole::Subject);
        return isMatch ? std::optional(child) : std::nullopt;
    }
    return std::nullopt;
}

/// True of the second verb in "is sitting and is reading", once that auxiliary is folded.
bool hasOwnAuxiliary(const TreeDraft& draft, NodeId verb) {
    return isInWordList(draft.tokens[verb].text, "am is are was were") ||
           std::ranges::any_of(draft.findChildren(verb), [&](NodeId child) {
               return draft.nodes[child].wordClass == WordClass::FunctionWord &&
                      draft.tokens[child].text != "being" &&
                      (draft.tokens[child].is(FunctionKind::Auxiliary) ||
                       draft.tokens[child].is(FunctionKind::Modal));
           });
}

void foldAuxiliary(TreeDraft& draft, NodeId id) {
    const std::optional<NodeId> verbPhrase = findMainVerb(draft, id);
    if (!verbPhrase) {
        return;
    }
    const Token& token = draft.tokens[id];
    const SyntaxNode auxiliary = draft.nodes[id];
    for (const NodeId verbId : draft.findConjuncts(*verbPhrase)) {
        SyntaxNode& verb = draft.nodes[verbId];
        if (verbId != *verbPhrase && hasOwnAuxiliary(draft, verbId)) {
            continue;
        }
        verb.tense = auxiliary.tense;
        verb.isPerfect = verb.isPerfect || token.function.lemma == "have";
        if (isInWordList(auxiliary.lemma, "be get") && verb.wordClass == WordClass::Verb) {
            const bool isProgressive = verb.isPassive || isPresentParticiple(draft.tokens[verbId]);
            (isProgressive ? verb.isProgressive : verb.isPassive) = true;
        }
    }
    const bool isModal = token.is(FunctionKind::Modal) && auxiliary.tense != Tense::Future;
    draft.promoteChild(*verbPhrase, isModal ? SyntaxRole::Modal : SyntaxRole::Marker);
    if (const std::vector<NodeId> verbs = draft.findConjuncts(*verbPhrase);
        verbs.size() > 1 && hasOwnAuxiliary(draft, verbs.back())) {
        for (const NodeId child : draft.findChildren(*verbPhrase)) {
            if (child >= id && child < verbs[0] && draft.nodes[child].role != SyntaxRole::Subject &&
                draft.nodes[child].role != SyntaxRole::Conjunct) {
                draft.nodes[child].parent = verbs[0];
            }
        }
    }
}

/// A relative pronoun, the conjunction "that" and the 's of a possessive become Markers.
void foldMarker(TreeDraft& draft, NodeId id) {
    SyntaxNode& node = draft.nodes[id];
    const Token& token = draft.tokens[id];
    const std::optional<NodeId> clause = draft.findChild(id, SyntaxRole::Complement);
    const std::optional<NodeId> object = draft.findChild(id, SyntaxRole::Object);
    if (const std::optional<NodeId> possessor = draft.findChild(id, SyntaxRole::Possessor);
        possessor && token.text == "'s") {
        node.role = node.role == SyntaxRole::Determiner ? SyntaxRole::Possessor : node.role;
        draft.promoteChild(*possessor);
    } else if (clause && token.is(FunctionKind::RelativePronoun) &&
               (node.role == SyntaxRole::RelativeClause || token.text == "that")) {
        draft.promoteChild(*clause);
    } else if (clause && object && draft.tokens[*object].is(FunctionKind::RelativePronoun)) {
        // "the house in which I live"
        node.role = SyntaxRole::RelativeClause;
        node.gapRole = SyntaxRole::Modifier;
        draft.promoteChild(*clause, SyntaxRole::Modifier);
        node.wordClass = WordClass::Preposition;
    } else if (node.role == SyntaxRole::Determiner && node.wordClass == WordClass::Pronoun) {
        node.role = SyntaxRole::Possessor;
    }
}

/// A phrase after a coordination modifies the last conjunct. In "no cats or dogs" the determiner applies to
/// both.
void distributeOverConjuncts(TreeDraft& draft, NodeId id) {
    using enum SyntaxRole;
    const std::vector<NodeId> conjuncts = draft.findConjuncts(id);
    if (conjuncts.size() == 1) {
        return;
    }
    const NodeId last = conjuncts.back();
    std::vector<NodeId> children = draft.findChildren(id);
    children.append_range(draft.findChildren(conjuncts[0]));
    for (const NodeId child : children) {
        SyntaxNode& node = draft.nodes[child];
        if (child > last && (node.role == RelativeClause || node.role == Object ||
                             (node.role == Modifier && node.wordClass == WordClass::Preposition))) {
            node.parent = last;
        }
    }
    // "is not a teacher but a student"
    const std::optional<NodeId> parent = draft.nodes[id].parent;
    const std::optional<NodeId> negation = parent ? draft.findChild(*parent, Negation) : std::nullopt;
    if (negation && draft.nodes[id].lemma == "but" && *negation < conjuncts[0]) {
        draft.nodes[*negation].parent = conjuncts[0];
    }
    const std::optional<NodeId> determiner = draft.findChild(conjuncts[0], Determiner);
    const bool isLastBare =
        std::ranges::none_of(std::array{Determiner, Numeral, Possessor},
                             [&](SyntaxRole role) { return draft.findChild(last, role).has_value(); });
    if (determiner && isLastBare && draft.nodes[last].wordClass == WordClass::Noun &&
        !draft.tokens[last].isCapitalized() && !draft.findChild(conjuncts[0], Numeral) &&
        !draft.findChild(id, Determiner) && !isInWordList(draft.nodes[*determiner].lemma, "a the") &&
        (draft.nodes[id].lemma != "and" ||
         draft.nodes[last].isPlural == draft.nodes[conjuncts[0]].isPlural)) {
        draft.nodes[*determiner].parent = id;
    }
}

void normalizeCopula(TreeDraft& draft, NodeId id) {
    using enum SyntaxRole;
    const std::vector<NodeId> children = draft.findChildren(id);
    const auto expletive = std::ranges::find_if(children, [&](NodeId child) {
        return draft.tokens[child].text == "there" && (child < id || draft.nodes[child].role == Subject);
    });
    const auto noun = std::ranges::find_if(children, [&](NodeId child) {
        return child > id && draft.tokens[child].text != "there" &&
               (draft.nodes[child].role == Subject || draft.nodes[child].role == Object);
    });
    const bool isExistential = expletive != children.end() && noun != children.end();
    for (const NodeId child : children) {
        SyntaxNode& node = draft.nodes[child];
        if (!isExistential) {
            const bool isPlace = node.role == Modifier && child > id &&
                                 node.wordClass == WordClass::Preposition && !draft.findChild(id, Predicate);
            node.role = node.role == Object || isPlace ? Predicate : node.role;
        } else if (child == *expletive) {
            node.role = Expletive;
            node.wordClass = WordClass::FunctionWord;
        } else if (child == *noun) {
            node.role = Subject;
        } else if (child > *noun && node.role != Marker && node.wordClass != WordClass::Subordinator) {
            node.parent = *noun;
            const bool isClause = isVerbPhrase(draft, child);
            node.role = isClause ? RelativeClause : Modifier;
            node.gapRole = isClause ? std::optional(Subject) : std::nullopt;
        }
    }
}

void normalizePassive(TreeDraft& draft, NodeId id) {
    using enum SyntaxRole;
    const std::vector<NodeId> verbs = draft.findConjuncts(id);
    if (!std::ranges::all_of(verbs, [&](NodeId verb) { return draft.nodes[verb].isPassive; })) {
        return;
    }
    const SyntaxRole patientRole = draft.findChild(id, Object) ? IndirectObject : Object;
    if (const std::optional<NodeId> subject = draft.findChild(id, Subject)) {
        draft.nodes[*subject].role = patientRole;
    }
    if (draft.nodes[id].gapRole == Subject) {
        draft.nodes[id].gapRole = patientRole;
    }
    for (const NodeId child : draft.findChildren(id)) {
        const std::optional<NodeId> agent = draft.findChild(child, Object);
        if (draft.tokens[child].text == "by" && agent) {
            draft.nodes[child].role = Subject;
            draft.promoteChild(*agent);
            return;
        }
    }
}

void assignArgumentRoles(TreeDraft& draft, NodeId id) {
    if (!isVerbPhrase(draft, id)) {
        return;
    }
    if (draft.nodes[id].lemma == "be") {
        normalizeCopula(draft, id);
        return;
    }
    std::optional<NodeId> previousObject;
    for (const NodeId child : draft.findChildren(id)) {
        SyntaxNode& node = draft.nodes[child];
        if (node.role == SyntaxRole::Predicate &&
            (node.wordClass == WordClass::Preposition || node.wordClass == WordClass::Adverb)) {
            node.role = SyntaxRole::Modifier;
        } else if ((node.role == SyntaxRole::Predicate || node.role == SyntaxRole::Object) &&
                   isVerbPhrase(draft, child)) {
            node.role = SyntaxRole::Complement;
        } else if (node.role == SyntaxRole::Object && std::exchange(previousObject, child)) {
            draft.nodes[*draft.findChild(id, SyntaxRole::Object)].role = SyntaxRole::IndirectObject;
        }
    }
    normalizePassive(draft, id);
}

} // namespace

TreeDraft normalizeDependencies(std::span<const Token> tokens, std::span<const Dependency> dependencies) {
    TreeDraft draft{.tokens = {tokens.begin(), tokens.end()}, .nodes = {}};
    for (const auto& [token, dependency] : std::views::zip(tokens, dependencies)) {
        SyntaxNode node = createNode(token, dependency.wordClass, toPartOfSpeech(dependency.wordClass));
        node.parent = dependency.head;
        node.role = dependency.role;
        node.gapRole = dependency.gapRole;
        node.isPassive = dependency.isReducedPassive && !isPresentParticiple(token);
        node.isPlural =
            node.isPlural || (node.wordClass == WordClass::Pronoun && isInWordList(node.lemma, "we they"));
        draft.nodes.push_back(std::move(node));
    }
    for (NodeId id = 0; id < tokens.size(); ++id) {
        if (draft.nodes[id].wordClass == WordClass::Verb || tokens[id].is(FunctionKind::Modal)) {
            draft.nodes[id].tense = findTense(draft, id);
        }
    }
    draft.applyPasses({flattenCoordination, foldAuxiliary, foldMarker});
    normalizeNounPhrases(draft);
    draft.applyPasses({distributeOverConjuncts, assignArgumentRoles});
    return draft;
}

} // namespace loewner
