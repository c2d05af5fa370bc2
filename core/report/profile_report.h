#pragma once

#include "core/analysis/profile.h"
#include "core/formats/result_table.h"

#include <QJsonObject>

namespace loewner {

/// "“dog” is the sum of 314 instances, and spans 212 of 300 dimensions."
std::string formatProfileSummary(const Model& model, const OperatorProfile& profile);

/// "rank 212  ·  trace 314  ·  entropy 4.1  ·  2 instances without a vector"
std::string formatProfileStatistics(const OperatorProfile& profile);

/// The name and the description of the scaling, with its divisor.
std::string formatAppliedScaling(const AppliedScaling& applied);
/// The keys `scale` and `divisor`.
QJsonObject appliedScalingToJson(const AppliedScaling& applied);

/// A row for each eigenvector, with its eigenvalue as a percentage of `trace`.
ResultTable buildEigenvectorTable(std::span<const LabeledEigenvector> eigenvectors, double trace);

/// The output of `spectrum`. `eigenvectors` comes from findLeadingEigenvectors.
std::string formatProfile(const Model& model, const OperatorProfile& profile,
                          std::span<const LabeledEigenvector> eigenvectors);
QJsonObject profileToJson(const OperatorProfile& profile);

} // namespace loewner
