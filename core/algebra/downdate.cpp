#include "core/algebra/downdate.h"

#include "core/base/cancellation.h"

#include <cmath>

namespace loewner {
namespace {

/// S(μ) in B's eigenbasis. The part of V outside B's support adds n rows, with poles at 0.
class SecularEquation {
public:
    struct Evaluation {
        /// An eigenvalue σ of S(μ).
        double sigma;
        /// −dσ/dμ
        double negatedDerivative;
    };

    SecularEquation(const Eigensystem& b, const Matrix& factor)
        : poles_(b.values), coordinates_(b.vectors.transpose() * factor) {
        if (const Index rank = poles_.size(); rank < factor.rows()) {
            const Matrix residual = computeQrCoordinates(factor - b.vectors * coordinates_);
            poles_.conservativeResizeLike(Vector::Zero(rank + residual.rows()));
            coordinates_.conservativeResize(poles_.size(), Eigen::NoChange);
            coordinates_.bottomRows(residual.rows()) = residual;
        }
    }

    Evaluation evaluateEigenvalue(double mu, Index index) const {
        const Matrix solution = (poles_.array() + mu).inverse().matrix().asDiagonal() * coordinates_;
        const auto [values, vectors] = computeSymmetricEigensystem(coordinates_.transpose() * solution);
        return {values[index], (solution * vectors.col(index)).squaredNorm()};
    }

    /// Newton's method on 1/σ, which is nearly linear in μ, safeguarded by a bracket.
    std::optional<double> findRoot(Index index, double lowerBound, double upperBound, double scale) const {
        double mu = upperBound;
        for (int iteration = 0; iteration < maxIterationCount; ++iteration) {
            throwIfCancelled();
            const auto [sigma, negatedDerivative] = evaluateEigenvalue(mu, index);
            const double nextMu = mu + sigma * (sigma - 1) / negatedDerivative;
            if (std::abs(sigma - 1) < 0.5 && std::abs(nextMu - mu) <= relativeTolerance * scale) {
                return nextMu;
            }
            (sigma > 1 ? lowerBound : upperBound) = mu;
            mu = nextMu > lowerBound && nextMu < upperBound ? nextMu : std::sqrt(lowerBound * upperBound);
        }
        return std::nullopt;
    }

private:
    static constexpr int maxIterationCount = 60;
    static constexpr double relativeTolerance = 1e-13;

    Vector poles_;
    Matrix coordinates_;
};

} // namespace

std::optional<Vector> computeDowndateNegativeEigenvalues(const Eigensystem& b, const Matrix& factor,
                                                         double tolerance) {
    const SecularEquation equation(b, factor);
    const double scale = factor.squaredNorm();
    std::vector<double> roots;
    for (Index index = 0; index < factor.cols() && equation.evaluateEigenvalue(tolerance, index).sigma > 1;
         ++index) {
        const std::optional<double> root =
            equation.findRoot(index, tolerance, roots.empty() ? scale : roots.back(), scale);
        if (!root) {
            return std::nullopt;
        }
        roots.push_back(*root);
    }
    return -Eigen::Map<Vector>(roots.data(), std::ssize(roots));
}

} // namespace loewner
