#include "core/algebra/large_solvers.h"
#include "core/algebra/operator.h"
#include "core/algebra/order.h"
#include "core/algebra/products.h"
#include "core/algebra/sturm.h"
#include "core/base/error.h"
#include "core/base/random.h"
#include "core/semantics/rules.h"
#include "tests/support/test_support.h"

#include <algorithm>
#include <cmath>

using namespace loewner;

namespace {

constexpr std::uint32_t seedCount = 150;

/// Random operators of one dimension count, of full or deficient rank, with a magnitude in [1e-5, 1e5].
struct OperatorGenerator {
    Random random;
    Index dimensionCount = 2 + static_cast<Index>(random.drawIndex(23));
    double magnitude = std::pow(10.0, 10 * random.drawUniform() - 5);

    explicit OperatorGenerator(std::uint32_t seed) : random(seed) {}

    Matrix drawGaussianMatrix(Index columnCount) {
        return Matrix::NullaryExpr(dimensionCount, columnCount, [&] { return random.drawNormal(); });
    }

    Matrix drawRotation() { return computeQrFactorization(drawGaussianMatrix(dimensionCount)).basis; }

    OperatorPtr drawOperatorOfRank(Index rank) {
        return Operator::fromFactor(std::sqrt(magnitude) * drawGaussianMatrix(rank));
    }

    OperatorPtr drawOperator() {
        return drawOperatorOfRank(1 + static_cast<Index>(random.drawIndex(3 * dimensionCount / 2)));
    }

    /// An operator B with A ⊑ B.
    OperatorPtr drawUpperBound(const OperatorPtr& a) { return computeWeightedSum(1, *a, 1, *drawOperator()); }
};

/// A ⊑ B
bool isOrdered(const OperatorPtr& a, const OperatorPtr& b) {
    return computeOrderScores(*a, *b).forward.isCrisp;
}

OperatorPtr toDenseOperator(const OperatorPtr& a) {
    return Operator::fromMatrix(a->toMatrix());
}

double computeRelativeError(const Matrix& a, const Matrix& b) {
    return (a - b).norm() / std::max(a.norm(), b.norm());
}

OperatorPtr applyRule(const Rule& rule, const OperatorPtr& verb, const OperatorPtr& noun) {
    return rule.apply({.functor = {verb}, .argument = {noun}});
}

/// Adds a data row for each registered rule, tagged with its name.
void addRuleRows() {
    QTest::addColumn<RulePtr>("rule");
    for (const RulePtr& rule : Rule::getRegistry().getEntries()) {
        if (rule->apply) {
            QTest::newRow(rule->name.c_str()) << rule;
        }
    }
}

std::vector<std::optional<double>> computeAllMeasures(const Operator& a, const Operator& b) {
    const OrderScores scores = computeOrderScores(a, b).forward;
    return {scores.isCrisp,
            scores.kBA,
            scores.kE,
            computeLargestK(a, b),
            computeRepresentativeness(a, b),
            computeSimilarity(a, b),
            computeFit(a, b, a.getDimensionCount())};
}

} // namespace

