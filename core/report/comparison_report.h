#pragma once

#include "core/analysis/explanation.h"
#include "core/analysis/rule_comparison.h"
#include "core/formats/result_table.h"

#include <QJsonObject>

namespace loewner {

/// One sentence for each of `result.remarks`, followed by those on the power.
std::vector<std::string> formatRemarks(const Model& model, const ComparisonResult& result);
std::string formatSizeEffect(const SizeEffect& effect, const ComparisonResult& result);
std::string formatAttribution(const ViolationAttribution& attribution);

/// A row for each element of `result.forward`, and a column for each direction.
ResultTable buildMeasureTable(const ComparisonResult& result);

/// A row for each rule, with the measures that depend on the composition.
ResultTable buildRuleTable(std::span<const RuleResult> results);

/// The output of `compare`. `usedSenses` measures the answer's `usedPhrases`, and `result` its `phrases`.
std::string formatComparison(const Model& model, const ComparisonResult& result,
                             const ComparisonExplanation& explanation,
                             const std::optional<ComparisonResult>& usedSenses = std::nullopt);
QJsonObject comparisonToJson(const Model& model, const ComparisonResult& result,
                             const std::optional<ComparisonResult>& usedSenses = std::nullopt);

} // namespace loewner
