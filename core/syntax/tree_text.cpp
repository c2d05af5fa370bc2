#include "core/syntax/tree_text.h"

#include "core/syntax/function_words.h"

#include <algorithm>

namespace loewner {
namespace {

/// Whether the grammar of simple_parser.h, which ignores inflection, can parse the tree's words.
bool hasSimpleGrammar(const SyntaxTree& tree) {
    return std::ranges::all_of(std::views::iota(NodeId{0}, tree.getNodeCount()), [&](NodeId id) {
        using enum SyntaxRole;
        const SyntaxNode& node = tree[id];
        if (node.role == Root) {
            return node.term && !node.isPassive;
        }
        const WordClass parentClass = tree[*node.parent].wordClass;
        switch (node.role) {
        case Subject:
        case Object:
        case IndirectObject:
            return node.term && node.wordClass != WordClass::Verb &&
                   (node.role == Subject) == (id < *node.parent);
        case Modifier:
            return node.term && id < *node.parent && parentClass == WordClass::Noun &&
                   tree.getChildren(id).empty() &&
                   (node.wordClass == WordClass::Adjective ||
                    (node.wordClass == WordClass::Noun && id < tree.getRoot()));
        case Determiner:
            return isInWordList(node.lemma, "a the some");
        case Marker:
            return node.lemma == "do" && id + 1 < tree.getNodeCount() && tree[id + 1].role == Negation;
        case Negation:
            return node.lemma == "not" && id > 0 && tree[id - 1].lemma == "do";
        default:
            return false;
        }
    });
}

/// Keeps the word's inflection.
std::string formatTermText(const SyntaxNode& node, TextStyle style) {
    const Term& term = *node.term;
    const bool isWholeLemma = term == Term{{{term.getLemma(), term.getPartOfSpeech()}}, {}};
    if (node.surfaceForm.empty()) {
        return style == TextStyle::Untagged && isWholeLemma ? term.getLemma() : term.formatText();
    }
    if (style == TextStyle::Untagged || !isWholeLemma || term.getPartOfSpeech() == PartOfSpeech::Any ||
        node.isName || classifyFunctionWord(node.surfaceForm).kind != FunctionKind::None) {
        return node.surfaceForm;
    }
    const std::string tag{'.', getPosLetter(term.getPartOfSpeech())};
    std::string text = node.surfaceForm.ends_with(tag) ? node.surfaceForm : node.surfaceForm + tag;
    std::ranges::replace(text, ' ', '_');
    return text;
}

/// A word of a simple phrase, uninflected: "not dog.n@add".
std::string formatCanonicalWord(const SyntaxTree& tree, NodeId id) {
    const SyntaxNode& node = tree[id];
    // An isolated word has no application for its rule to override.
    const bool hasRule = !node.rule.empty() && tree.getNodeCount() > 1;
    return (node.isNegated ? "not " : "") + (node.term ? node.term->formatText() : node.lemma) +
           (hasRule ? "@" + node.rule : "");
}

} // namespace

std::string formatTreeText(const SyntaxTree& tree, TextStyle style) {
    const bool isSimple = hasSimpleGrammar(tree);
    std::string text;
    for (NodeId id = 0; id < tree.getNodeCount(); ++id) {
        appendWord(text, style == TextStyle::Label                ? tree[id].formatLabel()
                         : isSimple && style == TextStyle::Tagged ? formatCanonicalWord(tree, id)
                                                                  : formatInputWord(tree[id], style));
    }
    return text;
}

std::string formatInputWord(const SyntaxNode& node, TextStyle style) {
    const char* negation = !node.isNegated ? "" : node.wordClass == WordClass::Verb ? "not " : "non-";
    return negation + (node.term ? formatTermText(node, style) : node.surfaceForm) +
           (node.rule.empty() ? "" : "@" + node.rule);
}

void appendWord(std::string& text, std::string_view word) {
    const bool isClitic =
        word == "n't" || word.starts_with('\'') || word.find_first_not_of(",.;:!?") == word.npos;
    text.append(text.empty() || isClitic ? "" : " ").append(word);
}

} // namespace loewner
