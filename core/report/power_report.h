#pragma once

// The wording of scores at a tensor power, and of phrases that are compared role by role.

#include "core/analysis/measures.h"
#include "core/analysis/power_curve.h"
#include "core/analysis/role_scores.h"
#include "core/formats/result_table.h"

#include <QJsonObject>

namespace loewner {

/// formatNumber, or "≈ 0.16" for an estimate.
std::string formatOrderScore(std::optional<double> score, bool isApproximate, int significantDigits = 4);
/// formatScore, or "≈ 0.16" for an estimate.
std::string formatMeasureScore(const MeasureScore& score);

/// "k_E = 0.5438", "k_E ≈ 0.16"
std::string formatScoreEquation(std::string_view name, std::optional<double> score, bool isApproximate,
                                int significantDigits = 4);
/// "crisp, k_E = 1, k_BA = 1", "k_E ≈ 0.16, k_BA ≈ 0.99"
std::string formatOrderScores(const OrderScores& scores);

/// " at power 3", or nothing for power 1.
std::string formatPowerSuffix(int power);
/// "measure", or "measure at power 3".
std::string formatMeasureHeading(const CompositionOptions& composition);

/// The sentence that explains ≈.
std::string formatApproximationNote();
/// " 3 pairs have approximate scores …", with a leading space. Empty for 0.
std::string formatApproximateCount(std::size_t pairCount);

/// Sentences on the power, on estimates and on the roles. Empty for dense operators.
std::vector<std::string> formatPowerRemarks(const CompositionOptions& composition, const Scores& forward,
                                            const Scores& backward, std::span<const RoleScore> roleScores);

/// Adds "power", "approximate", and "roles" if there are any.
void addPowerKeys(QJsonObject& object, const CompositionOptions& composition, const Scores& forward,
                  const Scores& backward, std::span<const RoleScore> roleScores);

/// A row for each direction at each power, or at `onlyPower`.
ResultTable buildPowerTable(const PowerCurve& curve, std::optional<int> onlyPower = std::nullopt);
/// At which powers A ⊑ B holds crisply, and whether any value is approximate.
std::string formatPowerCurveCaption(const PowerCurve& curve);
std::string formatContainmentCaption(const OrderScores& scores);

} // namespace loewner
