#include "core/semantics/proof_steps.h"

#include <algorithm>

namespace loewner {
namespace {

/// A compound that the lexicon does not list under its last word is only likely to be a kind of it.
constexpr WordVerdict compoundVerdict{Answer::Probably, 0.75};

class StepCollector {
public:
    StepCollector(const FormMatch& match, const TreePair& trees, WordJudge& judge)
        : match_(match), trees_(trees), judge_(judge),
          marks_{markPolarity(*trees[0]), markPolarity(*trees[1])},
          isLinked_{std::vector<bool>(trees[0]->getNodeCount()),
                    std::vector<bool>(trees[1]->getNodeCount())} {}

    std::vector<ProofStep> collectSteps() {
        for (const MatchLink& link : match_.links) {
            addLinkStep(link);
        }
        for (const ProofSide side : {ProofSide::Premise, ProofSide::Conclusion}) {
            addUnlinkedSteps({side, getTree(side).getRoot()});
        }
        std::ranges::stable_sort(steps_, {}, [](const ProofStep& step) {
            return std::pair(step.premiseNode.value_or(step.conclusionNode.value_or(0)),
                             step.kind != ProofStep::Kind::ChangeDeterminer);
        });
        return std::move(steps_);
    }

private:
    const SyntaxTree& getTree(ProofSide side) const { return *trees_[std::to_underlying(side)]; }
    const SyntaxNode& getMatchedNode(WordReference word) const {
        return match_.analyses[std::to_underlying(word.side)]->tree[word.node];
    }
    WordReference findOriginal(WordReference word) const {
        return {word.side, match_.analyses[std::to_underlying(word.side)]->originalIds[word.node]};
    }
    const PolarityMark& getMark(WordReference word) const {
        return marks_[std::to_underlying(word.side)][word.node];
    }

    static void setNode(ProofStep& step, WordReference word) {
        (word.side == ProofSide::Premise ? step.premiseNode : step.conclusionNode) = word.node;
    }

    void addLinkStep(const MatchLink& link) {
        using enum MatchLink::Kind;
        const WordReference fact = findOriginal(link.fact);
        const WordReference goal = findOriginal(link.goal);
        if (link.kind == Missing) {
            addOmissionStep(goal, {Answer::No, 0});
            return;
        }
        isLinked_[std::to_underlying(fact.side)][fact.node] = true;
        isLinked_[std::to_underlying(goal.side)][goal.node] = true;
        if (fact.side == goal.side) {
            return;
        }
        ProofStep step{.polarity = fact.side == ProofSide::Premise ? Polarity::Upward : Polarity::Downward};
        setNode(step, fact);
        setNode(step, goal);
        if (link.kind == Quantity || link.kind == SmallerQuantity) {
            addDeterminerStep(step, link.kind == SmallerQuantity);
            return;
        }
        const SyntaxNode& specific = getMatchedNode(link.fact);
        const SyntaxNode& general = getMatchedNode(link.goal);
        const SyntaxNode& originalSpecific = getTree(fact.side)[fact.node];
        const SyntaxNode& originalGeneral = getTree(goal.side)[goal.node];
        const bool isKept = isSameWord(specific, general) &&
                            specific.surfaceForm == originalSpecific.surfaceForm &&
                            general.surfaceForm == originalGeneral.surfaceForm;
        step.kind = isKept ? ProofStep::Kind::Keep : ProofStep::Kind::Replace;
        if (link.kind == Opposition) {
            step.kind = ProofStep::Kind::Oppose;
            step.comparison = {specific.term.value(), general.term.value()};
        } else if (link.kind != FunctionWord) {
            WordJudgement judgement = judge_.compare(specific, general);
            const bool isSplit = specific.surfaceForm != originalSpecific.surfaceForm;
            const WordVerdict verdict =
                isSplit && judgement.isListed() ? compoundVerdict : judgement.verdict.value();
            step.comparison = std::move(judgement.comparison);
            step.answer = verdict.answer;
            step.score = verdict.score;
        }
        if (isKept) {
            step.polarity = getMark({ProofSide::Premise, *step.premiseNode}).word;
        }
        mergeStep(std::move(step));
    }

