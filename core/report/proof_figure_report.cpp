#include "core/report/proof_figure_report.h"

#include "core/report/proof_report.h"

#include <format>

namespace loewner {

std::string formatProofTitle(const InferenceResult& result) {
    if (result.relation == InferenceRelation::Neutral) {
        return result.proof.steps.empty() ? "No proof" : "No proof: a dashed step is not established";
    }
    return std::format("{}{}",
                       result.relation == InferenceRelation::Entailment ? "Entailment" : "Contradiction",
                       result.answer == Answer::Probably ? ", probably" : "");
}

std::string formatStepLabel(const ProofStep& step, InferenceRelation goal) {
    const std::size_t polarityIndex = std::to_underlying(step.polarity);
    const std::string_view symbol = step.answer == Answer::No ? std::array{"⋢", "⋣", "≠"}[polarityIndex]
                                                              : std::array{"⊑", "⊒", "="}[polarityIndex];
    switch (step.kind) {
    case ProofStep::Kind::Keep:
        return "=";
    case ProofStep::Kind::Replace:
        return std::format("{} {:.2f}", symbol, step.score);
    case ProofStep::Kind::Drop:
        return "drop";
    case ProofStep::Kind::Add:
        return "add";
    case ProofStep::Kind::ChangeDeterminer:
        return !isAffirmative(step.answer) ? "⇏" : goal == InferenceRelation::Contradiction ? "⊥" : "⇒";
    case ProofStep::Kind::Oppose:
        return "⊥";
    case ProofStep::Kind::Negate:
        break;
    }
    return "¬";
}

std::string formatPolarity(const SyntaxNode& node, Polarity polarity) {
    return std::format(
        "“{}” may become {}.", node.formatLabel(),
        std::array{"more general", "more specific", "only a synonym"}[std::to_underlying(polarity)]);
}

ResultTable buildProofTable(const InferenceResult& result) {
    ResultTable table{{"step", "answer", "score"}};
    for (const ProofStep& step : result.proof.steps) {
        if (step.kind != ProofStep::Kind::Keep) {
            table.rows.push_back(
                {formatProofStep(result, step), std::string(getAnswerName(step.answer)), step.score});
        }
    }
    return table;
}

} // namespace loewner
