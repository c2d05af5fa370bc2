#include "core/syntax/phrase_editing.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/model.h"
#include "core/syntax/function_words.h"
#include "core/syntax/inflection.h"
#include "core/syntax/parser.h"
#include "core/syntax/tree_text.h"

#include <algorithm>

namespace loewner {
namespace {

/// A phrase's words while they are edited. Ids stay valid, since a removed node only loses its surface form.
class PhraseEditor {
public:
    PhraseEditor(const Model& model, const SyntaxTree& tree)
        : model_(model), tree_(tree), nodes_(tree.getNodes()), textsBefore_(nodes_.size() + 1),
          isRemoved_(nodes_.size()) {}

    SyntaxNode& getNode(NodeId id) { return nodes_[id]; }
    void insertBefore(NodeId position, std::string_view text) { appendWord(textsBefore_[position], text); }
    void removeNode(NodeId id) { isRemoved_[id] = true; }

    void removeSubtree(NodeId id) {
        for (const NodeId member : tree_.findSubtree(id)) {
            removeNode(member);
        }
    }

    void setTerm(NodeId id, const Term& term) {
        const WordForm form = findWordForm(id);
        nodes_[id].term = term;
        nodes_[id].lemma = term.getLemma();
        nodes_[id].isName = false;
        setWordForm(id, form);
        // The particle of a phrasal verb belongs to the old lemma.
        for (const NodeId marker : tree_.findChildren(id, SyntaxRole::Marker)) {
            if (marker > id && tree_[id].lemma.ends_with("_" + tree_[marker].lemma)) {
                removeNode(marker);
            }
        }
    }

    void setWordForm(NodeId id, WordForm form) {
        SyntaxNode& node = nodes_[id];
        if (!node.term) {
            node.surfaceForm = formatLemma(inflectLemma(model_.getDictionary(), node.lemma, form));
            return;
        }
        const std::string& lemma = node.term->getLemma();
        const std::string word = inflectLemma(model_.getDictionary(), lemma, form);
        const Term wholeLemma{{{lemma, node.term->getPartOfSpeech()}}, {}};
        // A form that the model would not resolve to this lemma is left uninflected.
        const std::optional<Term> resolved = findTerm(model_, word, node.term->getPartOfSpeech());
        const std::string& spelling = resolved && resolved->getLemma() == lemma ? word : lemma;
        node.surfaceForm = node.term == wholeLemma ? formatLemma(spelling)
                                                   : spelling + node.term->formatText().substr(lemma.size());
    }

    /// The auxiliary or modal that carries the verb's tense.
    std::optional<NodeId> findFiniteAuxiliary(NodeId verb) const {
        const std::vector<NodeId>& children = tree_.getChildren(verb);
        const auto auxiliary = std::ranges::find_if(children, [&](NodeId child) {
            const FunctionKind kind = classifyFunctionWord(tree_[child].lemma).kind;
            return tree_[child].wordClass == WordClass::FunctionWord &&
                   (kind == FunctionKind::Auxiliary || kind == FunctionKind::Modal);
        });
        return auxiliary == children.end() ? std::nullopt : std::optional(*auxiliary);
    }

    WordForm findWordForm(NodeId id) const {
        const SyntaxNode& node = tree_[id];
        const std::string word =
            normalizeLemma(node.surfaceForm.substr(0, node.surfaceForm.find_first_of(" _.")));
        if (node.wordClass != WordClass::Verb) {
            return node.isPlural ? WordForm::Plural : WordForm::Base;
        }
        if (node.isPassive || (node.isPerfect && !node.isProgressive)) {
            return WordForm::PastParticiple;
        }
        if (word == node.lemma.substr(0, node.lemma.find('_'))) {
            return WordForm::Base;
        }
        return word.ends_with("ing")       ? WordForm::PresentParticiple
               : node.tense == Tense::Past ? WordForm::Past
                                           : WordForm::ThirdPerson;
    }

    /// Makes the finite verb of the clause agree with a singular or plural subject.
    void setVerbNumber(NodeId verb, bool isPlural) {
        const NodeId finiteVerb = findFiniteAuxiliary(verb).value_or(verb);
        SyntaxNode& node = nodes_[finiteVerb];
        const Tense tense = tree_[verb].tense;
        if (node.wordClass == WordClass::Conjunction) {
            for (const NodeId conjunct : tree_.findChildren(verb, SyntaxRole::Conjunct)) {
                setVerbNumber(conjunct, isPlural);
            }
        } else if (node.lemma == "be") {
            const bool isPast = isInWordList(normalizeLemma(node.surfaceForm), "was were");
            node.surfaceForm = isPast ? (isPlural ? "were" : "was") : isPlural ? "are" : "is";
        } else if (tense == Tense::Present && (finiteVerb != verb || !node.isProgressive) &&
                   findWordForm(finiteVerb) != WordForm::PresentParticiple) {
            setWordForm(finiteVerb, isPlural ? WordForm::Base : WordForm::ThirdPerson);
        }
    }

