#pragma once

#include "core/analysis/inference.h"

#include <QJsonObject>

namespace loewner {

/// An InferenceResult in sentences. It refers to no model.
struct ProofReport {
    /// "Yes: “all dogs bark” entails “all poodles bark”."
    std::string headline;
    /// The steps that change something, or the one that fails; then the assumptions.
    std::vector<std::string> justification;
};

/// `model` is the one that produced `result`.
ProofReport buildProofReport(const Model& model, const InferenceResult& result);

/// One sentence for one step of `result.proof`, as for a tooltip.
std::string formatProofStep(const InferenceResult& result, const ProofStep& step);

/// "↑", "↓" or "="
std::string_view getPolaritySymbol(Polarity polarity);

/// The value of the JSON key "proof": `steps` and `assumptions`.
QJsonObject buildProofJson(const InferenceResult& result);

} // namespace loewner
