#include "core/analysis/plane.h"

#include "core/algebra/tolerance.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/operator_builder.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace loewner {
namespace {

/// Two unit vectors, not necessarily orthogonal.
struct PlaneBasis {
    Matrix vectors;
    std::array<PlaneAxis, 2> axes;
};

/// Within each eigenspace of the ascending `system`, selects the basis that diagonalizes `a`, with its
/// largest directions first.
void resolveDegenerateEigenspaces(Eigensystem& system, const Matrix& a, double maxGap) {
    for (Index begin = 0, end = 1; begin < system.values.size(); ++end) {
        if (end == system.values.size() || system.values[end] - system.values[begin] > maxGap) {
            if (auto eigenspace = system.vectors.middleCols(begin, end - begin); eigenspace.cols() > 1) {
                eigenspace =
                    eigenspace * computeSymmetricEigensystem(eigenspace.transpose() * a * eigenspace).vectors;
            }
            begin = end;
        }
    }
}

/// The eigensystem of B − A within the support of A + B, ascending, with at least two vectors.
Eigensystem computeAscendingDifferenceEigensystem(const Operator& a, const Operator& b) {
    const auto getInverseNorm = [](const Operator& x) { return x.isZero() ? 1 : 1 / x.getNorm(); };
    const OperatorPtr sum = computeWeightedSum(getInverseNorm(a), a, getInverseNorm(b), b);
    const Matrix& support = sum->getEigensystem().vectors;
    const Matrix restrictedA = applyCongruence(support.transpose(), a)->toMatrix();
    Eigensystem system =
        computeSymmetricEigensystem(restrictedA - applyCongruence(support.transpose(), b)->toMatrix());
    system.values = -system.values;
    resolveDegenerateEigenspaces(system, restrictedA,
                                 2 * tolerance::computeDifferenceTolerance(a.getNorm(), b.getNorm()));
    system.vectors = support * system.vectors;
    // A support of fewer than two dimensions is extended by the coordinate axis that overlaps it least.
    while (system.vectors.cols() < 2) {
        Index dimension = 0;
        system.vectors.rowwise().squaredNorm().minCoeff(&dimension);
        system.values.conservativeResizeLike(Vector::Zero(system.values.size() + 1));
        system.vectors.conservativeResize(Eigen::NoChange, system.values.size());
        system.vectors.rightCols(1) = Vector::Unit(a.getDimensionCount(), dimension);
    }
    normalizeSigns(system.vectors);
    return system;
}

/// A dimension's axis, otherwise a word's vector, otherwise the leading eigenvector of its operator.
Vector resolveNamedDirection(const Model& model, std::string_view name) {
    const std::span<const std::string> dimensionNames = model.getDimensionNames();
    if (const auto match = std::ranges::find(dimensionNames, normalizeLemma(name), normalizeLemma);
        match != dimensionNames.end()) {
        return Vector::Unit(std::ssize(dimensionNames), match - dimensionNames.begin());
    }
    const Term term = parseTerm(model, name);
    if (const std::optional<EmbeddingRow> row = model.getEmbeddings().findRow(term.getLemma())) {
        return model.getOperatorBuilder()->buildFactor(std::array{Instance{*row}}).normalized();
    }
    const WordOperatorHandle word = model.getWordOperator(term);
    return word->getOperator()->getEigensystem().vectors.col(0);
}

PlaneBasis buildNamedBasis(const PhraseComparison& comparison, std::span<const std::string> names) {
    Matrix vectors(comparison.getPremiseOperator().getDimensionCount(), 2);
    vectors.col(0) = resolveNamedDirection(comparison.getModel(), names[0]);
    vectors.col(1) = resolveNamedDirection(comparison.getModel(), names[1]);
    const bool isOrthogonal = std::abs(vectors.col(0).dot(vectors.col(1))) < tolerance::eigenvalueTolerance;
    return {vectors, {NamedAxis{names[0]}, NamedAxis{names[1], !isOrthogonal}}};
}

/// The two lowest eigenvectors of the ascending `system`. If the lowest eigenvalue is 0, the two ellipses
/// would coincide there, so it selects the positive eigenvectors along which A is largest.
std::array<std::size_t, 2> selectDefaultEigenvectors(const Eigensystem& system, const Operator& a,
                                                     const Operator& b) {
    const double zeroTolerance = 2 * tolerance::computeDifferenceTolerance(a.getNorm(), b.getNorm());
    const Index positiveCount = (system.values.array() > zeroTolerance).count();
    if (std::abs(system.values[0]) > zeroTolerance || positiveCount < 2) {
        return {1, 2};
    }
    const std::vector<Index> largest =
        findLargestIndices(a.computeQuadraticForms(system.vectors.rightCols(positiveCount)), 2);
    const Index firstNumber = system.values.size() - positiveCount + 1;
    return {static_cast<std::size_t>(firstNumber + largest[0]),
            static_cast<std::size_t>(firstNumber + largest[1])};
}

/// `requestedNumbers` count from 1.
PlaneBasis buildEigenvectorBasis(const PhraseComparison& comparison,
                                 std::optional<std::array<std::size_t, 2>> requestedNumbers) {
    const Eigensystem system = computeAscendingDifferenceEigensystem(comparison.getPremiseOperator(),
                                                                     comparison.getConclusionOperator());
    const std::array numbers = requestedNumbers
                                   ? *requestedNumbers
                                   : selectDefaultEigenvectors(system, comparison.getPremiseOperator(),
                                                               comparison.getConclusionOperator());
    for (const std::size_t number : numbers) {
        if (number < 1 || std::cmp_greater(number, system.values.size())) {
            throw Error("--plane: expected the number of an eigenvector of B − A, from 1 to {}, found {}.",
                        system.values.size(), number);
        }
    }
    const std::array indices{numbers[0] - 1, numbers[1] - 1};
    const Model& model = comparison.getModel();
    const std::vector<LabeledEigenvector> labels =
        labelEigenvectors(model, system, indices,
                          uniteInstances(collectInstances(model, comparison.getPremise()),
                                         collectInstances(model, comparison.getConclusion())));
    Matrix vectors(system.vectors.rows(), 2);
    vectors.col(0) = system.vectors.col(static_cast<Index>(indices[0]));
    vectors.col(1) = system.vectors.col(static_cast<Index>(indices[1]));
    return {vectors, {labels[0], labels[1]}};
}

} // namespace

