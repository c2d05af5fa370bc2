#include "core/report/inference_evaluation_report.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/report/evaluation_report.h"
#include "core/report/model_report.h"

#include <algorithm>
#include <format>

namespace loewner {
namespace {

double computeParsedFraction(const InferenceEvaluation& evaluation) {
    return static_cast<double>(evaluation.parsedCount) / static_cast<double>(evaluation.predictions.size());
}

} // namespace

std::string formatInferenceCoverage(const InferenceEvaluation& evaluation) {
    const std::size_t unparsedCount = evaluation.predictions.size() - evaluation.parsedCount;
    return std::format("{}: {} {} parsed{}.", evaluation.dataset.name,
                       evaluation.dataset.report.formatSummary(), formatCount(evaluation.parsedCount, "pair"),
                       unparsedCount == 0 ? ""
                                          : std::format(", and {} not parsed and answered neutral",
                                                        formatInteger(unparsedCount)));
}

ResultTable buildInferenceTable(std::span<const InferenceEvaluation> evaluations) {
    ResultTable table{
        .header = {"set", "accuracy", "95% interval", "precision", "recall", "parsed", "pairs"}};
    for (const InferenceEvaluation& evaluation : evaluations) {
        table.rows.push_back({evaluation.dataset.name, evaluation.accuracy,
                              formatConfidenceInterval(evaluation.interval), evaluation.precision,
                              evaluation.recall, computeParsedFraction(evaluation),
                              static_cast<double>(evaluation.predictions.size())});
        table.notes.push_back(formatInferenceCoverage(evaluation));
    }
    table.notes.emplace_back("Precision and recall are over entailments and contradictions.");
    table.notes.push_back(formatProvenance(evaluations.front().provenance));
    return table;
}

std::vector<std::size_t> sortItemsByError(const InferenceEvaluation& evaluation) {
    auto indices =
        std::views::iota(std::size_t{0}, evaluation.predictions.size()) | std::ranges::to<std::vector>();
    std::ranges::stable_sort(indices, {}, [&](std::size_t index) {
        const InferenceEvaluation::Prediction& prediction = evaluation.predictions[index];
        return std::pair(prediction.isCorrect, prediction.relation == InferenceRelation::Neutral);
    });
    return indices;
}

ResultTable buildInferenceItemTable(const InferenceEvaluation& evaluation,
                                    std::span<const std::size_t> itemIndices) {
    ResultTable table{.header = {"gold", "relation", "premise", "conclusion", "parse error"}};
    for (const std::size_t index : itemIndices) {
        const InferenceDataset::Item& item = evaluation.dataset.items[index];
        const InferenceEvaluation::Prediction& prediction = evaluation.predictions[index];
        table.rows.push_back({std::string(item.gold.transform(getRelationName).value_or("non-entailment")),
                              std::string(getRelationName(prediction.relation)), item.premise,
                              item.conclusion, prediction.parseError});
    }
    return table;
}

QJsonObject buildInferenceJson(std::span<const InferenceEvaluation> evaluations) {
    QJsonArray results;
    for (const InferenceEvaluation& evaluation : evaluations) {
        const std::optional<Interval>& interval = evaluation.interval;
        results.append(QJsonObject{
            {"value", evaluation.accuracy},
            {"statistic", "accuracy"},
            {"interval", interval ? QJsonValue(QJsonArray{interval->low, interval->high}) : QJsonValue()},
            {"precision", json::toJson(evaluation.precision)},
            {"recall", json::toJson(evaluation.recall)},
            {"parsed", computeParsedFraction(evaluation)},
            {"scored", json::countToJson(evaluation.predictions.size())},
            {"set", json::toJson(evaluation.dataset.name)},
            {"model", json::toJson(formatModelSummary(evaluation.provenance.summary))}});
    }
    QJsonObject object = results.first().toObject();
    object["results"] = results;
    return object;
}

} // namespace loewner
