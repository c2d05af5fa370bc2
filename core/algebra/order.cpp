#include "core/algebra/order.h"

#include "core/algebra/downdate.h"
#include "core/algebra/operator.h"
#include "core/algebra/sturm.h"
#include "core/algebra/tolerance.h"

#include <algorithm>
#include <cmath>

namespace loewner {
namespace {

/// Above this many columns in A's factor, a dense solve is faster than the secular equation.
constexpr Index maxDowndateRank = 8;
/// Below this tr B / tr A, a Cholesky factorisation of B − A fails too often to save time.
constexpr double minCholeskyTraceRatio = 4;

/// Whether B − A is cheaper to solve in the joint span of the two factors.
bool hasLowJointRank(const Operator& a, const Operator& b) {
    return a.hasFactor() && b.hasFactor() &&
           4 * (a.getFactor().cols() + b.getFactor().cols()) < 3 * a.getDimensionCount();
}

Matrix concatenateFactors(const Operator& a, const Operator& b) {
    Matrix jointFactor(a.getDimensionCount(), a.getFactor().cols() + b.getFactor().cols());
    jointFactor << a.getFactor(), b.getFactor();
    return jointFactor;
}

/// The lower triangle of B − A in a basis where the factors of A and B have these coordinates.
Matrix computeDifferenceInBasis(const Matrix& coordinates, const Operator& a, const Operator& b) {
    Matrix lower = Matrix::Zero(coordinates.rows(), coordinates.rows());
    addOuterProduct(lower, coordinates.rightCols(b.getFactor().cols()), 1);
    addOuterProduct(lower, coordinates.leftCols(a.getFactor().cols()), -1);
    return lower;
}

Matrix computeLowerDifference(const Operator& a, const Operator& b) {
    Matrix lower = Matrix::Zero(a.getDimensionCount(), a.getDimensionCount());
    b.addTo(lower, 1);
    a.addTo(lower, -1);
    return lower;
}

/// The lower triangle of a matrix with the non-zero eigenvalues of B − A.
Matrix computeReducedDifference(const Operator& a, const Operator& b) {
    return hasLowJointRank(a, b)
               ? computeDifferenceInBasis(computeQrCoordinates(concatenateFactors(a, b)), a, b)
               : computeLowerDifference(a, b);
}

Vector roundSmallEigenvaluesToZero(const Vector& values, const Operator& a, const Operator& b) {
    return (values.array().abs() <= tolerance::computeDifferenceTolerance(a.getNorm(), b.getNorm()))
        .select(0, values);
}

OrderScores computeDirectedOrderScores(const Eigen::ArrayXd& differenceSpectrum, const Operator& a,
                                       const Operator& b) {
    OrderScores scores{.isCrisp = (differenceSpectrum >= 0).all()};
    if (!a.isZero() && !b.isZero()) {
        const double absoluteSum = differenceSpectrum.abs().sum();
        scores.kBA = absoluteSum > 0 ? differenceSpectrum.sum() / absoluteSum : 1;
        scores.kE = std::max(0.0, 1 - differenceSpectrum.min(0).matrix().norm() / a.getNorm());
    }
    return scores;
}

/// The negative λ, of which there are at most rank A. The positive ones matter only through tr(B − A) and
/// ‖B − A‖².
struct NegativeSpectrum {
    Vector values;
    double squaredDistance;
};

/// ‖B − A‖², without forming B − A.
double computeSquaredOperatorDistance(const Operator& a, const Operator& b) {
    return a.getNorm() * a.getNorm() + b.getNorm() * b.getNorm() - 2 * computeProductTrace(a, b);
}

/// Requires 0 < tr A ≤ tr B. Returns nullopt if the secular equation does not converge.
std::optional<NegativeSpectrum> computeNegativeSpectrum(const Operator& a, const Operator& b) {
    const double tolerance = tolerance::computeDifferenceTolerance(a.getNorm(), b.getNorm());
    if (!hasLowJointRank(a, b) && b.isDecomposed() && a.hasFactor() &&
        a.getFactor().cols() <= maxDowndateRank) {
        const std::optional<Vector> roots =
            computeDowndateNegativeEigenvalues(b.getEigensystem(), a.getFactor(), tolerance);
        return roots ? std::optional(NegativeSpectrum{*roots, computeSquaredOperatorDistance(a, b)})
                     : std::nullopt;
    }
    const Matrix lower = computeReducedDifference(a, b);
    const double squaredDistance = 2 * lower.squaredNorm() - lower.diagonal().squaredNorm();
    if (!b.hasFactor() && b.getTrace() > minCholeskyTraceRatio * a.getTrace() && isPositiveDefinite(lower)) {
        return NegativeSpectrum{Vector(), squaredDistance};
    }
    return NegativeSpectrum{
        computeEigenvaluesInRange(reduceToTridiagonal(lower), -a.getNorm() - 2 * tolerance, -tolerance),
        squaredDistance};
}

/// Returns nullopt if cancellation would lose too many digits.
std::optional<BidirectionalOrderScores>
computeScoresFromNegativeSpectrum(const NegativeSpectrum& negativeSpectrum, const Operator& a,
                                  const Operator& b) {
    constexpr double minRelativePositiveNorm = 1e-2;
    const Vector& values = negativeSpectrum.values;
    const double squaredPositiveNorm = negativeSpectrum.squaredDistance - values.squaredNorm();
    if (squaredPositiveNorm <= std::pow(minRelativePositiveNorm * std::max(a.getNorm(), b.getNorm()), 2)) {
        return std::nullopt;
    }
    const double traceDifference = b.getTrace() - a.getTrace();
    const double kBA = traceDifference / (traceDifference - 2 * values.sum());
    return BidirectionalOrderScores{
        {values.size() == 0, kBA, std::max(0.0, 1 - values.norm() / a.getNorm())},
        {false, -kBA, std::max(0.0, 1 - std::sqrt(squaredPositiveNorm) / b.getNorm())}};
}

bool hasFullRank(const Operator& b) {
    return !b.hasFactor() && b.getEigensystem().values.size() == b.getDimensionCount();
}

/// The lower triangle of a matrix with the non-zero eigenvalues of B^(−½) A B^(−½).
Matrix computeOperatorQuotient(const Operator& a, const Operator& b) {
    if (!a.hasFactor() && hasFullRank(b)) {
        if (std::optional<Matrix> quotient = reduceByCholeskyFactor(a.toMatrix(), b.toMatrix())) {
            return std::move(*quotient);
        }
    }
    const auto& [values, vectors] = b.getEigensystem();
    return applyCongruence(values.cwiseSqrt().cwiseInverse().asDiagonal() * vectors.transpose(), a)
        ->computeReducedMatrix();
}

/// vᵀAv for each eigenvector v of B. Returns nullopt unless B's support contains A's.
std::optional<Vector> computeSupportWeights(const Operator& a, const Operator& b) {
    if (failsNullVectorTest(a, b)) {
        return std::nullopt;
    }
    const Vector weights = a.computeQuadraticForms(b.getEigensystem().vectors);
    return a.getTrace() - weights.sum() <= tolerance::eigenvalueTolerance * a.getTrace()
               ? std::optional(weights)
               : std::nullopt;
}

} // namespace

std::vector<double> computeDifferenceSpectrum(const Operator& a, const Operator& b) {
    const Vector values = computeEigenvaluesByBisection(computeReducedDifference(a, b));
    std::vector<double> spectrum = toStdVector(roundSmallEigenvaluesToZero(values, a, b));
    spectrum.resize(a.getDimensionCount());
    std::ranges::sort(spectrum, std::greater());
    return spectrum;
}

Eigensystem computeDifferenceEigensystem(const Operator& a, const Operator& b) {
    Eigensystem system;
    if (hasLowJointRank(a, b)) {
        const QrFactorization qr = computeQrFactorization(concatenateFactors(a, b));
        system = computeSymmetricEigensystem(computeDifferenceInBasis(qr.coordinates, a, b));
        system.vectors = multiplyMatrices(qr.basis, system.vectors);
        normalizeSigns(system.vectors);
    } else {
        system = computeSymmetricEigensystem(computeLowerDifference(a, b));
    }
    system.values = roundSmallEigenvaluesToZero(system.values, a, b);
    return system;
}

BidirectionalOrderScores computeOrderScoresFromSpectrum(const std::vector<double>& differenceSpectrum,
                                                        const Operator& a, const Operator& b) {
    const Eigen::Map<const Eigen::ArrayXd> values(differenceSpectrum.data(), std::ssize(differenceSpectrum));
    return {computeDirectedOrderScores(values, a, b), computeDirectedOrderScores(-values, b, a)};
}

BidirectionalOrderScores computeOrderScores(const Operator& a, const Operator& b, Nesting nesting) {
    if (nesting == Nesting::SecondInFirst || (nesting == Nesting::Unknown && a.getTrace() > b.getTrace())) {
        const auto [backward, forward] =
            computeOrderScores(b, a, nesting == Nesting::Unknown ? nesting : Nesting::FirstInSecond);
        return {forward, backward};
    }
    const std::optional<NegativeSpectrum> negativeSpectrum =
        a.isZero()                          ? std::nullopt
        : nesting == Nesting::FirstInSecond ? NegativeSpectrum{Vector(), computeSquaredOperatorDistance(a, b)}
                                            : computeNegativeSpectrum(a, b);
    const std::optional<BidirectionalOrderScores> fastPathScores =
        negativeSpectrum ? computeScoresFromNegativeSpectrum(*negativeSpectrum, a, b) : std::nullopt;
    return fastPathScores ? *fastPathScores
                          : computeOrderScoresFromSpectrum(computeDifferenceSpectrum(a, b), a, b);
}

bool failsNullVectorTest(const Operator& a, const Operator& b) {
    return b.hasFactor() &&
           a.computeQuadraticForms(b.getNullVector())[0] > tolerance::eigenvalueTolerance * a.getTrace();
}

bool isInSupport(const Operator& a, const Operator& b) {
    return hasFullRank(b) || computeSupportWeights(a, b).has_value();
}

std::optional<double> computeLargestK(const Operator& a, const Operator& b) {
    if (a.isZero() || b.isZero()) {
        return std::nullopt;
    }
    if (!isInSupport(a, b)) {
        return 0;
    }
    return std::min(1.0, 1 / computeLargestEigenvalue(computeOperatorQuotient(a, b)));
}

std::optional<double> computeRepresentativeness(const Operator& a, const Operator& b) {
    if (a.isZero() || b.isZero()) {
        return std::nullopt;
    }
    const std::optional<Vector> weights = computeSupportWeights(a, b);
    if (!weights) {
        return 0;
    }
    // S(ρ_A ‖ ρ_B) = tr ρ_A ln ρ_A − tr ρ_A ln ρ_B
    const Vector& values = b.getEigensystem().values;
    const double crossEntropy =
        -(weights->array() / a.getTrace() * (values / values.sum()).array().log()).sum();
    return 1 / (1 + std::max(0.0, crossEntropy - a.computeEntropy()));
}

std::optional<double> computeSimilarity(const Operator& a, const Operator& b) {
    if (a.isZero() || b.isZero()) {
        return std::nullopt;
    }
    return computeProductTrace(a, b) / (a.getNorm() * b.getNorm());
}

std::optional<double> computeFit(const Operator& whitenedA, const Operator& whitenedB, std::size_t rank) {
    if (whitenedA.isZero() || whitenedB.isZero()) {
        return std::nullopt;
    }
    return computeFit(computeOverlap(whitenedA, whitenedB), computePurity(whitenedB), rank);
}

std::optional<double> computeFit(double overlap, double purity, std::size_t rank) {
    const double chanceOverlap = 1 / static_cast<double>(rank);
    if (purity - chanceOverlap <= tolerance::eigenvalueTolerance * chanceOverlap) {
        return std::nullopt;
    }
    return (overlap - chanceOverlap) / (purity - chanceOverlap);
}

double computeOverlap(const Operator& a, const Operator& b) {
    return computeProductTrace(a, b) / (a.getTrace() * b.getTrace());
}

double computePurity(const Operator& a) {
    return std::pow(a.getNorm() / a.getTrace(), 2);
}

} // namespace loewner
