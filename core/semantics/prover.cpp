#include "core/semantics/prover.h"

#include "core/semantics/proof_steps.h"

#include <algorithm>
#include <deque>

namespace loewner {
namespace {

constexpr std::size_t maxFaultCount = 4;

/// One way to state the problem as a match of two forms.
struct ProofAttempt {
    FormMatch match;
    LogicalForm facts;
    LogicalForm goal;
    std::vector<ProofAssumption> assumptions;
};

class Prover {
public:
    Prover(const Model& model, const TreePair& trees, const WordComparer& comparer,
           const TaskContext& context)
        : trees_(trees), judge_(model, comparer), context_(context) {
        const Reanalysis* premise = &analyses_.emplace_back(createInitialAnalysis(*trees[0], *trees[1]));
        const Reanalysis* conclusion = &analyses_.emplace_back(createInitialAnalysis(*trees[1], *trees[0]));
        addAnalysisPair(model, {{premise, conclusion}});
        auto [regroupedPremise, regroupedConclusion] =
            regroupNounPhrases(model, comparer, *premise, *conclusion);
        if (regroupedPremise.tree.getNodes() != premise->tree.getNodes() ||
            regroupedConclusion.tree.getNodes() != conclusion->tree.getNodes()) {
            addAnalysisPair(model, {{&analyses_.emplace_back(std::move(regroupedPremise)),
                                     &analyses_.emplace_back(std::move(regroupedConclusion))},
                                    {ProofAssumption::SameStructure}});
        }
    }

    Proof search(ProverOptions options) {
        const std::vector<ProofAttempt> entailments = createAttempts(InferenceRelation::Entailment);
        std::optional<Proof> proof = tryAttempts(entailments, {});
        if (!proof) {
            proof = tryAttempts(createAttempts(InferenceRelation::Contradiction), {});
        }
        // The slow comparison may yet affirm replacements that the lexicon does not list.
        for (std::size_t count = 1; !proof && count <= maxFaultCount; ++count) {
            proof = tryAttempts(entailments, {count});
        }
        if (!proof && options.explainsFailure) {
            proof = explainFailure(entailments.front());
        }
        return proof.value_or(Proof{});
    }

private:
    struct AnalysisPair {
        std::array<const Reanalysis*, 2> analyses;
        std::vector<ProofAssumption> assumptions{};
    };

    void addAnalysisPair(const Model& model, const AnalysisPair& initialPair) {
        analysisPairs_.push_back(initialPair);
        const std::array<const Reanalysis*, 2>& analyses = initialPair.analyses;
        for (const std::size_t side : {1, 0}) {
            std::optional<Reanalysis> projection =
                transferStructure(model, *analyses[side], analyses[1 - side]->tree);
            if (projection && projection->tree.formatStructure() != analyses[side]->tree.formatStructure()) {
                AnalysisPair& pair =
                    analysisPairs_.emplace_back(analyses, std::vector{ProofAssumption::SameStructure});
                pair.analyses[side] = &analyses_.emplace_back(std::move(*projection));
            }
        }
    }

    static LogicalForm buildForm(const AnalysisPair& pair, const FormOptions& options) {
        return buildLogicalForm(pair.analyses[std::to_underlying(options.side)]->tree, options);
    }

    /// Those with fewer assumptions come first.
    std::vector<ProofAttempt> createAttempts(InferenceRelation relation) const {
        using enum ProofSide;
        const bool isContradiction = relation == InferenceRelation::Contradiction;
        std::vector<ProofAttempt> attempts;
        for (const AnalysisPair& pair : analysisPairs_) {
            // A contradiction is symmetric, but the search from one side may miss it.
            for (const auto& [factSide, goalSide] :
                 {std::pair(Premise, Conclusion), std::pair(Conclusion, Premise)}) {
                const ProofAttempt literal{{relation, pair.analyses},
                                           buildForm(pair, {factSide}),
                                           buildForm(pair, {.side = goalSide, .isNegated = isContradiction}),
                                           pair.assumptions};
                attempts.push_back(literal);
                const auto addRewriting = [&](LogicalForm ProofAttempt::* member, LogicalForm form) {
                    if (form.isRewritten) {
                        attempts.emplace_back(literal).*member = std::move(form);
                        attempts.back().assumptions.push_back(ProofAssumption::ExistentialImport);
                    }
                };
                addRewriting(&ProofAttempt::facts,
                             buildForm(pair, {factSide, QuantifierReading::WithImport}));
                if (!isContradiction) {
                    addRewriting(&ProofAttempt::goal,
                                 buildForm(pair, {goalSide, QuantifierReading::Universal}));
                    break;
                }
            }
        }
        std::ranges::stable_sort(attempts, {},
                                 [](const ProofAttempt& attempt) { return attempt.assumptions.size(); });
        return attempts;
    }

