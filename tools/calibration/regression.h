#pragma once

#include "tools/calibration/training_set.h"

namespace loewner {

/// The constants of core/analysis/evidence_model.
struct FittedModel {
    EvidenceInputs weights{};
    double minPlausibleLogit = 0;

    /// The answer of classifyWordRelation under these constants, for an example in WordNet.
    Answer decideAnswer(const TrainingExample& example) const;
};

/// A logistic regression on the best pair of senses of each example. The two intercepts and the threshold of
/// "no" are then set to give fixed error rates on `examples`.
FittedModel fitEvidenceModel(std::span<const TrainingExample> examples);

} // namespace loewner
