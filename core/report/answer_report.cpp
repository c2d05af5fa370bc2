#include "core/report/answer_report.h"

#include "core/base/text.h"
#include "core/report/power_report.h"
#include "core/report/proof_report.h"
#include "core/report/word_relation_report.h"

#include <format>

namespace loewner {
namespace {

void addAnswerSection(AnswerReport& report, std::string title, std::vector<std::string> sentences) {
    std::erase(sentences, "");
    if (!sentences.empty()) {
        report.sections.push_back({std::move(title), std::move(sentences)});
    }
}

std::string formatSharedInstances(const ComparisonResult& result, OrderSummary::InstanceCounts counts) {
    const std::string a = result.premise.formatLabel();
    const std::string b = result.conclusion.formatLabel();
    if (counts.shared == counts.total) {
        return std::format("Every instance of “{}” is one of “{}”.", a, b);
    }
    if (counts.shared == 0) {
        return std::format("“{}” and “{}” share no instance.", a, b);
    }
    return std::format("“{}” shares {} of its {} with “{}”.", a, formatInteger(counts.shared),
                       formatCount(counts.total, "instance"), b);
}

} // namespace

AnswerReport buildAnswerReport(const Model& model, const ComparisonAnswer& answer) {
    if (answer.inference) {
        ProofReport proof = buildProofReport(model, *answer.inference);
        AnswerReport report{answer.answer, std::move(proof.headline)};
        addAnswerSection(report, "Proof", std::move(proof.justification));
        return report;
    }
    const WordRelationReport words =
        buildWordRelationReport(model, answer.phrases[Forward].getTerm(), answer.phrases[Backward].getTerm(),
                                answer.wordRelation.value());
    AnswerReport report{answer.answer, words.headline};
    addAnswerSection(report, "Hierarchy", {words.hierarchyText});
    addAnswerSection(report, "Evidence", {words.evidenceText});
    addAnswerSection(report, "Senses", words.senseTexts);
    return report;
}

AnswerReport buildAnswerReport(const Model& model, const ComparisonResult& result) {
    AnswerReport report = buildAnswerReport(model, result.answer);
    addAnswerSection(report, "Operators", {formatOrderSummary(result)});
    return report;
}

std::string formatOrderSummary(const ComparisonResult& result) {
    if (!result.order) {
        return "One of the words has no instance with a vector, so it has no operator to measure.";
    }
    const auto& [forward, backward, instanceCounts] = *result.order;
    const std::string powerSuffix = formatPowerSuffix(result.composition.power);
    std::string text = forward.isCrisp && backward.isCrisp ? std::format("A = B{}.", powerSuffix)
                       : forward.isCrisp
                           ? std::format("A ⊑ B holds{}.", powerSuffix)
                           : std::format("A ⊑ B fails{} ({}){}.", powerSuffix, formatOrderScores(forward),
                                         backward.isCrisp ? ", and B ⊑ A holds" : "");
    return instanceCounts ? text + " " + formatSharedInstances(result, *instanceCounts) : text;
}

} // namespace loewner