class TestLaws : public QObject {
    Q_OBJECT

private slots:
    void orderIsReflexiveAndTransitive() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            const OperatorPtr a = generator.drawOperator();
            const OperatorPtr b = generator.drawUpperBound(a);
            const OperatorPtr c = generator.drawUpperBound(b);
            QVERIFY(isOrdered(a, a) && isOrdered(a, b) && isOrdered(b, c) && isOrdered(a, c));
            QVERIFY(!isOrdered(b, a));
            QCOMPARE(computeOrderScores(*a, *a).forward.kBA, 1.0);
            VERIFY_NEAR(computeLargestK(*a, *b), 1, 1e-6);
        }
    }

    void orderHandlesNormRatiosAbove1e9() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            const OperatorPtr small = generator.drawOperatorOfRank(1);
            const OperatorPtr large = scaleOperator(*generator.drawOperatorOfRank(1), 1e10);
            QVERIFY(!isOrdered(small, large));
            QVERIFY(isOrdered(small, computeWeightedSum(1, *large, 2, *small)));
        }
    }

    void measuresStayInRangeAndKbaIsAntisymmetric() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            const OperatorPtr a = generator.drawOperator();
            const OperatorPtr b = generator.drawOperator();
            const auto [forward, backward] = computeOrderScores(*a, *b);
            VERIFY_NEAR(forward.kBA, -*backward.kBA, 1e-12);
            for (const auto& value : {forward.kE, computeLargestK(*a, *b), computeRepresentativeness(*a, *b),
                                      computeSimilarity(*a, *b)}) {
                QVERIFY(value >= 0 && value <= 1 + 1e-12);
            }
            if (const double k = *computeLargestK(*a, *b); k > 1e-4 && k < 0.99) {
                QVERIFY(isOrdered(scaleOperator(*a, 0.999 * k), b) &&
                        !isOrdered(scaleOperator(*a, 1.01 * k), b));
            }
        }
    }

    void measuresAreInvariantUnderRotationAndScaling() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            const OperatorPtr a = generator.drawOperator();
            const OperatorPtr b = generator.drawOperator();
            const Matrix transform =
                std::pow(10.0, 8 * generator.random.drawUniform() - 4) * generator.drawRotation();
            const auto expected = computeAllMeasures(*a, *b);
            const auto actual =
                computeAllMeasures(*applyCongruence(transform, *a), *applyCongruence(transform, *b));
            for (std::size_t index = 0; index < expected.size(); ++index) {
                VERIFY_NEAR(actual[index], expected[index], 1e-7);
            }
        }
    }

    void ruleResultIsPositiveAndIndependentOfStorage_data() { addRuleRows(); }

    void ruleResultIsPositiveAndIndependentOfStorage() {
        QFETCH(const RulePtr, rule);
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            const OperatorPtr verb = generator.drawOperator();
            const OperatorPtr noun = scaleOperator(*generator.drawOperator(), seed % 2 == 0 ? 1 : 1e7);
            const Matrix result = applyRule(*rule, verb, noun)->toMatrix();
            QVERIFY(computeSymmetricEigenvalues(result).minCoeff() >= -1e-13 * result.norm());
            const Matrix denseResult =
                applyRule(*rule, toDenseOperator(verb), toDenseOperator(noun))->toMatrix();
            VERIFY_NEAR(computeRelativeError(result, denseResult), 0, 1e-7);
        }
    }

    void rulePreservesOrderExactlyIfDeclared_data() { addRuleRows(); }

    void rulePreservesOrderExactlyIfDeclared() {
        QFETCH(const RulePtr, rule);
        int violationCount = 0;
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            const OperatorPtr verb = generator.drawOperator();
            const OperatorPtr noun = generator.drawOperator();
            const OperatorPtr largerVerb = generator.drawUpperBound(verb);
            const OperatorPtr largerNoun = generator.drawUpperBound(noun);
            if (!isOrdered(applyRule(*rule, verb, noun), applyRule(*rule, largerVerb, largerNoun))) {
                ++violationCount;
            }
        }
        QCOMPARE(violationCount == 0, rule->preservesOrder);
    }

    void bmultAndKmultAreMonotoneInSecondOperand() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            const OperatorPtr m = generator.drawOperator();
            const OperatorPtr x = generator.drawOperator();
            const OperatorPtr largerX = generator.drawUpperBound(x);
            for (const auto product : {computeBmult, computeKmult}) {
                QVERIFY(isOrdered(product(*m, *x), product(*m, *largerX)));
            }
        }
    }

    void squareRootSquaresToOperator() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            const OperatorPtr m = OperatorGenerator(seed).drawOperator();
            const Matrix root = computePower(*m, 0.5);
            VERIFY_NEAR(computeRelativeError(root * root, m->toMatrix()), 0, 1e-12);
        }
    }

    void kmultProjectsOnWholeEigenspaces() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            const Matrix basis = generator.drawRotation();
            const Matrix firstProjector = computeOuterProduct(basis.leftCols(generator.dimensionCount / 2));
            const Matrix secondProjector = computeOuterProduct(basis) - firstProjector;
            const OperatorPtr x = generator.drawOperator();
            const Matrix expected = 3 * firstProjector * x->toMatrix() * firstProjector +
                                    secondProjector * x->toMatrix() * secondProjector;
            VERIFY_NEAR(
                computeRelativeError(
                    computeKmult(*Operator::fromMatrix(3 * firstProjector + secondProjector), *x)->toMatrix(),
                    expected),
                0, 1e-11);
        }
    }

    void negationReversesOrder() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            OperatorPtr a = generator.drawOperator();
            OperatorPtr b = seed % 2 == 0 ? generator.drawUpperBound(a) : generator.drawOperator();
            const double maxEigenvalue = std::max(a->getLargestEigenvalue(), b->getLargestEigenvalue());
            a = scaleOperator(*a, 1 / maxEigenvalue);
            b = scaleOperator(*b, 1 / maxEigenvalue);
            QCOMPARE(isOrdered(computeNegation(*b), computeNegation(*a)), isOrdered(a, b));
            VERIFY_NEAR(computeOrderScores(*computeNegation(*b), *computeNegation(*a)).forward.kBA,
                        computeOrderScores(*a, *b).forward.kBA, 1e-7);
            const OperatorPtr verb = generator.drawOperator();
            for (const auto product : {computeBmult, computeKmult}) {
                VERIFY_NEAR(computeRelativeError(product(*verb, *computeNegation(*a))->toMatrix() +
                                                     product(*verb, *a)->toMatrix(),
                                                 verb->toMatrix()),
                            0, 1e-10);
            }
            QVERIFY(!computeNegation(*scaleOperator(*a, 1.001 / a->getLargestEigenvalue())));
        }
    }

    void productOfOrthogonalOperatorsIsExactlyZero() {
        const OperatorPtr projector =
            Operator::fromFactor(OperatorGenerator(1).drawGaussianMatrix(1).normalized());
        for (const auto product : {computeBmult, computeKmult}) {
            const OperatorPtr zero = product(*projector, *computeNegation(*projector));
            QVERIFY(zero->isZero() && zero->getEigenvalues().size() == 0 &&
                    product(*zero, *projector)->isZero());
            QVERIFY(isOrdered(zero, projector) && !computeOrderScores(*zero, *projector).forward.kE &&
                    !computeLargestK(*zero, *projector) && !computeSimilarity(*projector, *zero));
        }
    }

    void tridiagonalReductionPreservesEigenvalues() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            generator.dimensionCount = seed % 50 == 0 ? 301 : 1 + seed % 41;
            // Equal rows leave rounding residues that decay towards underflow. They must not affect the
            // second block.
            const Index blockSize = generator.dimensionCount / 3;
            Matrix matrix =
                seed % 3 == 0
                    ? Matrix::Ones(generator.dimensionCount, generator.dimensionCount)
                    : symmetrizeLowerTriangle(generator.drawGaussianMatrix(generator.dimensionCount));
            if (seed % 2 == 0) {
                matrix.bottomRows(blockSize).setZero();
                matrix.bottomRightCorner(blockSize, blockSize) =
                    generator.drawGaussianMatrix(blockSize).topRows(blockSize);
            }
            const double magnitude = std::pow(generator.magnitude, 50);
            matrix *= magnitude;
            matrix.triangularView<Eigen::StrictlyUpper>().setConstant(NAN);
            const auto [diagonal, subdiagonal] = reduceToTridiagonal(matrix);
            Matrix tridiagonal = diagonal.asDiagonal();
            tridiagonal.diagonal(-1) = subdiagonal.tail(generator.dimensionCount - 1);
            VERIFY_NEAR(computeRelativeError(computeSymmetricEigenvalues(tridiagonal) / magnitude,
                                             computeSymmetricEigenvalues(matrix) / magnitude),
                        0, 1e-13);
        }
        QVERIFY(reduceToTridiagonal(Matrix::Zero(9, 9)).diagonal.isZero(0));
        QVERIFY_THROWS_EXCEPTION(Error, reduceToTridiagonal(Matrix::Constant(3, 3, INFINITY)));
    }

    void blockedKernelsMatchTheirDefinitions() {
        // Not a multiple of any panel width.
        constexpr Index n = maxUninterruptedEigenproblemSize + 7;
        Random random(1);
        const Matrix factor =
            Matrix::NullaryExpr(n, 2 * n, [&] { return random.drawNormal(); }).replicate(1, 3);
        const Matrix a = computeOuterProduct(factor);
        const Vector probe = factor.col(0);
        QVERIFY((a * probe).isApprox(factor * (factor.transpose() * probe), 1e-12));
        QVERIFY(computeGramMatrix(factor.transpose()).isApprox(a, 1e-12));
        QVERIFY(multiplyMatrices(factor, factor.transpose()).isApprox(a, 1e-12));

        const Matrix lower = a.triangularView<Eigen::Lower>();
        const auto [values, vectors] = computeSymmetricEigensystem(lower);
        QVERIFY((a * vectors).isApprox(vectors * values.asDiagonal(), 1e-12));
        QVERIFY(computeGramMatrix(vectors).isIdentity(1e-12));
        QVERIFY(computeSymmetricEigenvalues(lower).isApprox(values, 1e-12));
        QVERIFY(computeEigenvaluesByBisection(lower).isApprox(values, 1e-12));

        std::stop_source stopSource;
        stopSource.request_stop();
        const CancellationScope cancellationScope(stopSource.get_token());
        QVERIFY_THROWS_EXCEPTION(CancelledError, computeSymmetricEigensystem(lower));
        QVERIFY_THROWS_EXCEPTION(CancelledError, computeOuterProduct(factor));
        QVERIFY_THROWS_EXCEPTION(CancelledError, computeQrCoordinates(factor.transpose()));
    }

    void bisectionFindsRepeatedAndUncoupledEigenvalues() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            generator.dimensionCount *= seed % 10 < 2 ? 7 : 1;
            const double magnitude = std::pow(generator.magnitude, 20);
            Vector values = Vector::NullaryExpr(generator.dimensionCount, [&] {
                return magnitude * (static_cast<double>(generator.random.drawIndex(7)) - 3);
            });
            const Matrix transform =
                seed % 2 == 0 ? generator.drawRotation()
                              : Matrix::Identity(generator.dimensionCount, generator.dimensionCount);
            const Vector actual = computeEigenvaluesInRange(
                reduceToTridiagonal(transform * values.asDiagonal() * transform.transpose()),
                -3.5 * magnitude, -0.5 * magnitude);
            std::sort(values.begin(), values.end());
            QCOMPARE(actual.size(), (values.array() < 0).count());
            VERIFY_NEAR((actual - values.head(actual.size())).norm() / magnitude, 0, 1e-12);
        }
    }

    void bisectionFindsLargestEigenvalueAndFullSpectrum() {
        QCOMPARE(toStdVector(computeEigenvaluesByBisection(Matrix::Zero(70, 70))), std::vector(70, 0.0));
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            generator.dimensionCount += seed % 5 == 0 ? 64 : 0;
            const Matrix positive =
                seed % 4 == 0 ? Matrix(generator.drawGaussianMatrix(1).cwiseAbs().col(0).asDiagonal())
                              : generator.drawOperator()->toMatrix();
            VERIFY_NEAR(computeLargestEigenvalue(positive) / computeSymmetricEigenvalues(positive)[0], 1,
                        1e-13);
            const Matrix difference = positive - generator.drawOperator()->toMatrix();
            VERIFY_NEAR(computeRelativeError(computeEigenvaluesByBisection(1e-200 * difference) * 1e200,
                                             computeSymmetricEigenvalues(difference)),
                        0, 1e-12);
        }
    }

    void supportTestIsIndependentOfStorage() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            const OperatorPtr b = generator.drawOperatorOfRank(
                1 + static_cast<Index>(generator.random.drawIndex(generator.dimensionCount - 1)));
            // A is in B's support, except for a fraction of its trace on either side of the tolerance.
            const OperatorPtr supportedPart = Operator::fromFactor(
                b->getFactor() * generator.drawGaussianMatrix(2).topRows(b->getFactor().cols()));
            const Vector nullVector =
                seed % 2 == 0 ? b->getNullVector()
                              : computeOrthogonalVector(b->getFactor().colwise().reverse()).reverse();
            for (const double traceFraction : {1e-12, 0.9e-9, 1.1e-9, 1e-3}) {
                const OperatorPtr a =
                    computeWeightedSum(1, *supportedPart, traceFraction * supportedPart->getTrace(),
                                       *Operator::fromFactor(nullVector));
                QCOMPARE(isInSupport(*a, *b), traceFraction < 1e-9);
                QCOMPARE(isInSupport(*toDenseOperator(a), *toDenseOperator(b)), traceFraction < 1e-9);
            }
        }
    }

    void productOfZeroAndDenseOperatorIsZero() {
        const OperatorPtr large = Operator::fromMatrix(Matrix::Identity(300, 300));
        const OperatorPtr zero = Operator::createZero(300);
        QCOMPARE(computeProductTrace(*zero, *large), 0);
        QVERIFY(computeKmult(*zero, *large)->isZero() && computeBmult(*zero, *large)->isZero());
    }

    void kAndRepresentativenessMatchTheirDefinitions() {
        for (std::uint32_t seed = 0; seed < seedCount; ++seed) {
            OperatorGenerator generator(seed);
            generator.dimensionCount *= seed % 11 == 0 ? 6 : 1;
            const OperatorPtr a = generator.drawOperatorOfRank(
                1 + static_cast<Index>(generator.random.drawIndex(3 * generator.dimensionCount)));
            OperatorPtr b = generator.drawOperatorOfRank(2 * generator.dimensionCount);
            const Matrix inverseRoot = computePower(*b, -0.5);
            const double k = 1 / computeSymmetricEigenvalues(inverseRoot * a->toMatrix() * inverseRoot)[0];
            // Scaling B sets k to any value up to the crisp boundary.
            const double expectedK = seed % 2 == 0 ? 1 - 1e-7 : 0.01;
            b = scaleOperator(*b, expectedK / k);
            VERIFY_NEAR(*computeLargestK(*a, *b) / expectedK, 1, 1e-9);

            const auto& [values, vectors] = b->getEigensystem();
            const Vector logEigenvalues = (values / values.sum()).array().log();
            const Matrix logarithm = vectors * logEigenvalues.asDiagonal() * vectors.transpose();
            const double divergence =
                -(a->toMatrix() * logarithm).trace() / a->getTrace() - a->computeEntropy();
            VERIFY_NEAR(computeRepresentativeness(*a, *b), 1 / (1 + divergence), 1e-9);
        }
    }

    void fastPathsMatchDenseSpectrum() {
        for (std::uint32_t seed = 0; seed < 10 * seedCount; ++seed) {
            OperatorGenerator generator(seed);
            generator.dimensionCount *= seed % 11 == 0 ? 6 : 1;
            OperatorPtr a = generator.drawOperatorOfRank(
                1 + static_cast<Index>(generator.random.drawIndex(seed % 7 < 4 ? 5 : 40)));
            const bool isNested = seed % 5 == 0;
            const OperatorPtr b =
                isNested
                    ? generator.drawUpperBound(a)
                    : generator.drawOperatorOfRank(
                          1 + static_cast<Index>(generator.random.drawIndex(4 * generator.dimensionCount)));
            if (const double k = *computeLargestK(*scaleOperator(*a, 1e4), *b); seed % 5 == 1 && k > 0) {
                // Just inside or just outside the crisp boundary.
                a = scaleOperator(*a, 1e4 * k * (seed % 2 == 0 ? 1 - 1e-6 : 1 + 1e-6));
            }
            const OperatorPtr uncachedB = scaleOperator(*b, 1);
            if (seed % 3 > 0) {
                uncachedB->getEigensystem();
            }
            const BidirectionalOrderScores fastScores =
                computeOrderScores(*a, *uncachedB, isNested ? Nesting::FirstInSecond : Nesting::Unknown);
            const Vector spectrum =
                computeDifferenceEigensystem(*toDenseOperator(a), *toDenseOperator(b)).values;
            const std::vector<double> actual = computeDifferenceSpectrum(*a, *b);
            VERIFY_NEAR(computeRelativeError(Vector::Map(actual.data(), std::ssize(actual)), spectrum), 0,
                        1e-9);
            const BidirectionalOrderScores referenceScores =
                computeOrderScoresFromSpectrum(toStdVector(spectrum), *a, *b);
            for (const auto& [scores, expected] : {std::pair(fastScores.forward, referenceScores.forward),
                                                   {fastScores.backward, referenceScores.backward}}) {
                QCOMPARE(scores.isCrisp, expected.isCrisp);
                VERIFY_NEAR(scores.kBA, expected.kBA, 1e-9);
                VERIFY_NEAR(scores.kE, expected.kE, 1e-9);
            }
        }
    }
};

QTEST_GUILESS_MAIN(TestLaws)
#include "test_laws.moc"
