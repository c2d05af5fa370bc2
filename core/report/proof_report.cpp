#include "core/report/proof_report.h"

#include "core/analysis/word_relation.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/report/word_relation_report.h"
#include "core/semantics/logical_words.h"
#include "core/semantics/quantifier.h"

#include <algorithm>
#include <format>

namespace loewner {
namespace {

using StepKind = ProofStep::Kind;

/// The words of a subtree, without the punctuation at its ends.
std::string formatSubtreeText(const SyntaxTree& tree, NodeId id) {
    std::string text = tree.formatLabel(id);
    text.erase(text.find_last_not_of(" ,.;:!?") + 1);
    return text.erase(0, text.find_first_not_of(" ,;:"));
}

std::string formatWholePhrase(const Phrase& phrase) {
    return formatSubtreeText(phrase.tree, phrase.tree.getRoot());
}

/// For a bare noun, the quantifier that it is read with.
std::string formatDeterminerText(const SyntaxTree& tree, NodeId noun) {
    std::vector<std::string> words;
    for (const NodeId id : findQuantifierNodes(tree, noun)) {
        words.push_back(tree[id].formatLabel());
    }
    if (!words.empty() || tree[noun].wordClass == WordClass::Pronoun) {
        return words.empty() ? tree[noun].formatLabel() : joinStrings(words, " ");
    }
    const Quantifier quantifier = readQuantifier(tree, noun);
    return quantifier.kind == Quantifier::Kind::All ? "all" : quantifier.isDefinite ? "the" : "some";
}

/// What `step` changes in one tree. Empty if it has no node there.
std::string formatStepText(const SyntaxTree& tree, std::optional<NodeId> id, const ProofStep& step) {
    if (!id) {
        return {};
    }
    if (step.kind == StepKind::ChangeDeterminer) {
        return formatDeterminerText(tree, *id);
    }
    if (step.kind == StepKind::Drop || step.kind == StepKind::Add) {
        return formatSubtreeText(tree, *id);
    }
    // The step compares the word inside "non-".
    SyntaxNode word = tree[*id];
    word.isNegated = false;
    return word.formatLabel();
}

std::string_view getPolarityName(Polarity polarity) {
    return std::array{"upward", "downward", "neither"}[std::to_underlying(polarity)];
}

std::string_view describePolarity(Polarity polarity) {
    return std::array{"it is in an upward position, where a phrase may become more general",
                      "it is in a downward position, where a phrase may become more specific",
                      "it is in neither an upward nor a downward position, so only a synonym may replace it"}
        [std::to_underlying(polarity)];
}

std::string formatReplacement(const std::string& from, const std::string& to, const ProofStep& step) {
    const std::string_view requirement = describePolarity(step.polarity);
    switch (step.answer) {
    case Answer::No:
        return std::format("“{}” cannot become “{}”: {}.", from, to, requirement);
    case Answer::Unknown:
        return std::format("Nothing shows that “{}” may become “{}”: {}.", from, to, requirement);
    case Answer::Depends:
        return std::format("“{}” may become “{}” only in a rare sense: {}.", from, to, requirement);
    case Answer::Probably:
    case Answer::Yes:
        break;
    }
    return std::format("“{}” becomes “{}”: {}.", from, to, requirement);
}

/// Why a step that adds or drops `text` is valid.
std::string formatValidEdit(const ProofStep& step, const std::string& text) {
    const bool isAddition = step.kind == StepKind::Add;
    const bool changesModifier = step.polarity == (isAddition ? Polarity::Downward : Polarity::Upward);
    return std::format("“{}” is {}: {}.", text, isAddition ? "added" : "dropped",
                       changesModifier ? describePolarity(step.polarity)
                                       : "the conclusion holds with or without it");
}

/// Why a step that adds or drops `text` is invalid.
std::string formatInvalidEdit(const InferenceResult& result, const ProofStep& step, const std::string& text) {
    const bool isAddition = step.kind == StepKind::Add;
    const SyntaxTree& tree = (isAddition ? result.conclusion : result.premise).tree;
    const SyntaxTree& otherTree = (isAddition ? result.premise : result.conclusion).tree;
    const SyntaxNode& node = tree[isAddition ? *step.conclusionNode : *step.premiseNode];
    if (isScalarAdjective(node) &&
        std::ranges::contains(otherTree.getNodes(), node.lemma, &SyntaxNode::lemma)) {
        return std::format("“{}” is relative to its noun, so it does not survive a change of noun.",
                           node.formatLabel());
    }
    if (step.polarity == Polarity::Neither) {
        return std::format("“{}” cannot be {}: it is in neither an upward nor a downward position.", text,
                           isAddition ? "added" : "dropped");
    }
    return isAddition
               ? std::format("“{}” cannot be added: nothing in the premise implies it.", text)
               : std::format(
                     "“{}” cannot be dropped: it is in a downward position, where that would claim more.",
                     text);
}

std::string_view getAssumptionText(ProofAssumption assumption) {
    return std::array{
        "This assumes that the things spoken of exist: “all dogs” implies that there are dogs.",
        "This assumes that “the” refers to the same thing in both sentences.",
        "The words that the sentences share are read with the same structure in both."}[std::to_underlying(
        assumption)];
}

std::string formatUnalignedCause(const InferenceResult& result) {
    for (const Phrase* phrase : {&result.premise, &result.conclusion}) {
        const auto modifier = std::ranges::find_if(phrase->tree.getNodes(), isNonNarrowingModifier);
        if (modifier != phrase->tree.getNodes().end()) {
            return std::format("“{}” does not narrow its noun, so it can be neither dropped nor added.",
                               modifier->formatLabel());
        }
    }
    if (result.premise.hasNegation() != result.conclusion.hasNegation()) {
        return "Only one of the phrases is negated, and neither rules out the other.";
    }
    return "No chain of replacements, additions and omissions leads from one phrase to the other.";
}

/// The quantifiers that the text leaves implicit.
void addInterpretations(const InferenceResult& result, std::vector<std::string>& sentences) {
    for (const Phrase* phrase : {&result.premise, &result.conclusion}) {
        const SyntaxTree& tree = phrase->tree;
        const std::optional<NodeId> subject = tree.findChild(tree.getRoot(), SyntaxRole::Subject);
        if (subject && tree[*subject].isPlural && *subject < tree.getRoot() &&
            findQuantifierNodes(tree, *subject).empty() && !readQuantifier(tree, *subject).isDefinite &&
            !tree.findChild(tree.getRoot(), SyntaxRole::Expletive)) {
            sentences.push_back(std::format("“{0}” is read as “{1} {0}”.", formatSubtreeText(tree, *subject),
                                            formatDeterminerText(tree, *subject)));
            return;
        }
    }
}

std::string formatProofHeadline(const InferenceResult& result) {
    const std::string premise = formatWholePhrase(result.premise);
    const std::string conclusion = formatWholePhrase(result.conclusion);
    if (result.relation == InferenceRelation::Contradiction) {
        return std::format("No: “{}” contradicts “{}”.", premise, conclusion);
    }
    switch (result.answer) {
    case Answer::Yes:
        return std::format("Yes: “{}” entails “{}”.", premise, conclusion);
    case Answer::Probably:
        return std::format("Probably: “{}” entails “{}”.", premise, conclusion);
    case Answer::Depends:
        return std::format("It depends: “{}” entails “{}” only in a rare sense of a word.", premise,
                           conclusion);
    case Answer::Unknown:
        return std::format("Unknown: there is no proof that “{}” entails “{}”.", premise, conclusion);
    case Answer::No:
        break;
    }
    return std::format("No: “{}” does not entail “{}”.", premise, conclusion);
}

} // namespace

ProofReport buildProofReport(const Model& model, const InferenceResult& result) {
    ProofReport report{.headline = formatProofHeadline(result)};
    std::vector<std::string>& sentences = report.justification;
    if (result.proof.steps.empty()) {
        sentences.push_back(formatUnalignedCause(result));
        return report;
    }
    const bool isProved = result.relation != InferenceRelation::Neutral;
    for (const ProofStep& step : result.proof.steps) {
        // A proof depends on every step, and a failure on the invalid ones alone.
        if (step.kind == StepKind::Keep || isAffirmative(step.answer) != isProved) {
            continue;
        }
        std::string sentence = formatProofStep(result, step);
        if (step.kind == StepKind::Replace && step.comparison) {
            const auto& [specific, general] = *step.comparison;
            sentence += ' ' + formatWordReason(model, specific, general,
                                               classifyWordRelation(model, specific, general));
        }
        sentences.push_back(std::move(sentence));
    }
    if (sentences.empty()) {
        sentences.emplace_back(result.relation == InferenceRelation::Contradiction
                                   ? "One phrase denies what the other says."
                                   : "The conclusion follows from the structure alone: no word is replaced.");
    }
    addInterpretations(result, sentences);
    for (const ProofAssumption assumption : result.proof.assumptions) {
        if (isProved) {
            sentences.emplace_back(getAssumptionText(assumption));
        }
    }
    return report;
}

std::string formatProofStep(const InferenceResult& result, const ProofStep& step) {
    const std::string from = formatStepText(result.premise.tree, step.premiseNode, step);
    const std::string to = formatStepText(result.conclusion.tree, step.conclusionNode, step);
    // The steps of a contradiction lead to the negation of a phrase, not to the conclusion.
    const bool isContradiction = result.proof.goal == InferenceRelation::Contradiction;
    switch (step.kind) {
    case StepKind::Keep:
        return std::format("“{}” is the same word on both sides.", from);
    case StepKind::Replace:
        if (isContradiction && step.comparison) {
            return std::format("“{}” implies “{}”.", formatLemma(step.comparison->specific.getLemma()),
                               formatLemma(step.comparison->general.getLemma()));
        }
        if (isContradiction) {
            return std::format("“{}” corresponds to “{}”.", from, to);
        }
        return formatReplacement(from, to, step);
    case StepKind::Drop:
    case StepKind::Add:
        if (!isAffirmative(step.answer)) {
            return formatInvalidEdit(result, step, from + to);
        }
        return isContradiction ? std::format("The contradiction does not depend on “{}”.", from + to)
                               : formatValidEdit(step, from + to);
    case StepKind::ChangeDeterminer:
        if (isContradiction) {
            return std::format("“{}” stands against “{}”.", from, to);
        }
        return std::format("“{}” {} “{}”.", from, isAffirmative(step.answer) ? "becomes" : "cannot become",
                           to);
    case StepKind::Oppose:
        return std::format("“{}” and “{}” exclude each other.", from, to);
    case StepKind::Negate:
        break;
    }
    return std::format("“{}” denies what the other phrase says.", from + to);
}

std::string_view getPolaritySymbol(Polarity polarity) {
    return std::array{"↑", "↓", "="}[std::to_underlying(polarity)];
}

QJsonObject buildProofJson(const InferenceResult& result) {
    QJsonArray steps;
    for (const ProofStep& step : result.proof.steps) {
        const auto toTextJson = [&](const Phrase& phrase, std::optional<NodeId> id) {
            return id ? json::toJson(formatStepText(phrase.tree, id, step)) : QJsonValue();
        };
        constexpr std::array kindNames{"keep", "replace", "drop", "add", "determiner", "oppose", "negate"};
        QJsonObject object{{"kind", kindNames[std::to_underlying(step.kind)]},
                           {"premise", toTextJson(result.premise, step.premiseNode)},
                           {"conclusion", toTextJson(result.conclusion, step.conclusionNode)},
                           {"polarity", json::toJson(getPolarityName(step.polarity))},
                           {"answer", json::toJson(getAnswerName(step.answer))},
                           {"score", step.score}};
        if (step.comparison) {
            object["a"] = json::toJson(step.comparison->specific.formatText());
            object["b"] = json::toJson(step.comparison->general.formatText());
        }
        steps.append(object);
    }
    QJsonArray assumptions;
    for (const ProofAssumption assumption : result.proof.assumptions) {
        assumptions.append(std::array{"existential_import", "same_referent",
                                      "same_structure"}[std::to_underlying(assumption)]);
    }
    return {{"steps", steps}, {"assumptions", assumptions}};
}

} // namespace loewner
