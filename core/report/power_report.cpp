#include "core/report/power_report.h"

#include "core/algebra/tensor_power.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/report/score_report.h"

#include <algorithm>
#include <format>

namespace loewner {
namespace {

bool hasApproximateScore(const Scores& forward, const Scores& backward) {
    return std::ranges::any_of(forward, &MeasureScore::isApproximate) ||
           std::ranges::any_of(backward, &MeasureScore::isApproximate);
}

std::string formatRoleScores(std::span<const RoleScore> roleScores) {
    std::vector<std::string> parts;
    for (const auto& [role, lowerLabel, upperLabel, scores] : roleScores) {
        parts.push_back(role.empty() ? std::format("“{}” has no counterpart, 0", upperLabel)
                                     : std::format("{} {} ⊑ {}, {}", role, lowerLabel, upperLabel,
                                                   formatOrderScore(scores.kE, scores.isApproximate, 3)));
    }
    return std::format("k_E is the product over the roles: {}.", joinStrings(parts, "; "));
}

QJsonObject roleScoreToJson(const RoleScore& roleScore) {
    const auto& [role, lowerLabel, upperLabel, scores] = roleScore;
    return {{"role", role.empty() ? QJsonValue() : json::toJson(role)},
            {"a", role.empty() ? QJsonValue() : json::toJson(lowerLabel)},
            {"b", json::toJson(upperLabel)},
            {"crisp", scores.isCrisp},
            {"k_E", json::toJson(scores.kE)},
            {"k_BA", json::toJson(scores.kBA)},
            {"approximate", scores.isApproximate}};
}

} // namespace

std::string formatOrderScore(std::optional<double> score, bool isApproximate, int significantDigits) {
    return isApproximate && score ? std::format("≈ {:.2f}", *score) : formatNumber(score, significantDigits);
}

std::string formatMeasureScore(const MeasureScore& score) {
    return score.isApproximate ? formatOrderScore(score.value, true)
                               : formatScore(*score.measure, score.value);
}

std::string formatScoreEquation(std::string_view name, std::optional<double> score, bool isApproximate,
                                int significantDigits) {
    return std::format("{} {}{}", name, isApproximate && score ? "" : "= ",
                       formatOrderScore(score, isApproximate, significantDigits));
}

std::string formatOrderScores(const OrderScores& scores) {
    return std::format("{}{}, {}", scores.isCrisp ? "crisp, " : "",
                       formatScoreEquation("k_E", scores.kE, scores.isApproximate),
                       formatScoreEquation("k_BA", scores.kBA, scores.isApproximate));
}

std::string formatPowerSuffix(int power) {
    return power == 1 ? "" : std::format(" at power {}", power);
}

std::string formatMeasureHeading(const CompositionOptions& composition) {
    return "measure" + formatPowerSuffix(composition.power);
}

std::string formatApproximationNote() {
    return std::format("Values marked ≈ are approximate, typically within {}.", tensorPowerErrorBound);
}

std::string formatApproximateCount(std::size_t pairCount) {
    return pairCount == 0
               ? ""
               : std::format(" The scores of {} are approximate, typically within {} for two words.",
                             formatCount(pairCount, "pair"), tensorPowerErrorBound);
}

std::vector<std::string> formatPowerRemarks(const CompositionOptions& composition, const Scores& forward,
                                            const Scores& backward, std::span<const RoleScore> roleScores) {
    std::vector<std::string> sentences;
    if (composition.power > 1) {
        sentences.emplace_back("The answer does not depend on the power.");
    }
    if (!roleScores.empty()) {
        sentences.push_back(formatRoleScores(roleScores));
    }
    if (hasApproximateScore(forward, backward)) {
        sentences.push_back(formatApproximationNote());
    }
    return sentences;
}

void addPowerKeys(QJsonObject& object, const CompositionOptions& composition, const Scores& forward,
                  const Scores& backward, std::span<const RoleScore> roleScores) {
    object["power"] = composition.power;
    object["approximate"] = hasApproximateScore(forward, backward);
    if (!roleScores.empty()) {
        QJsonArray roles;
        for (const RoleScore& roleScore : roleScores) {
            roles.append(roleScoreToJson(roleScore));
        }
        object["roles"] = roles;
    }
}

ResultTable buildPowerTable(const PowerCurve& curve, std::optional<int> onlyPower) {
    ResultTable table{{"power", "a", "b", "crisp", "k_E", "k_BA", "approximate"}};
    for (int power = onlyPower.value_or(1); power <= onlyPower.value_or(maxTensorPower); ++power) {
        for (const Direction direction : bothDirections) {
            if (const OrderScores* scores = curve.findScores(power, direction)) {
                table.rows.push_back({static_cast<double>(power), curve.labels[direction],
                                      curve.labels[reverseDirection(direction)],
                                      scores->isCrisp ? "yes" : "no", scores->kE, scores->kBA,
                                      scores->isApproximate ? "yes" : "no"});
            }
        }
    }
    return table;
}

std::string formatPowerCurveCaption(const PowerCurve& curve) {
    std::vector<std::string> crispPowers;
    bool isApproximate = false;
    for (int power = 1; power <= maxTensorPower; ++power) {
        const OrderScores* forward = curve.findScores(power, Forward);
        if (!forward) {
            return "Computing the remaining powers…";
        }
        if (forward->isCrisp) {
            crispPowers.push_back(std::to_string(power));
        }
        isApproximate |= forward->isApproximate || curve.findScores(power, Backward)->isApproximate;
    }
    const std::string powers =
        crispPowers.empty() ? "at no power up to " + std::to_string(maxTensorPower)
        : crispPowers.size() == maxTensorPower
            ? "at every power"
            : std::format("only at power{} {}", crispPowers.size() > 1 ? "s" : "", formatList(crispPowers));
    return std::format("“{}” is crisply below “{}” {}.{}", curve.labels[Forward], curve.labels[Backward],
                       powers, isApproximate ? " " + formatApproximationNote() : "");
}

std::string formatContainmentCaption(const OrderScores& scores) {
    return std::format("{} is the fraction of the small disc inside the large one.",
                       formatScoreEquation("k_E", scores.kE, scores.isApproximate));
}

} // namespace loewner
