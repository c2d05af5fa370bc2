#pragma once

// The order between A = Σ aᵢ φᵢφᵢᵀ and B = Σ bᵢ φᵢφᵢᵀ, where φᵢ = uᵢ^⊗P for the unit vector uᵢ of a summand.
//
// Nothing of size d^P is formed, since ⟨φᵢ, φⱼ⟩ = (uᵢ·uⱼ)^P. Summands with aᵢ = bᵢ cancel in B − A.

#include "core/algebra/order.h"

#include <span>

namespace loewner {

/// The scores are exact if at most this many summands have different weights in A and B.
constexpr std::size_t maxExactUnsharedCount = 2000;
/// The absolute error of an approximate k_E or k_BA, unless a word has about as many instances as the
/// symmetric tensors have dimensions. See docs/powers.md.
constexpr double tensorPowerErrorBound = 0.02;

struct PowerSummand {
    /// Of any length. A zero vector contributes nothing.
    std::span<const float> vector;
    double weightInA = 0;
    double weightInB = 0;
};

/// The scores of A ⊑ B and B ⊑ A. Deterministic, and cancellable through the current stop token. Estimates
/// are best if similar summands are adjacent.
BidirectionalOrderScores computeTensorPowerScores(std::span<const PowerSummand> summands, int power);

} // namespace loewner
