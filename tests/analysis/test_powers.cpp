// Tensor powers against dense Kronecker products, and the rule tensor.

#include "core/algebra/operator.h"
#include "core/algebra/power_estimate.h"
#include "core/algebra/tensor_power.h"
#include "core/base/json.h"
#include "core/base/random.h"
#include "core/hierarchy/induced_order.h"
#include "core/report/power_report.h"
#include "tests/support/test_support.h"

#include <ranges>

using namespace loewner;

namespace {

/// Random vectors with weights in A and B.
struct RandomSummands {
    std::vector<std::vector<float>> vectors;
    std::vector<PowerSummand> summands;

    /// Each vector is Gaussian around `mean` in every dimension.
    void add(std::size_t count, std::size_t dimensionCount, double weightInA, double weightInB,
             Random& random, double mean = 0) {
        for (std::size_t index = 0; index < count; ++index) {
            std::vector<float>& vector = vectors.emplace_back(dimensionCount);
            std::ranges::generate(vector, [&] { return static_cast<float>(mean + random.drawNormal()); });
            summands.push_back({vector, weightInA, weightInB});
        }
    }

    /// Each of weight 1.
    std::vector<WeightedState> createStates() const {
        std::vector<WeightedState> states;
        states.reserve(vectors.size());
        for (const std::vector<float>& vector : vectors) {
            states.push_back(
                {vector, 1 / Eigen::Map<const Eigen::VectorXf>(vector.data(), std::ssize(vector)).norm()});
        }
        return states;
    }
};

/// Σ w (uuᵀ)^⊗power as a matrix of d^power rows.
OperatorPtr buildKroneckerOperator(std::span<const PowerSummand> summands, double PowerSummand::* weight,
                                   int power) {
    const Index dimensionCount = std::ssize(summands.front().vector);
    Matrix factor(std::lround(std::pow(dimensionCount, power)), summands.size());
    for (const auto& [index, summand] : std::views::enumerate(summands)) {
        const Vector unit = Eigen::Map<const Eigen::VectorXf>(summand.vector.data(), dimensionCount)
                                .cast<double>()
                                .normalized();
        Vector state = Vector::Constant(1, std::sqrt(summand.*weight));
        for (int copy = 0; copy < power; ++copy) {
            state = Matrix(unit * state.transpose()).reshaped();
        }
        factor.col(index) = state;
    }
    return Operator::fromMatrix(computeOuterProduct(factor));
}

QByteArray describeKroneckerMismatch(std::span<const PowerSummand> summands, int power, double tolerance) {
    const OperatorPtr a = buildKroneckerOperator(summands, &PowerSummand::weightInA, power);
    const OperatorPtr b = buildKroneckerOperator(summands, &PowerSummand::weightInB, power);
    const BidirectionalOrderScores expected =
        computeOrderScoresFromSpectrum(computeDifferenceSpectrum(*a, *b), *a, *b);
    const BidirectionalOrderScores actual = computeTensorPowerScores(summands, power);
    QByteArray description;
    for (const auto direction : {&BidirectionalOrderScores::forward, &BidirectionalOrderScores::backward}) {
        description += describeMismatch((actual.*direction).kE, (expected.*direction).kE, tolerance) +
                       describeMismatch((actual.*direction).kBA, (expected.*direction).kBA, tolerance) +
                       describeMismatch((actual.*direction).isCrisp, (expected.*direction).isCrisp, 0) +
                       describeMismatch((actual.*direction).isApproximate, false, 0);
    }
    return description;
}

OrderScores compareAtPower(std::string_view a, std::string_view b, int power,
                           std::string_view rule = "tensor") {
    return parseComparison(*getDefaultModel(), a, b, {.rule = getRule(rule), .power = power})
        .getOrderScores(Forward);
}

} // namespace

class PowersTest : public QObject {
    Q_OBJECT

private slots:
    void matchesDenseKroneckerProducts() {
        for (std::uint32_t seed = 0; seed < 56; ++seed) {
            Random random(seed);
            const int power = 2 + static_cast<int>(seed % 7);
            const std::size_t dimensionCount = power <= 3 ? 4 : power == 4 ? 3 : 2;
            RandomSummands words;
            words.add(1 + random.drawIndex(3), dimensionCount, 1, 1, random);
            words.add(random.drawIndex(4), dimensionCount, 1, 0, random);
            words.add(random.drawIndex(2), dimensionCount, 3, 0.5, random);
            // Sometimes more states than the symmetric tensors have dimensions.
            words.add(random.drawIndex(seed % 2 == 0 ? 3 : 60), dimensionCount, 0, 2, random);
            VERIFY_NO_FAILURE(describeKroneckerMismatch(words.summands, power, 1e-8), "the scores agree");
        }
    }

