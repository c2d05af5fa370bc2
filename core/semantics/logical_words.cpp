#include "core/semantics/logical_words.h"

#include "core/base/text.h"

#include <algorithm>

namespace loewner {

bool isNonNarrowingModifier(const SyntaxNode& node) {
    constexpr std::string_view words =
        "fake former alleged false counterfeit supposed so-called would-be imaginary fictional fictitious "
        "mock pretend potential possible future putative artificial imitation bogus phony sham purported "
        "erstwhile ex toy suspected prospective aspiring";
    return node.role == SyntaxRole::Modifier &&
           (isInWordList(node.lemma, words) || isInWordList(node.surfaceForm, words));
}

bool isScalarAdjective(const SyntaxNode& node) {
    return node.wordClass == WordClass::Adjective &&
           isInWordList(node.lemma,
                        "small little tiny big large huge enormous giant tall short long high low "
                        "wide narrow thick thin deep shallow heavy fast slow strong weak cheap "
                        "expensive good bad great skilful skillful clever typical");
}

bool isSuperlative(const SyntaxNode& node) {
    const std::string form = normalizeLemma(node.surfaceForm);
    return node.role == SyntaxRole::Modifier &&
           (isInWordList(form, "best worst first second third last only sole favorite favourite") ||
            (node.wordClass == WordClass::Adjective && form.ends_with("est") && form != node.lemma));
}

bool isComparative(const SyntaxTree& tree, NodeId id) {
    const std::string form = normalizeLemma(tree[id].surfaceForm);
    return (tree[id].wordClass == WordClass::Adjective && form.ends_with("er") && form != tree[id].lemma) ||
           std::ranges::any_of(tree.getChildren(id), [&](NodeId child) {
               return isInWordList(tree[child].lemma, "more less than");
           });
}

bool isPartitiveNoun(const SyntaxNode& node) {
    return isVacuousPartitive(node) ||
           isInWordList(node.lemma,
                        "pair couple crowd team herd flock pack swarm cluster pile stack row slice "
                        "strip sheet chunk lump drop");
}

bool isVacuousPartitive(const SyntaxNode& node) {
    return isInWordList(node.lemma, "group bunch piece bit kind sort type");
}

bool isPolarityItem(const SyntaxNode& node) {
    return isInWordList(node.lemma, "ever at_all whatsoever");
}

std::optional<Polarity> findAdverbPolarity(const SyntaxNode& node) {
    if (isInWordList(node.lemma, "seldom rarely hardly scarcely barely infrequently")) {
        return Polarity::Downward;
    }
    if (isInWordList(node.lemma, "allegedly supposedly reportedly apparently seemingly probably possibly "
                                 "perhaps maybe presumably")) {
        return Polarity::Upward;
    }
    if (isInWordList(node.lemma, "almost nearly only")) {
        return Polarity::Neither;
    }
    return std::nullopt;
}

ComplementLogic getComplementLogic(const SyntaxTree& tree, NodeId head, NodeId complement) {
    const std::string& lemma = tree[head].lemma;
    if (tree[complement].wordClass == WordClass::Subordinator && tree[complement].lemma != "that") {
        return {Polarity::Neither};
    }
    const bool isFinite = tree[complement].tense != Tense::None;
    if (isInWordList(lemma, isFinite ? "know realize realise regret discover notice remember forget true"
                                     : "manage begin start continue keep see hear watch force")) {
        return {Polarity::Upward, true};
    }
    if (isInWordList(lemma, "fail refuse neglect decline forget avoid unable impossible false")) {
        return {Polarity::Downward, false};
    }
    return {isInWordList(lemma, "deny doubt forbid prohibit prevent ban unlikely unwilling reluctant")
                ? Polarity::Downward
                : Polarity::Upward};
}

std::optional<Polarity> findIntensionalObjectPolarity(const SyntaxNode& verb) {
    if (verb.isPassive) {
        return std::nullopt;
    }
    if (isInWordList(verb.lemma, "lack avoid forbid prohibit prevent ban")) {
        return Polarity::Downward;
    }
    return isInWordList(verb.lemma, "need want seek require imagine owe") ? std::optional(Polarity::Upward)
                                                                          : std::nullopt;
}

bool entailsFunctionWord(std::string_view specific, std::string_view general) {
    // Each word of the second list entails each word of the first.
    static constexpr std::pair<std::string_view, std::string_view> rules[] = {
        {"in", "inside inside_of within into"},
        {"inside", "in within inside_of"},
        {"on upon", "on upon onto atop on_top_of"},
        {"near by close_to", "near beside next_to close_to alongside"},
        {"beside next_to", "beside next_to alongside"},
        {"under below beneath underneath", "under below beneath underneath"},
        {"above over", "above over"},
        {"toward towards", "toward towards"},
        {"among amongst", "among amongst"},
        {"should ought", "must should ought"},
        {"may might", "must should ought may might"},
    };
    return specific == general || std::ranges::any_of(rules, [&](const auto& rule) {
               return isInWordList(general, rule.first) && isInWordList(specific, rule.second);
           });
}

} // namespace loewner
