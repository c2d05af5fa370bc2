#pragma once

#include "core/evaluation/reproduction.h"
#include "core/formats/result_table.h"

#include <QJsonObject>

namespace loewner {

/// The legend of the significance marks, and the missing and substituted files.
std::vector<std::string> formatReproductionNotes(const ReproductionResult& result);

/// Column 0 is the row's title. Column c of the published table has the recomputed value in column 1 + 2c and
/// the published value in column 2 + 2c. The notes are the title, the provenance and formatReproductionNotes.
ResultTable buildReproductionTable(const ReproductionResult& result);

/// The same with short headings and the published values as text, so that each aligns with its recomputed
/// value.
ResultTable buildCompactReproductionTable(const ReproductionResult& result);

QJsonObject buildReproductionJson(const ReproductionResult& result);

} // namespace loewner