    void cancelsParallelVectorsAndIgnoresZeroVectors() {
        const std::array<std::vector<float>, 4> vectors{{{1, 2, 3}, {-2, -4, -6}, {0, 0, 0}, {1, 0, 1}}};
        const std::vector<PowerSummand> summands{
            {vectors[0], 1, 0}, {vectors[1], 0, 1}, {vectors[2], 1, 0}, {vectors[3], 0, 1}};
        for (int power = 2; power <= maxTensorPower; ++power) {
            const auto [forward, backward] = computeTensorPowerScores(summands, power);
            QVERIFY(forward.isCrisp && !backward.isCrisp);
        }
        const auto [forward, backward] = computeTensorPowerScores(std::span(summands).last(2), 3);
        QVERIFY(forward.isCrisp && !backward.isCrisp && !forward.kE && !backward.kBA);
    }

    void isExactForManyStatesInFewDimensions() {
        Random random(1);
        RandomSummands words;
        words.add(1100, 5, 1, 0, random, 0.3);
        words.add(1200, 5, 0, 1, random);
        VERIFY_NO_FAILURE(describeKroneckerMismatch(words.summands, 2, 1e-5), "the scores agree");
    }

    void estimatesAgreeWithExactScores_data() {
        QTest::addColumn<int>("premiseCount");
        QTest::newRow("every state of A is a landmark") << 20;
        QTest::newRow("A is sampled") << 300;
    }

    void estimatesAgreeWithExactScores() {
        QFETCH(const int, premiseCount);
        constexpr int power = 3;
        Random random(2);
        RandomSummands words;
        words.add(premiseCount, 40, 1, 0, random, 0.8);
        words.add(1050, 40, 0, 1, random, 0.7);
        const OrderScores exact = computeTensorPowerScores(words.summands, power).forward;
        QVERIFY(!exact.isApproximate && exact.kE > 0.2 && exact.kE < 0.9);

        const std::vector<WeightedState> states = words.createStates();
        const StateSpan x = StateSpan(states).first(premiseCount);
        const StateSpan y = StateSpan(states).subspan(premiseCount);
        const auto computeTrace = [](StateSpan left, StateSpan right) {
            return computePowerProductTrace(left, right, power, 1e9, 0).value;
        };
        const TraceAndNorm error =
            estimateNegativePart({x, y, power, computeTrace(x, x), computeTrace(y, y), computeTrace(x, y)});
        const auto traceDifference = static_cast<double>(y.size() - x.size());
        VERIFY_NEAR(1 - std::sqrt(error.squaredNorm / computeTrace(x, x)), exact.kE, tensorPowerErrorBound);
        VERIFY_NEAR(traceDifference / (traceDifference + 2 * error.trace), exact.kBA, tensorPowerErrorBound);
    }

    void sampledTracesAreNearExactOnes() {
        Random random(3);
        RandomSummands words;
        words.add(1500, 12, 1, 0, random, 0.4);
        std::vector<WeightedState> states = words.createStates();
        for (WeightedState& state : states) {
            state.weight = 1 + 3 * random.drawUniform();
        }
        const TraceEstimate norm = computePowerSquaredNorm(states, 3, 0, 5e5);
        QVERIFY(norm.isApproximate);
        VERIFY_NEAR(norm.value, computePowerSquaredNorm(states, 3, 1e9, 0).value, 0.02);
        const StateSpan x = StateSpan(states).first(600);
        const StateSpan y = StateSpan(states).last(900);
        VERIFY_NEAR(computePowerProductTrace(x, y, 3, 0, 3e5).value,
                    computePowerProductTrace(x, y, 3, 1e9, 0).value, 0.03);
    }

    void ovenLeavesAnimalWhilePoodleStaysInDog() {
        QVERIFY(compareAtPower("oven", "animal", 1).isCrisp);
        const PhraseComparison comparison =
            parseComparison(*getDefaultModel(), "oven", "animal", {.power = 2});
        const auto [forward, backward] = computeAllScores(comparison);
        const auto kE = std::ranges::find(forward, getMeasure("k_E"), &MeasureScore::measure);
        // The exact value, by a block Krylov method on the whole Gram matrix.
        VERIFY_NEAR(kE->value, 0.1264, tensorPowerErrorBound);
        VERIFY_HAS(formatMeasureScore(*kE), "≈ 0.1");
        QVERIFY(!std::ranges::contains(forward, getMeasure("fit"), &MeasureScore::measure));

        const PowerCurve curve = computePowerCurve(parseComparison(*getDefaultModel(), "poodle", "dog"));
        for (int power = 1; power <= maxTensorPower; ++power) {
            QVERIFY(curve.findScores(power, Forward)->isCrisp && !curve.findScores(power, Backward)->isCrisp);
            VERIFY_NEAR(curve.findScores(power, Backward)->kE, compareAtPower("dog", "poodle", power).kE,
                        1e-12);
        }
        QCOMPARE(formatPowerCurveCaption(curve), "“poodle” is crisply below “dog” at every power.");
    }

