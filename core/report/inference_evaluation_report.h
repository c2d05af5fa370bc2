#pragma once

#include "core/evaluation/inference_evaluation.h"
#include "core/formats/result_table.h"

#include <QJsonObject>

namespace loewner {

/// The numbers of rows read and parsed.
std::string formatInferenceCoverage(const InferenceEvaluation& evaluation);

/// A row for each data set. The notes give the coverage and the provenance.
ResultTable buildInferenceTable(std::span<const InferenceEvaluation> evaluations);

/// The item indices with the wrong proofs first, then the other errors.
std::vector<std::size_t> sortItemsByError(const InferenceEvaluation& evaluation);
/// A row for each of `itemIndices`.
ResultTable buildInferenceItemTable(const InferenceEvaluation& evaluation,
                                    std::span<const std::size_t> itemIndices);

/// The keys of the first evaluation, and `results` with all of them.
QJsonObject buildInferenceJson(std::span<const InferenceEvaluation> evaluations);

} // namespace loewner
