#pragma once

#include "core/algebra/solvers.h"

namespace loewner {

/// A matrix U with U Uᵀ = E, from PhraseComparison::getNegativePart.
inline Matrix computeErrorFactor(const Eigensystem& negativePart) {
    return negativePart.vectors * (-negativePart.values).cwiseSqrt().asDiagonal();
}

} // namespace loewner