    /// Without tags if that text has the intended words, and otherwise with them.
    std::string formatText() const {
        const std::string untaggedText = joinWords(TextStyle::Untagged);
        const std::string taggedText = joinWords(TextStyle::Tagged);
        try {
            const bool isSame = parsePhrase(model_, untaggedText).formatText() ==
                                parsePhrase(model_, taggedText).formatText();
            return isSame ? untaggedText : taggedText;
        } catch (const Error&) {
            return untaggedText;
        }
    }

private:
    std::string joinWords(TextStyle style) const {
        std::vector<std::string> words;
        for (NodeId id = 0; id <= nodes_.size(); ++id) {
            words.append_range(splitText(textsBefore_[id], " ") |
                               std::ranges::to<std::vector<std::string>>());
            if (id < nodes_.size() && !isRemoved_[id]) {
                words.push_back(formatInputWord(nodes_[id], style));
            }
        }
        std::string text;
        for (std::size_t index = 0; index < words.size(); ++index) {
            if (isInWordList(words[index], "a an A An") && index + 1 < words.size()) {
                words[index].replace(1, 1, startsWithVowelSound(normalizeLemma(words[index + 1])) ? "n" : "");
            }
            appendWord(text, words[index]);
        }
        return text;
    }

    static bool startsWithVowelSound(std::string_view word) {
        const auto hasPrefix = [&](std::string_view prefixes) {
            return std::ranges::any_of(splitText(prefixes, " "),
                                       [&](std::string_view prefix) { return word.starts_with(prefix); });
        };
        return hasPrefix("hour honest hono heir") ||
               (hasPrefix("a e i o u") && !hasPrefix("eu uni us ut one"));
    }

