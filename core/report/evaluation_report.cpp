#include "core/report/evaluation_report.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/evaluation/significance.h"
#include "core/report/model_report.h"
#include "core/report/power_report.h"
#include "core/report/scored_table_report.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace loewner {
namespace {

constexpr double reportedAccuracyThreshold = 0.5;

std::string getStatisticName(ScoringMethod method) {
    return method == ScoringMethod::Correlation    ? "Spearman"
           : method == ScoringMethod::AreaUnderRoc ? "AUC"
                                                   : "accuracy";
}

std::string formatEvaluatedModel(const EvaluationResult& result) {
    return formatModelSummary(result.provenance.summary);
}

/// False for a control, whose system name already identifies its model.
bool hasDifferentModel(const EvaluationResult& result, const EvaluationResult& reference) {
    return !result.isControl() && formatEvaluatedModel(result) != formatEvaluatedModel(reference);
}

std::string formatPValue(std::optional<double> pValue) {
    return !pValue ? "–" : *pValue < 0.001 ? "< 0.001" : formatNumber(pValue, 2);
}

/// The coverage and the provenance of each requested result, without duplicates.
std::vector<std::string> formatEvaluationNotes(std::span<const EvaluationResult> results) {
    std::vector<std::string> notes;
    for (const EvaluationResult& result : results) {
        if (result.isControl()) {
            continue;
        }
        for (const std::string& note : {formatCoverage(result), formatProvenance(result.provenance)}) {
            if (!std::ranges::contains(notes, note)) {
                notes.push_back(note);
            }
        }
    }
    return notes;
}

QJsonObject buildEvaluationResultJson(const EvaluationResult& result) {
    const std::optional<Interval> interval = computePercentileInterval(result.replicates);
    QJsonObject object{
        {"value", json::toJson(result.value)},
        {"statistic", json::toJson(getStatisticName(result.dataset->scoringMethod))},
        {"interval", interval ? QJsonValue(QJsonArray{interval->low, interval->high}) : QJsonValue()},
        {"scored", json::countToJson(result.sample.size())},
        {"skipped", json::countToJson(result.getSkippedCount())},
        {"unknown", json::toJson(result.unknownPhrases)},
        {"set", json::toJson(result.dataset->name)},
        {"model", json::toJson(formatEvaluatedModel(result))},
        {"measure", json::toJson(result.measure->name)},
        {"compose", json::toJson(result.composition.rule->name)},
        {"scale", json::toJson(result.composition.scaling->name)},
        {"power", result.composition.power},
        {"approximate", std::ranges::any_of(result.scores, &PairScore::isApproximate)},
        {"control", result.isControl()}};
    if (result.dataset->scoringMethod == ScoringMethod::AreaUnderRoc) {
        object["average_precision"] = json::toJson(computeAveragePrecision(result.sample));
        object["accuracy"] = json::toJson(computeThresholdAccuracy(result.sample, reportedAccuracyThreshold));
    }
    return object;
}

} // namespace

std::string formatConfidenceInterval(const std::optional<Interval>& interval) {
    return interval ? std::format("{:.3f} to {:.3f}", interval->low, interval->high) : "–";
}

std::string formatSystemName(const EvaluationResult& result) {
    if (result.purpose == EvaluationResult::Purpose::LookUpBaseline) {
        return std::format("look-up ({})", result.measure->name);
    }
    std::vector<std::string> parts{result.measure->name};
    if (!result.measure->ignoresComposition) {
        const CompositionOptions defaults;
        if (!result.dataset->protocol->roles.empty() || result.composition.rule != defaults.rule) {
            parts.push_back(result.composition.rule->name);
        }
        if (result.composition.scaling != defaults.scaling) {
            parts.push_back(result.composition.scaling->name);
        }
        if (result.composition.power != defaults.power) {
            parts.push_back(std::format("power {}", result.composition.power));
        }
    }
    if (result.purpose == EvaluationResult::Purpose::RandomControl) {
        parts.emplace_back("random vectors");
    }
    return joinStrings(parts, ", ");
}

std::string formatSystemLabel(const EvaluationResult& result, const EvaluationResult& reference) {
    return formatSystemName(result) +
           (hasDifferentModel(result, reference) ? "; " + formatEvaluatedModel(result) : "");
}

std::string formatCoverage(const EvaluationResult& result) {
    return std::format(
        "{}: {} {} scored, {} skipped.{}{}", result.dataset->name, result.dataset->report.formatSummary(),
        formatCount(result.sample.size(), "pair"), formatInteger(result.getSkippedCount()),
        formatApproximateCount(std::ranges::count_if(result.scores, &PairScore::isApproximate)),
        formatUnknownPhrases(result.unknownPhrases));
}

