#include "core/report/comparison_report.h"
#include "core/report/eigenvector_report.h"
#include "core/report/hierarchy_report.h"
#include "core/report/profile_report.h"
#include "core/syntax/parser.h"
#include "tests/support/test_support.h"

namespace loewner {

class TestAnalysisReports : public QObject {
    Q_OBJECT

private slots:
    void comparisonText() {
        const PhraseComparison comparison = parseComparison(*getPetModel(), "dog", "pet");
        const ComparisonResult result = comparePhrases(comparison);
        QCOMPARE(
            formatComparison(*getPetModel(), result, explainComparison(comparison, result)),
            "Unknown: nothing settles whether “dog” is a kind of “pet”.\n"
            "Hierarchy: Not listed in the pet example.\n"
            "Evidence:  “dog” shares pug with “pet”, but not all its instances.\n"
            "Operators: A ⊑ B fails (k_E = 0.8507, k_BA = 0.8907). “dog” shares 1 of its 2 instances with "
            "“pet”.\n"
            "\n"
            "A = dog, B = pet; scaling none\n"
            "measure             A ⊑ B   B ⊑ A\n"
            "entail              0.5     0.3333\n"
            "symb                0       0\n"
            "fit                 –       –\n"
            "crisp               no      no\n"
            "k_E                 0.8507  0.2562\n"
            "k_BA                0.8907  -0.8907\n"
            "k                   0       0\n"
            "representativeness  0       0\n"
            "similarity          0.7933  0.7933\n"
            "\n"
            "B − A has 1 negative eigenvalue:\n"
            "      -5.766  collie (0.94 working + 0.33 furry)\n"
            "“dog” shares 1 of its 2 instances with “pet”. Most of what sticks out is collie (100%).\n");
    }

    void comparisonJsonFollowsMeasureDeclarations() {
        const auto isEqual = std::make_shared<const Measure>(
            Measure{.name = "equal",
                    .scoreType = ScoreType::Boolean,
                    .isSymmetric = true,
                    .computeScore = [](const PhraseComparison&, Direction) { return 0.0; }});
        const std::array measures{getMeasure("fit"), getMeasure("k_E"), getMeasure("similarity"), isEqual};
        const QJsonObject json = comparisonToJson(
            *getPetModel(), comparePhrases(parseComparison(*getPetModel(), "dog", "pet"), {}, measures));
        QCOMPARE(json.keys().join(' '), "a answer approximate b backward difference equal forward grounds "
                                        "operators power remarks scale similarity verdict");
        const QJsonObject forward = json["forward"].toObject();
        QCOMPARE(forward["equal"], QJsonValue(false));
        QVERIFY(forward["fit"].isNull());
        VERIFY_NEAR(forward["k_E"].toDouble(), 0.850717, 1e-6);
    }

    void remarkWording() {
        const Model& model = *getDefaultModel();
        VERIFY_HAS(joinStrings(
                       formatRemarks(model, comparePhrases(parseComparison(model, "cow", "herbivore"))), " "),
                   "“herbivore” has just one instance");
        const ComparisonResult zero = comparePhrases(
            parseComparison(*getPetModel(), "not pug.n pug.v", "pug.n pug.v", {getRule("bmult-verb")}));
        VERIFY_HAS(formatRemarks(*getPetModel(), zero).at(0), "is zero");
    }

    void sizeEffectWordingDependsOnFraction() {
        const ComparisonResult result = comparePhrases(parseComparison(*getPetModel(), "pug", "pet"));
        VERIFY_HAS(formatSizeEffect({0.8}, result), "that shows little: 80% of random words are below “pet”");
        VERIFY_HAS(formatSizeEffect({0.05}, result), "says yes; 5%");
    }

    void attributionClaimsMajorityOnlyIfComputed() {
        const Term term{{{"dog"}}};
        ViolationAttribution attribution{.specific = term, .general = term, .contributions = {{"pug", 0.1}}};
        VERIFY_HAS(formatAttribution(attribution), "spread widely");
        attribution.contributions.push_back({"collie", 0.45});
        VERIFY_HAS(formatAttribution(attribution), "Most of what sticks out is pug (10%) and collie (45%).");
    }

    void ruleTableHasOneColumnForSymmetricMeasure() {
        const ResultTable table = buildRuleTable(
            compareUnderAllRules(parseComparison(*getPetModel(), "pug.n dog.v", "pet.n dog.v")));
        QCOMPARE(joinStrings(table.header, "|"),
                 "rule|formula|keeps the order|crisp →|crisp ←|k_E →|k_E ←|k_BA →|k_BA ←|k →|k ←|"
                 "representativeness →|representativeness ←|similarity|published as");
        QCOMPARE(table.rows.size(), getRules().size());
        QCOMPARE(formatCell(table.rows[0].at(3)), "yes");
    }

    void profileText() {
        const Model& model = *getPetModel();
        const OperatorProfile profile = buildProfile(model, parsePhrase(model, "dog"));
        QCOMPARE(formatProfile(model, profile, findLeadingEigenvectors(model, profile, 12)),
                 "“dog” is the sum of 2 instances, and spans 2 of 4 dimensions.\n"
                 "Trace 42, entropy 0.2889. 1 instance has no vector and is excluded.\n"
                 "\n"
                 "   eigenvalue  named by\n"
                 "1  38.4642     pug, collie (0.71 domestic + 0.68 furry + 0.20 working)\n"
                 "2  3.53575     collie, pug (0.83 working − 0.49 domestic + 0.26 furry)\n");
        VERIFY_HAS(formatProfile(model, profile, findLeadingEigenvectors(model, profile, 1)),
                   "1 more, down to 3.536.");
    }

    void profileStatesScaling() {
        const Model& model = *getPetModel();
        const OperatorProfile profile = buildProfile(model, parsePhrase(model, "not pug"));
        VERIFY_HAS(formatProfile(model, profile, {}), "Scaling shared: ");
        VERIFY_NEAR(profileToJson(profile)["divisor"].toDouble(), 25, 1e-12);
    }

    void planeAxisWording() {
        const PhraseComparison comparison = parseComparison(*getPetModel(), "dog", "pet");
        QCOMPARE(formatPlaneAxis(projectOntoPlane(comparison).axes[0]), "eigenvector 1: mostly working");
        QCOMPARE(formatPlaneAxis(projectOntoPlane(comparison, {{"furry", "aquatic"}}).axes[1]),
                 "along aquatic");
        QCOMPARE(formatPlaneAxis(projectOntoPlane(comparison, {{"furry", "pug"}}).axes[1]),
                 "across it, towards pug");
    }

    void placeholderTitleGivesChildCount() {
        QCOMPARE(formatNodeTitle({.collapsedChildCount = 1200}), "1,200 more…");
        QCOMPARE(formatNodeTitle({.title = "dog"}), "dog");
    }
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestAnalysisReports)
#include "test_analysis_reports.moc"