    const Model& model_;
    const SyntaxTree& tree_;
    std::vector<SyntaxNode> nodes_;
    /// The inserted text before each node, and after the last.
    std::vector<std::string> textsBefore_;
    std::vector<bool> isRemoved_;
};

/// Whether the determiner requires a plural noun. Nullopt if it allows either number.
std::optional<bool> findRequiredPlurality(std::string_view determiner) {
    const std::vector<std::string_view> words = splitText(determiner, " ");
    if (words.empty()) {
        return true;
    }
    if (isInWordList(words.back(), "the no some any")) {
        return words.back() == "some" ? std::optional(true) : std::nullopt;
    }
    return !isInWordList(words.back(), "a an every each this that one 1 another either neither");
}

void removeVerbNegation(PhraseEditor& editor, const SyntaxTree& tree, NodeId verb, NodeId negation) {
    editor.removeNode(negation);
    const std::optional<NodeId> auxiliary = editor.findFiniteAuxiliary(verb);
    if (auxiliary && tree[*auxiliary].lemma == "do" && tree[verb].wordClass == WordClass::Verb &&
        !tree.isQuestion()) {
        const std::string word = normalizeLemma(tree[*auxiliary].surfaceForm);
        editor.removeNode(*auxiliary);
        editor.setWordForm(verb, word == "did"    ? WordForm::Past
                                 : word == "does" ? WordForm::ThirdPerson
                                                  : WordForm::Base);
    }
}

void addVerbNegation(PhraseEditor& editor, const SyntaxTree& tree, NodeId verb) {
    const WordForm form = editor.findWordForm(verb);
    const std::optional<NodeId> auxiliary = editor.findFiniteAuxiliary(verb);
    if (auxiliary || tree[verb].isCopula()) {
        editor.insertBefore(auxiliary.value_or(verb) + 1, "not");
    } else if (form == WordForm::PresentParticiple || form == WordForm::PastParticiple ||
               (tree[verb].role == SyntaxRole::Complement && tree[verb].tense == Tense::None)) {
        editor.insertBefore(verb, "not");
    } else {
        editor.insertBefore(verb, form == WordForm::Past          ? "did not"
                                  : form == WordForm::ThirdPerson ? "does not"
                                                                  : "do not");
        editor.setWordForm(verb, WordForm::Base);
    }
}

/// The last node of the subtree that is not punctuation.
NodeId findLastWord(const SyntaxTree& tree, NodeId id) {
    std::vector<NodeId> ids = tree.findSubtree(id);
    std::erase_if(
        ids, [&](NodeId member) { return member != id && isInWordList(tree[member].surfaceForm, ", ?"); });
    return ids.back();
}

} // namespace

std::string replaceWord(const Model& model, const Phrase& phrase, NodeId id, const Term& term) {
    PhraseEditor editor(model, phrase.tree);
    editor.setTerm(id, term);
    return editor.formatText();
}

std::string swapWords(const Model& model, const Phrase& phrase, NodeId first, NodeId second) {
    const SyntaxTree& tree = phrase.tree;
    PhraseEditor editor(model, tree);
    if (tree[first].wordClass == tree[second].wordClass) {
        editor.setTerm(first, tree[second].term.value());
        editor.setTerm(second, tree[first].term.value());
        std::swap(editor.getNode(first).isNegated, editor.getNode(second).isNegated);
    } else {
        std::swap(editor.getNode(first), editor.getNode(second));
    }
    return editor.formatText();
}

std::string setDeterminer(const Model& model, const Phrase& phrase, NodeId noun,
                          std::string_view determiner) {
    const SyntaxTree& tree = phrase.tree;
    PhraseEditor editor(model, tree);
    NodeId position = noun;
    for (const NodeId child : tree.getChildren(noun)) {
        using enum SyntaxRole;
        if (std::ranges::contains(std::array{Determiner, Numeral, Possessor}, tree[child].role) ||
            (tree[child].role == Marker && isInWordList(tree[child].lemma, "of the these those"))) {
            editor.removeSubtree(child);
        } else if (tree[child].role == Modifier) {
            position = std::min(position, tree.findSubtree(child).front());
        }
    }
    editor.insertBefore(position, determiner);
    const bool isPlural = findRequiredPlurality(determiner).value_or(tree[noun].isPlural);
    if (isPlural != tree[noun].isPlural) {
        editor.setWordForm(noun, isPlural ? WordForm::Plural : WordForm::Base);
        const std::optional<NodeId> verb = tree[noun].parent;
        if (verb && tree.isClause(*verb) &&
            (tree[noun].role == (tree[*verb].isPassive ? SyntaxRole::Object : SyntaxRole::Subject))) {
            editor.setVerbNumber(*verb, isPlural);
        }
        for (const NodeId clause : tree.findChildren(noun, SyntaxRole::RelativeClause)) {
            if (tree[clause].gapRole == (tree[clause].isPassive ? SyntaxRole::Object : SyntaxRole::Subject)) {
                editor.setVerbNumber(clause, isPlural);
            }
        }
    }
    return editor.formatText();
}

std::string toggleNegation(const Model& model, const Phrase& phrase, NodeId id) {
    const SyntaxTree& tree = phrase.tree;
    PhraseEditor editor(model, tree);
    if (const std::optional<NodeId> negation = tree.findChild(id, SyntaxRole::Negation)) {
        removeVerbNegation(editor, tree, id, *negation);
    } else if (tree[id].wordClass == WordClass::Verb && !tree[id].isNegated) {
        addVerbNegation(editor, tree, id);
    } else {
        editor.getNode(id).isNegated = !tree[id].isNegated;
    }
    return editor.formatText();
}

std::string setWordRule(const Model& model, const Phrase& phrase, NodeId id, std::string_view ruleName) {
    PhraseEditor editor(model, phrase.tree);
    editor.getNode(id).rule = ruleName;
    return editor.formatText();
}

std::string addModifier(const Model& model, const Phrase& phrase, NodeId id, std::string_view text) {
    const SyntaxTree& tree = phrase.tree;
    PhraseEditor editor(model, tree);
    const bool precedesHead = !trimWhitespace(text).contains(' ') && !tree.isClause(id);
    NodeId position = precedesHead ? id : findLastWord(tree, id) + 1;
    // An adjective precedes the nouns of a compound.
    while (precedesHead && position > 0 && tree[position - 1].parent == id &&
           tree[position - 1].role == SyntaxRole::Modifier &&
           tree[position - 1].wordClass == WordClass::Noun) {
        --position;
    }
    editor.insertBefore(position, text);
    return editor.formatText();
}

std::string insertText(const Model& model, const Phrase& phrase, NodeId position, std::string_view text) {
    PhraseEditor editor(model, phrase.tree);
    editor.insertBefore(position, text);
    return editor.formatText();
}

std::optional<std::string> removePhrase(const Model& model, const Phrase& phrase, NodeId id) {
    const SyntaxTree& tree = phrase.tree;
    const std::optional<NodeId> parent = tree[id].parent;
    PhraseEditor editor(model, tree);
    if (!parent) {
        const std::vector<NodeId>& children = tree.getChildren(id);
        const auto keptChild =
            std::ranges::find_if(children, [&](NodeId child) { return tree[child].isContentWord(); });
        if (keptChild == children.end()) {
            return std::nullopt;
        }
        for (const NodeId child : children) {
            if (child != *keptChild) {
                editor.removeSubtree(child);
            }
        }
        editor.removeNode(id);
    } else if (tree[*parent].wordClass == WordClass::Preposition ||
               tree[*parent].wordClass == WordClass::Subordinator) {
        return removePhrase(model, phrase, *parent);
    } else if (tree[id].role == SyntaxRole::Negation) {
        removeVerbNegation(editor, tree, *parent, id);
    } else {
        editor.removeSubtree(id);
        if (tree[id].role == SyntaxRole::Conjunct &&
            tree.findChildren(*parent, SyntaxRole::Conjunct).size() == 2) {
            editor.removeNode(*parent);
        }
    }
    return editor.formatText();
}

} // namespace loewner
