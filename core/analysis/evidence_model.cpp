#include "core/analysis/evidence_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace loewner {

EvidenceInputs buildEvidenceInputs(const EvidenceFeatures& features) {
    const double logMemberCount = std::log(features.memberCount);
    if (!features.isPlaced) {
        return {1, features.wordCosine, features.nearestCosine, logMemberCount};
    }
    return {0,
            0,
            0,
            0,
            1,
            features.contextCosine,
            logMemberCount,
            std::log(features.fileFraction + 0.03),
            features.sharesFile ? 1.0 : 0.0,
            std::clamp(features.generality, -3.0, 2.0),
            features.isUnderHead ? 1.0 : 0.0,
            std::max(0.0, features.nameCosine),
            features.closeness,
            std::log(features.frequencyA),
            std::log(features.frequencyB)};
}

double computeEvidenceLogit(const EvidenceFeatures& features) {
    // As tools/calibration prints them.
    static constexpr EvidenceInputs weights{-3.73, 16.09, 6.24, -0.31, -3.88, 8.71, 0.24, 1.93,
                                            -1.65, 0.47,  1.68, -0.83, -0.78, 0.63, 0.44};
    const EvidenceInputs inputs = buildEvidenceInputs(features);
    return std::inner_product(inputs.begin(), inputs.end(), weights.begin(), 0.0);
}

double computeEvidenceScore(double logit, bool isProbable) {
    const double probability = 1 / (1 + std::exp(-logit));
    return (isProbable ? 0.5 : 0) + 0.4 * probability;
}

double computeMaxEvidenceScore(double logit) {
    return computeEvidenceScore(logit, logit >= minProbableLogit);
}

} // namespace loewner
