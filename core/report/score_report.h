#pragma once

#include "core/analysis/measures.h"
#include "core/formats/result_table.h"

#include <QJsonValue>

namespace loewner {

/// "yes" or "no" for a Boolean measure, otherwise formatNumber.
std::string formatScore(const Measure& measure, std::optional<double> score, int significantDigits = 4);

/// Text for a Boolean measure, otherwise the number at full precision.
CellValue scoreToCell(const Measure& measure, std::optional<double> score);

/// true or false for a Boolean measure, otherwise the number. Null if the score is undefined.
QJsonValue scoreToJson(const Measure& measure, std::optional<double> score);

} // namespace loewner
