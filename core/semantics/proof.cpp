#include "core/semantics/proof.h"

#include <algorithm>

namespace loewner {

const ProofStep* Proof::findWeakestStep() const {
    const auto weakestStep = std::ranges::min_element(
        steps, {}, [](const ProofStep& step) { return std::pair(step.answer, step.score); });
    return weakestStep == steps.end() ? nullptr : &*weakestStep;
}

InferenceRelation Proof::getRelation() const {
    const ProofStep* weakestStep = findWeakestStep();
    return weakestStep && isAffirmative(weakestStep->answer) ? goal : InferenceRelation::Neutral;
}

} // namespace loewner