std::string formatEvaluationFailure(const EvaluationResult& result) {
    std::string cause;
    if (!result.sample.empty()) {
        cause = result.dataset->isRated() ? "the scored pairs all have the same score or rating"
                                          : "the scored pairs are too few, or of one class";
    } else if (result.unknownPhrases.empty()) {
        cause = std::format("{} is undefined for every pair", result.measure->name);
    } else {
        cause = "no pair has two known words";
    }
    return std::format("{} cannot be evaluated: {}. {}", result.dataset->name, cause, formatCoverage(result));
}

ResultTable buildEvaluationTable(std::span<const EvaluationResult> results) {
    const EvaluationResult& firstResult = results.front();
    ResultTable table{.notes = formatEvaluationNotes(results)};
    table.rows.resize(results.size());
    const auto addColumn = [&](std::string heading,
                               const std::function<CellValue(const EvaluationResult&)>& getCell) {
        table.header.push_back(std::move(heading));
        for (const auto& [row, result] : std::views::zip(table.rows, results)) {
            row.push_back(getCell(result));
        }
    };
    using Result = const EvaluationResult&;

    if (std::ranges::any_of(results, [&](Result result) { return result.dataset != firstResult.dataset; })) {
        addColumn("set", [](Result result) { return result.dataset->name; });
    }
    if (std::ranges::any_of(results, [&](Result result) { return hasDifferentModel(result, firstResult); })) {
        addColumn("model", formatEvaluatedModel);
    }
    addColumn("system", formatSystemName);
    const auto getStatistic = [](Result result) { return getStatisticName(result.dataset->scoringMethod); };
    const bool hasOneStatistic = std::ranges::all_of(
        results, [&](Result result) { return getStatistic(result) == getStatistic(firstResult); });
    if (!hasOneStatistic) {
        addColumn("statistic", getStatistic);
    }
    addColumn(hasOneStatistic ? getStatistic(firstResult) : "value", &EvaluationResult::value);
    addColumn("95% interval", [](Result result) {
        return formatConfidenceInterval(computePercentileInterval(result.replicates));
    });
    const auto hasLabeledPairs = [](Result result) {
        return result.dataset->protocol->preprocessing == Preprocessing::Parsed && !result.dataset->isRated();
    };
    if (std::ranges::any_of(results, hasLabeledPairs)) {
        addColumn("avg. precision", [&](Result result) {
            return hasLabeledPairs(result) ? computeAveragePrecision(result.sample) : std::nullopt;
        });
        addColumn(std::format("accuracy at {}", reportedAccuracyThreshold), [&](Result result) {
            return hasLabeledPairs(result)
                       ? computeThresholdAccuracy(result.sample, reportedAccuracyThreshold)
                       : std::nullopt;
        });
    }
    if (results.size() > 1) {
        table.header.insert(table.header.end(), {"less the first", "p (Holm)"});
        const std::vector<std::optional<PairedDifference>> differences = compareResults(results);
        for (const auto& [row, difference] : std::views::zip(table.rows, differences)) {
            row.emplace_back(difference ? formatConfidenceInterval(difference->interval) : "");
            row.emplace_back(difference ? formatPValue(difference->pValue) : "");
        }
    }
    addColumn("scored", [](Result result) { return std::optional<double>(result.sample.size()); });
    addColumn("skipped", [](Result result) { return std::optional<double>(result.getSkippedCount()); });
    return table;
}

ResultTable buildPairErrorTable(const EvaluationResult& result, std::span<const PairError> errors) {
    ResultTable table{.header = {"a", "b", "gold", result.measure->name, "error", "relation"}};
    for (const auto& [itemIndex, score, error] : errors) {
        const Dataset::Item& item = result.dataset->items[itemIndex];
        const CellValue gold = result.dataset->isRated() ? CellValue(item.gold)
                                                         : CellValue(std::string(getLabelName(item.gold)));
        table.rows.push_back({item.a, item.b, gold, std::round(1000 * score) / 1000,
                              std::round(100 * error) / 100, item.relation});
    }
    return table;
}

QJsonObject buildEvaluationJson(std::span<const EvaluationResult> results) {
    QJsonArray allResults;
    std::ranges::transform(results, std::back_inserter(allResults), buildEvaluationResultJson);
    QJsonObject object = allResults.first().toObject();
    object["results"] = allResults;
    return object;
}

} // namespace loewner
