#pragma once

// The Löwner order A ⊑ B and its graded forms. λ are the eigenvalues of B − A, and E is the negative part of
// B − A negated. A graded measure is undefined where either operator is zero.

#include "core/algebra/fwd.h"

#include <optional>

namespace loewner {

struct Eigensystem;

struct OrderScores {
    /// Whether no λ is negative.
    bool isCrisp = false;
    /// Σλ / Σ|λ|
    std::optional<double> kBA;
    /// 1 − ‖E‖ / ‖A‖
    std::optional<double> kE;
    /// Whether kBA and kE are estimates (see tensor_power.h).
    bool isApproximate = false;
};

struct BidirectionalOrderScores {
    OrderScores forward;
    OrderScores backward;
};

/// All d eigenvalues λ, descending, with those within the tolerance set to 0.
std::vector<double> computeDifferenceSpectrum(const Operator& a, const Operator& b);

/// The λ and their eigenvectors, which span at least the support of A + B. Other directions may be omitted.
Eigensystem computeDifferenceEigensystem(const Operator& a, const Operator& b);

BidirectionalOrderScores computeOrderScoresFromSpectrum(const std::vector<double>& differenceSpectrum,
                                                        const Operator& a, const Operator& b);

/// An order that the caller already knows, for example from the inclusion of instance sets.
enum class Nesting { Unknown, FirstInSecond, SecondInFirst };

/// Equal to computeOrderScoresFromSpectrum, by the fastest exact algorithm for the operands.
BidirectionalOrderScores computeOrderScores(const Operator& a, const Operator& b,
                                            Nesting nesting = Nesting::Unknown);

/// Whether vᵀAv > 0 for one null vector v of B, which proves that A's support is not in B's. This detects
/// nearly every such case, without decomposing B.
bool failsNullVectorTest(const Operator& a, const Operator& b);

/// Whether B's support contains A's. Otherwise k and representativeness are 0.
bool isInSupport(const Operator& a, const Operator& b);

/// The largest k ≤ 1 with kA ⊑ B (Bankova et al.).
std::optional<double> computeLargestK(const Operator& a, const Operator& b);

/// 1 / (1 + S(ρ_A ‖ ρ_B)) for ρ of trace 1 (Balkır et al.).
std::optional<double> computeRepresentativeness(const Operator& a, const Operator& b);

/// tr(AB) / (‖A‖ ‖B‖)
std::optional<double> computeSimilarity(const Operator& a, const Operator& b);

/// tr(A°B°) / tr(B°B°) with A° = A / tr A − I / rank, for operators that are whitened to a space of that
/// rank.
std::optional<double> computeFit(const Operator& whitenedA, const Operator& whitenedB, std::size_t rank);

/// The fit from overlap = tr(AB) / (tr A tr B) and purity = tr(BB) / (tr B)².
std::optional<double> computeFit(double overlap, double purity, std::size_t rank);

/// tr(AB) / (tr A tr B)
double computeOverlap(const Operator& a, const Operator& b);

/// tr(AA) / (tr A)²
double computePurity(const Operator& a);

} // namespace loewner