    void addDeterminerStep(ProofStep step, bool isFault) {
        const auto readSide = [&](ProofSide side, NodeId noun) {
            const Quantifier quantifier = readQuantifier(getTree(side), noun);
            std::string words;
            for (const NodeId id : findQuantifierNodes(getTree(side), noun)) {
                words += getTree(side)[id].lemma + ' ';
            }
            return std::pair(std::pair(quantifier.kind, quantifier.count), words);
        };
        const auto [premiseMeaning, premiseWords] = readSide(ProofSide::Premise, *step.premiseNode);
        const auto [conclusionMeaning, conclusionWords] =
            readSide(ProofSide::Conclusion, *step.conclusionNode);
        isFault = isFault || (match_.ignoresDeterminers && premiseMeaning != conclusionMeaning);
        if (isFault || premiseMeaning != conclusionMeaning ||
            (premiseWords != conclusionWords && !premiseWords.empty() && !conclusionWords.empty())) {
            step.kind = ProofStep::Kind::ChangeDeterminer;
            const std::vector<NodeId> words =
                findQuantifierNodes(getTree(ProofSide::Premise), *step.premiseNode);
            step.polarity = words.empty() ? step.polarity : getMark({ProofSide::Premise, words.front()}).word;
            step.answer = isFault ? Answer::No : Answer::Yes;
            step.score = isFault ? 0 : 1;
            mergeStep(std::move(step));
        }
    }

    /// Two nodes that are compared in both directions give one step, which is the weaker of the two.
    void mergeStep(ProofStep step) {
        const auto other = std::ranges::find_if(steps_, [&](const ProofStep& candidate) {
            return candidate.kind == step.kind && candidate.premiseNode == step.premiseNode &&
                   candidate.conclusionNode == step.conclusionNode;
        });
        if (other == steps_.end()) {
            steps_.push_back(std::move(step));
            return;
        }
        const Polarity polarity = other->polarity == step.polarity ? step.polarity : Polarity::Neither;
        if (step.score < other->score) {
            *other = std::move(step);
        }
        other->polarity = polarity;
    }

    void addOmissionStep(WordReference word, WordVerdict verdict) {
        const SyntaxNode& node = getTree(word.side)[word.node];
        ProofStep step{.kind = word.side == ProofSide::Premise ? ProofStep::Kind::Drop : ProofStep::Kind::Add,
                       .polarity = getMark({word.side, node.parent.value_or(word.node)}).modifiers,
                       .answer = verdict.answer,
                       .score = verdict.score};
        if (node.isContentWord() && !node.isNegated) {
            step.polarity = getMark(word).modifiers;
        }
        setNode(step, word);
        mergeStep(std::move(step));
    }

    /// Adds a step for each largest subtree below `word` that has no link.
    void addUnlinkedSteps(WordReference word) {
        using enum SyntaxRole;
        const SyntaxTree& tree = getTree(word.side);
        const std::vector<bool>& isLinked = isLinked_[std::to_underlying(word.side)];
        const SyntaxNode& node = tree[word.node];
        if (match_.goal == InferenceRelation::Contradiction && !isLinked[word.node] &&
            (node.role == Negation || node.lemma == "without")) {
            ProofStep step{.kind = ProofStep::Kind::Negate};
            setNode(step, word);
            steps_.push_back(std::move(step));
        }
        if (std::ranges::contains(std::array{Determiner, Numeral, Negation, Modal, Expletive, Marker},
                                  node.role)) {
            return;
        }
        if (std::ranges::none_of(tree.findSubtree(word.node), [&](NodeId id) { return isLinked[id]; })) {
            addOmissionStep(word, {});
            return;
        }
        for (const NodeId child : tree.getChildren(word.node)) {
            addUnlinkedSteps({word.side, child});
        }
    }

    const FormMatch& match_;
    TreePair trees_;
    WordJudge& judge_;
    // Both are indexed by ProofSide, then by node.
    std::array<std::vector<PolarityMark>, 2> marks_;
    std::array<std::vector<bool>, 2> isLinked_;
    std::vector<ProofStep> steps_;
};

} // namespace

std::vector<ProofStep> buildProofSteps(const FormMatch& match, const TreePair& originalTrees,
                                       WordJudge& judge) {
    return StepCollector(match, originalTrees, judge).collectSteps();
}

} // namespace loewner