    std::optional<Proof> tryAttempts(std::span<const ProofAttempt> attempts, FaultLimit limit) {
        for (const ProofAttempt& attempt : attempts) {
            context_.throwIfCancelled();
            FormMatch match = attempt.match;
            const TreePair trees{&match.analyses[0]->tree, &match.analyses[1]->tree};
            if (std::optional<std::vector<MatchLink>> links =
                    matchForms(attempt.facts, attempt.goal, trees, judge_, limit)) {
                match.links = std::move(*links);
                return buildProof(match, attempt.assumptions);
            }
        }
        return std::nullopt;
    }

    std::optional<Proof> explainFailure(const ProofAttempt& literal) {
        ProofAttempt existential = literal;
        existential.match.ignoresDeterminers = true;
        existential.facts =
            buildForm(analysisPairs_.front(), {ProofSide::Premise, QuantifierReading::Existential});
        existential.goal =
            buildForm(analysisPairs_.front(), {ProofSide::Conclusion, QuantifierReading::Existential});
        for (const ProofAttempt* attempt : {&literal, &std::as_const(existential)}) {
            for (std::size_t count = attempt == &literal ? 1 : 0; count <= maxFaultCount; ++count) {
                if (std::optional<Proof> proof = tryAttempts({attempt, 1}, {count, true})) {
                    // Without the determiners, a fault is the cause only if one of them differs.
                    const bool isCause =
                        attempt == &literal || std::ranges::any_of(proof->steps, [](const ProofStep& step) {
                            return step.kind == ProofStep::Kind::ChangeDeterminer &&
                                   step.answer == Answer::No;
                        });
                    return isCause && proof->getRelation() == InferenceRelation::Neutral ? proof
                                                                                         : std::nullopt;
                }
            }
        }
        return std::nullopt;
    }

    Proof buildProof(const FormMatch& match, std::vector<ProofAssumption> assumptions) {
        Proof proof{match.goal, buildProofSteps(match, trees_, judge_), std::move(assumptions)};
        if (dependsOnSameReferent(proof)) {
            proof.assumptions.push_back(ProofAssumption::SameReferent);
        }
        return proof;
    }

    /// Whether a step changes a noun phrase with "the", or a contradiction is about one.
    bool dependsOnSameReferent(const Proof& proof) const {
        const auto isDefinite = [](const SyntaxTree& tree, std::optional<NodeId> id) {
            return id && tree.getDeterminer(*id) == "the";
        };
        const SyntaxTree& premise = *trees_[0];
        const SyntaxTree& conclusion = *trees_[1];
        return std::ranges::any_of(proof.steps, [&](const ProofStep& step) {
            if (proof.goal == InferenceRelation::Contradiction) {
                return (isDefinite(premise, step.premiseNode) &&
                        premise[*step.premiseNode].role == SyntaxRole::Subject) ||
                       (isDefinite(conclusion, step.conclusionNode) &&
                        conclusion[*step.conclusionNode].role == SyntaxRole::Subject);
            }
            return step.kind != ProofStep::Kind::Keep && isDefinite(conclusion, step.conclusionNode);
        });
    }

    TreePair trees_;
    /// A deque, because the pairs and the judge keep the addresses of its elements.
    std::deque<Reanalysis> analyses_;
    std::vector<AnalysisPair> analysisPairs_;
    WordJudge judge_;
    const TaskContext& context_;
};

} // namespace

Proof findProof(const Model& model, const SyntaxTree& premise, const SyntaxTree& conclusion,
                const WordComparer& comparer, ProverOptions options, const TaskContext& context) {
    return Prover(model, {&premise, &conclusion}, comparer, context).search(options);
}

} // namespace loewner
