#include "core/analysis/explanation.h"
#include "core/analysis/plane.h"
#include "core/analysis/profile.h"
#include "core/analysis/rule_comparison.h"
#include "core/analysis/term_fit.h"
#include "core/model/operator_builder.h"
#include "core/syntax/parser.h"
#include "tests/support/test_support.h"

#include <algorithm>

namespace loewner {
namespace {

std::optional<double> computeForwardScore(std::string_view measureName, const PhraseComparison& comparison) {
    return getMeasure(measureName)->computeScore(comparison, Forward);
}

/// The maximum of pᵀB⁻¹p over the outline of kA. The outline is inside B exactly if this is at most 1.
double computeMaxQuadraticForm(const PlaneProjection& projection, double k) {
    const Matrix inverse =
        computePower(*Operator::fromMatrix(Matrix::Map(projection.b.section.values.data(), 2, 2)), -1);
    double maximum = 0;
    for (const auto [x, y] : projection.a.computeOutline(k)) {
        maximum = std::max(maximum, Eigen::Vector2d(x, y).dot(inverse * Eigen::Vector2d(x, y)));
    }
    return maximum;
}

} // namespace

class TestComparison : public QObject {
    Q_OBJECT

private slots:
    void petExampleMatchesPublishedValues() {
        const Model& model = *getPetModel();
        const std::vector<double> eigenvalues =
            buildProfile(model, parsePhrase(model, "pet")).spectrum.eigenvalues;
        QCOMPARE(formatNumber(eigenvalues.at(0), 6), "100.526");
        QCOMPARE(formatNumber(eigenvalues.at(1), 6), "35.2196");
        QCOMPARE(formatNumber(eigenvalues.at(2), 4), "0.2542");

        const PhraseComparison comparison = parseComparison(model, "dog", "pet");
        const std::array expectedDifference{75.3792, 24.3871, 0.0, -5.76626};
        for (std::size_t index = 0; index < expectedDifference.size(); ++index) {
            VERIFY_NEAR(comparison.getDifferenceSpectrum().at(index), expectedDifference[index], 2e-6);
        }
        VERIFY_NEAR(computeForwardScore("k_BA", comparison), 0.890721, 1e-6);
        VERIFY_NEAR(computeForwardScore("k_E", comparison), 0.850717, 1e-6);
        QCOMPARE(computeForwardScore("entail", comparison), 0.5);
        QVERIFY(!computeForwardScore("fit", comparison));
        QCOMPARE(comparePhrases(comparison).answer.answer, Answer::Unknown);

        const CompositionOptions normalized{.scaling = getScaling("max-eig")};
        VERIFY_NEAR(computeForwardScore("k_BA", parseComparison(model, "goldfish", "pet", normalized)), 0.35,
                    0.005);
    }

    void explanationIdentifiesViolatingInstanceAndDimension() {
        const PhraseComparison comparison = parseComparison(*getPetModel(), "dog", "pet");
        const ComparisonExplanation explanation = explainComparison(comparison, comparePhrases(comparison));
        const ViolationAttribution& attribution = explanation.attributions.at(0);
        QCOMPARE(attribution.contributions.size(), 1U);
        QCOMPARE(attribution.contributions[0].lemma, "collie");
        QCOMPARE(attribution.sharedLemmas, std::vector<std::string>{"pug"});
        const LabeledEigenvector& eigenvector = explanation.violatingEigenvectors.at(0);
        QCOMPARE(eigenvector.words.at(0), "collie");
        QCOMPARE(eigenvector.components.at(0).dimensionName, "working");
        QVERIFY(!explanation.sizeEffect);
        QCOMPARE(computeForwardScore("crisp", parseComparison(*getPetModel(), "dog~collie", "pet")), 1);
    }

    void violatingEigenvectorIsSelectedByIndex() {
        // dog − pet has the eigenvalues 5.77, 0, −24.39 and −75.38.
        const PhraseComparison comparison = parseComparison(*getPetModel(), "pet", "dog");
        VERIFY_NEAR(findViolatingEigenvector(comparison, 2).value().eigenvalue, -24.3871, 2e-6);
        for (const std::optional<std::size_t> index : {std::optional<std::size_t>(), {0}, {3}, {4}}) {
            VERIFY_NEAR(findViolatingEigenvector(comparison, index).value().eigenvalue, -75.3792, 2e-6);
        }
        QVERIFY(!findViolatingEigenvector(parseComparison(*getPetModel(), "pug", "dog"), std::nullopt));
    }

