#pragma once

#include "core/evaluation/scored_table.h"
#include "core/formats/result_table.h"

#include <QJsonObject>

namespace loewner {

/// " Unknown (2): blorf, snark.", or empty.
std::string formatUnknownPhrases(std::span<const std::string> unknownPhrases);

/// The numbers of rows read and skipped, and the unknown words.
std::string formatCoverage(const ScoredTable& result);

/// The input table with a column appended for each measure, and for any answers. An input column of the same
/// name is dropped if its cells are equal, and is renamed otherwise.
ResultTable buildScoreTable(const ScoredTable& result);
QJsonObject buildScoreJson(const ScoredTable& result);

} // namespace loewner
