#pragma once

#include "core/evaluation/diagnostics.h"
#include "core/formats/result_table.h"

#include <QJsonObject>

namespace loewner {

/// "0.912 to 0.934"
std::string formatConfidenceInterval(const std::optional<Interval>& interval);

/// "k_E, mult", "look-up (symb)"
std::string formatSystemName(const EvaluationResult& result);
/// The system name, followed by the model if that differs from the model of `reference`.
std::string formatSystemLabel(const EvaluationResult& result, const EvaluationResult& reference);

/// The numbers of rows read, scored and skipped, and the unknown words.
std::string formatCoverage(const EvaluationResult& result);
/// The error message for a result that has no value.
std::string formatEvaluationFailure(const EvaluationResult& result);

/// A row for each result: its value, its interval, and its paired difference from the first result on the
/// same data set. The notes give the coverage and the provenance.
ResultTable buildEvaluationTable(std::span<const EvaluationResult> results);
/// A row for each element of `errors`.
ResultTable buildPairErrorTable(const EvaluationResult& result, std::span<const PairError> errors);

/// The keys of the first result, and `results` with all of them.
QJsonObject buildEvaluationJson(std::span<const EvaluationResult> results);

} // namespace loewner
