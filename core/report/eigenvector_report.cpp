#include "core/report/eigenvector_report.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace loewner {

std::string formatEigenvectorLabel(const LabeledEigenvector& eigenvector) {
    std::string combination;
    for (const auto& [dimensionName, coefficient] : eigenvector.components) {
        // The largest component is positive, by normalizeSigns.
        if (!combination.empty()) {
            combination += coefficient < 0 ? " − " : " + ";
        }
        combination += std::format("{:.2f} {}", std::abs(coefficient), dimensionName);
    }
    return joinStrings(eigenvector.words, ", ") + (combination.empty() ? "" : " (" + combination + ")");
}

std::string formatPlaneAxis(const PlaneAxis& axis) {
    if (const auto* namedAxis = std::get_if<NamedAxis>(&axis)) {
        return std::format("{} {}", namedAxis->isOrthogonalized ? "across it, towards" : "along",
                           namedAxis->name);
    }
    const auto& eigenvector = std::get<LabeledEigenvector>(axis);
    const std::string label =
        eigenvector.components.empty()
            ? joinStrings(std::span(eigenvector.words).first(std::min(2UZ, eigenvector.words.size())), ", ")
            : "mostly " + eigenvector.components.front().dimensionName;
    return std::format("eigenvector {}: {}", eigenvector.index + 1, label);
}

} // namespace loewner