    void sizeEffectExplainsSpuriousOrder() {
        const PhraseComparison comparison = parseComparison(*getDefaultModel(), "oven", "animal");
        const ComparisonResult result = comparePhrases(comparison);
        QCOMPARE(result.answer.answer, Answer::No);
        QCOMPARE(getScore(result.forward, *getMeasure("crisp")), 1);
        QVERIFY(estimateSizeEffect(comparison, result.answer.answer).value().fraction > 0.8);
        // Nested instances and equal operators are causes of their own.
        QVERIFY(
            !estimateSizeEffect(parseComparison(*getDefaultModel(), "tree.n.03", "person"), Answer::Depends));
        QVERIFY(!estimateSizeEffect(parseComparison(*getDefaultModel(), "animals run", "animals run"),
                                    Answer::Unknown));
    }

    void remarksOnSingleInstanceConclusion() {
        const ComparisonRemark expected{ComparisonRemark::Kind::SingleInstance, Backward};
        QVERIFY(std::ranges::contains(
            comparePhrases(parseComparison(*getDefaultModel(), "cow", "herbivore")).remarks, expected));
        QVERIFY(comparePhrases(parseComparison(*getDefaultModel(), "cow", "dog")).remarks.empty());
    }

    void remarksOnZeroOperator() {
        const ComparisonResult result = comparePhrases(
            parseComparison(*getPetModel(), "not pug.n pug.v", "pug.n pug.v", {getRule("bmult-verb")}));
        QVERIFY(!getScore(result.forward, *getMeasure("k_E")));
        QCOMPARE(result.remarks.at(0).kind, ComparisonRemark::Kind::ZeroOperator);
        QCOMPARE(result.remarks.at(0).side, Forward);
        QCOMPARE(result.composition.scaling->name, "shared");
    }

    void onlyNonMonotoneRulesViolateOrder() {
        const std::vector<RuleResult> results =
            compareUnderAllRules(parseComparison(*getDefaultModel(), "poodles sprint", "dogs run"));
        QVERIFY(std::ranges::equal(results, getRules(), {}, &RuleResult::rule));
        QVERIFY(std::ranges::none_of(
            results, [](const RuleResult& result) { return result.preservesOrder && result.violatesOrder; }));
        QVERIFY(std::ranges::any_of(results, &RuleResult::violatesOrder));
    }

    void ellipseContainmentEqualsOrderInPlane() {
        const PhraseComparison comparison = parseComparison(*getDefaultModel(), "dog", "cat");
        for (const PlaneOptions& options :
             {PlaneOptions(), PlaneOptions{{"1", "3"}}, PlaneOptions{{"poodle", "kitten"}}}) {
            const PlaneProjection projection = projectOntoPlane(comparison, options);
            QVERIFY(projection.kInPlane < 1);
            QVERIFY(projection.k <= projection.kInPlane);
            VERIFY_NEAR(computeMaxQuadraticForm(projection, projection.kInPlane), 1, 0.01);
        }
        const PlaneProjection nested = projectOntoPlane(parseComparison(*getDefaultModel(), "poodle", "dog"));
        QVERIFY(computeMaxQuadraticForm(nested, 1) <= 1 + 1e-9);
        QCOMPARE(projectOntoPlane(parseComparison(*getPetModel(), "pug", "pug")).kInPlane, 1);
    }

    void invalidPlaneIsRejected() {
        const PhraseComparison comparison = parseComparison(*getPetModel(), "dog", "pet");
        const auto getError = [&](std::vector<std::string> axes) {
            return captureErrorMessage([&] { projectOntoPlane(comparison, {std::move(axes)}); });
        };
        VERIFY_HAS(getError({"pug", "pug"}), "span no plane");
        VERIFY_HAS(getError({"pug"}), "expected two words or two numbers");
        VERIFY_HAS(getError({"0", "1"}), "from 1 to 4, found 0");
        VERIFY_HAS(getError({"1", "5"}), "from 1 to 4, found 5");
    }

    void largeWordsEqualDirectSumAndHaveUnitSelfFit() {
        const Model& model = *getDefaultModel();
        for (const char* text : {"dog", "animal", "change.v", "person"}) {
            const WordOperatorHandle word = model.getWordOperator(parseTerm(model, text));
            QVERIFY(word->getOperator()->toMatrix().isApprox(
                computeOuterProduct(model.getOperatorBuilder()->buildFactor(word->getInstances())), 1e-12));
            VERIFY_NEAR(computeTermFit(model, word->getTerm(), word->getTerm()), 1, 1e-9);
        }
    }
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestComparison)
#include "test_comparison.moc"