    void refusesUnsupportedCombinationsByName() {
        const Model& model = *getDefaultModel();
        const auto getRefusal = [&](std::string_view a, std::string_view b, CompositionOptions options) {
            options.power = 3;
            return captureErrorMessage([&] { parseComparison(model, a, b, options); });
        };
        VERIFY_HAS(getRefusal("dogs run", "animals move", {.rule = getRule("add")}), "The rule add");
        VERIFY_HAS(getRefusal("not dog", "not poodle", {}), "negation is available only at power 1");
        VERIFY_HAS(getRefusal("dog", "cat", {.scaling = getScaling("trace")}), "The scaling trace");
        const PhraseComparison comparison = parseComparison(model, "dog", "cat", {.power = 3});
        VERIFY_HAS(captureErrorMessage([&] { computeScore(*getMeasure("k"), comparison); }),
                   "The measure k ");
        VERIFY_HAS(captureErrorMessage([&] { comparison.getDifferenceSpectrum(); }), "not at power 3");
        VERIFY_HAS(captureErrorMessage([&] { comparison.getPremiseOperator(); }), "not at power 3");
    }

    void hasseDiagramUsesThePower() {
        const Model& model = *getDefaultModel();
        const std::vector words{parseTerm(model, "oven"), parseTerm(model, "poodle"),
                                parseTerm(model, "animal")};
        const auto countLinks = [&](int power) {
            return buildHasseDiagram(computeOrderMatrix(model, words, {.composition = {.power = power}}), 1)
                .links.size();
        };
        QCOMPARE(countLinks(1), 2U);
        QCOMPARE(countLinks(2), 1U);
    }

    void tensorMultipliesTheRoles() {
        for (const int power : {1, 3}) {
            const OrderScores subject = compareAtPower("wolf.n", "dog.n", power);
            const OrderScores verb = compareAtPower("chase.v", "hunt.v", power);
            const OrderScores object = compareAtPower("rabbit.n", "rodent.n", power);
            const OrderScores sentence = compareAtPower("wolves chase rabbits", "dogs hunt rodents", power);
            VERIFY_NEAR(sentence.kE, subject.kE.value() * verb.kE.value() * object.kE.value(), 1e-12);
            QVERIFY(!sentence.isCrisp && sentence.kE > 0);
        }
        const auto computeSimilarityScore = [](std::string_view a, std::string_view b) {
            return computeScore(*getMeasure("similarity"),
                                parseComparison(*getDefaultModel(), a, b, {.rule = getRule("tensor")}))
                .value();
        };
        VERIFY_NEAR(computeSimilarityScore("wolves chase cats", "dogs chase cats"),
                    computeSimilarityScore("wolf.n", "dog.n"), 1e-12);
        QCOMPARE(computeSimilarityScore("wolves chase cats", "wolves chase"), 0);
        // Two roles in the reverse order do not cancel.
        VERIFY_NEAR(compareAtPower("dogs chase cats", "poodles chase tabbies", 2).kBA, -1, 0.2);
    }

    void tensorOrdersRoleByRole_data() {
        QTest::addColumn<QString>("lower");
        QTest::addColumn<QString>("upper");
        for (const auto& [lower, upper] : std::to_array<std::pair<const char*, const char*>>({
                 {"poodles chase cats", "dogs chase cats"},
                 {"poodles chase cats", "dogs chase"},
                 {"small black poodles bark", "black dogs bark"},
                 {"non-dogs bark", "non-poodles bark"},
                 {"cats do not chase dogs", "cats do not chase poodles"},
                 {"cats do not chase", "cats do not chase poodles"},
                 {"all dogs bark", "all poodles bark"},
                 {"no dogs bark", "no small poodles bark"},
                 {"poodles that chase cats bark", "dogs that chase cats bark"},
                 {"a poodle sleeps in a garden", "a dog sleeps"},
                 {"poodles bark and sleep", "dogs sleep"},
                 {"poodles bark", "dogs bark or sleep"},
                 {"he sees a poodle", "he sees a dog"},
             })) {
            QTest::newRow(qPrintable(QString("%1, %2").arg(lower, upper))) << lower << upper;
        }
    }

    void tensorOrdersRoleByRole() {
        QFETCH(const QString, lower);
        QFETCH(const QString, upper);
        QVERIFY(compareAtPower(lower.toStdString(), upper.toStdString(), 3).isCrisp);
        const OrderScores reverse = compareAtPower(upper.toStdString(), lower.toStdString(), 3);
        QVERIFY(!reverse.isCrisp && reverse.kE < 0.5);
    }

    void tensorKeepsRolesAndPolaritiesApart() {
        QVERIFY(compareAtPower("dogs chase cats", "cats chase dogs", 3).kE < 0.01);
        QCOMPARE(compareAtPower("dogs bark", "dogs do not bark", 3).kE, 0);
        const std::vector<RoleScore> roles = collectRoleScores(parseComparison(
            *getDefaultModel(), "poodles bark", "black dogs bark", {.rule = getRule("tensor")}));
        const std::string remark = formatPowerRemarks({}, {}, {}, roles).at(0);
        VERIFY_HAS(remark, "subject poodle");
        VERIFY_HAS(remark, "“black” has no counterpart");
    }
};

QTEST_GUILESS_MAIN(PowersTest)
#include "test_powers.moc"
