#pragma once

// An estimate of the negative part E of Y − X, for sums of more states than an exact solver can take.
//
// The landmarks are states of X and the states of Y that are nearest to them. In their span, the landmarks
// are exact and the other, far, states are a weighted sample of projections z. Projections alone would
// overstate Y, because an eigenvector can leave the span to avoid it. Eliminating the orthogonal complement
// multiplies Y's far part by μ (μ + K)⁻¹ at the eigenvalue −μ. K, the Gram matrix of the residuals φ − z, is
// replaced by κI.
//
// What X and Y have outside the span interacts as two projectors at the angle that gives their tr(XY).

#include "core/algebra/power_kernel.h"

namespace loewner {

/// Of a positive operator.
struct TraceAndNorm {
    double trace = 0;
    double squaredNorm = 0;
};

struct NegativePartProblem {
    /// Not empty, and no larger than `y`, which has more than 1,000 states.
    StateSpan x;
    StateSpan y;
    int power = 2;
    double squaredNormX = 0;
    double squaredNormY = 0;
    /// tr(XY)
    double productTrace = 0;
};

TraceAndNorm estimateNegativePart(const NegativePartProblem& problem);

} // namespace loewner
