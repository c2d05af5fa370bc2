#pragma once

#include "core/analysis/ranking.h"
#include "core/formats/result_table.h"

#include <QJsonObject>

namespace loewner {

ResultTable buildRankTable(std::span<const RankedWord> words, const Measure& measure);
QJsonObject rankingToJson(std::span<const RankedWord> words, const Measure& measure);

} // namespace loewner