const ParameterSchema<PlaneOptions>& PlaneOptions::getSchema() {
    static const ParameterSchema<PlaneOptions> schema{
        {&PlaneOptions::axes,
         {.name = "plane",
          .valueName = "A,B",
          .label = "Plane",
          .help = "Two words, dimensions or eigenvector numbers"}},
    };
    return schema;
}

std::vector<Point> Ellipse::computeOutline(double k) const {
    constexpr int segmentCount = 120;
    const Matrix squareRoot =
        std::sqrt(k) * computePower(*Operator::fromMatrix(Matrix::Map(section.values.data(), 2, 2)), 0.5);
    std::vector<Point> points;
    points.reserve(segmentCount + 1);
    for (int index = 0; index <= segmentCount; ++index) {
        const double angle = 2 * std::numbers::pi * index / segmentCount;
        const Vector point = squareRoot * Eigen::Vector2d(std::cos(angle), std::sin(angle));
        points.push_back({point[0], point[1]});
    }
    return points;
}

PlaneProjection projectOntoPlane(const PhraseComparison& comparison, const PlaneOptions& options) {
    const std::vector<std::string> axes =
        options.axes.empty() ? std::vector<std::string>{"1", "2"} : options.axes;
    if (axes.size() != 2) {
        throw Error("--plane: expected two words or two numbers, such as “1,2”, found “{}”.",
                    joinStrings(axes, ","));
    }
    const Operator& a = comparison.getPremiseOperator();
    const Operator& b = comparison.getConclusionOperator();
    if (a.getDimensionCount() < 2) {
        throw Error("A plane needs two dimensions, but the model has {}.", a.getDimensionCount());
    }
    const std::optional<std::size_t> firstNumber = parseNumber<std::size_t>(axes[0]);
    const std::optional<std::size_t> secondNumber = parseNumber<std::size_t>(axes[1]);
    PlaneBasis basis =
        firstNumber && secondNumber
            ? buildEigenvectorBasis(comparison, options.axes.empty()
                                                    ? std::nullopt
                                                    : std::optional(std::array{*firstNumber, *secondNumber}))
            : buildNamedBasis(comparison, axes);

    // Gram–Schmidt
    Matrix& p = basis.vectors;
    p.col(1) -= p.col(0) * p.col(0).dot(p.col(1));
    if (p.col(1).norm() < 1e-6) {
        throw Error("--plane: the directions “{}” and “{}” are parallel, so they span no plane.", axes[0],
                    axes[1]);
    }
    p.col(1).normalize();

    const OperatorPtr sectionA = applyCongruence(p.transpose(), a);
    const OperatorPtr sectionB = applyCongruence(p.transpose(), b);
    const double k = comparison.getOrderScores(Forward).isCrisp ? 1 : computeLargestK(a, b).value_or(0);
    const bool isSectionZero = sectionA->getTrace() <= tolerance::rankTolerance * a.getTrace();
    return {.a = {toDenseSquareMatrix(sectionA->toMatrix())},
            .b = {toDenseSquareMatrix(sectionB->toMatrix())},
            .axes = std::move(basis.axes),
            .kInPlane = isSectionZero ? 1 : std::max(k, computeLargestK(*sectionA, *sectionB).value_or(0)),
            .k = k};
}

Ellipse computeAxisSection(const Operator& a, std::size_t xDimension, std::size_t yDimension) {
    const DenseSquareMatrix matrix = toDenseSquareMatrix(a.toMatrix());
    return {{2,
             {matrix(xDimension, xDimension), matrix(xDimension, yDimension), matrix(yDimension, xDimension),
              matrix(yDimension, yDimension)}}};
}

} // namespace loewner
