#include "core/report/score_report.h"

#include "core/base/json.h"
#include "core/base/text.h"

namespace loewner {

std::string formatScore(const Measure& measure, std::optional<double> score, int significantDigits) {
    if (measure.scoreType == ScoreType::Boolean && score) {
        return *score > 0 ? "yes" : "no";
    }
    return formatNumber(score, significantDigits);
}

CellValue scoreToCell(const Measure& measure, std::optional<double> score) {
    return measure.scoreType == ScoreType::Boolean && score ? CellValue(formatScore(measure, score))
                                                            : CellValue(score);
}

QJsonValue scoreToJson(const Measure& measure, std::optional<double> score) {
    return measure.scoreType == ScoreType::Boolean && score ? QJsonValue(*score > 0) : json::toJson(score);
}

} // namespace loewner
