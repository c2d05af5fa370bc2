// Compares with known results on GloVe and the public test sets, and with a NumPy baseline. All are in the
// reference directory beside the checkout.

#include "core/algebra/operator.h"
#include "core/base/json.h"
#include "core/base/random.h"
#include "core/evaluation/evaluation.h"
#include "core/evaluation/link_validation.h"
#include "core/formats/arguments.h"
#include "core/formats/taxonomy.h"
#include "core/syntax/parser.h"
#include "tests/support/test_support.h"

#include <QJsonDocument>

#include <algorithm>
#include <format>
#include <ranges>

using namespace loewner;

namespace {

constexpr auto pythonPath = "/usr/bin/python3";
constexpr auto baselineFileName = "baseline/baseline.py";
constexpr auto gloveFileName = "data/vectors/glove.6B.50d.txt.gz";

/// Empty if the test can run.
std::string findSkipReason() {
    for (const char* fileName : {gloveFileName, baselineFileName}) {
        if (getReferencePath(fileName).empty()) {
            return std::format("The reference directory has no {}.", fileName);
        }
    }
    if (runProcess(pythonPath, {"-c", "import numpy, scipy"}).exitStatus != 0) {
        return std::format("{} cannot import NumPy and SciPy.", pythonPath);
    }
    return "";
}

std::string getDataPath(const std::string& fileName) {
    return getReferencePath("data/" + fileName);
}

std::optional<double> evaluateMeasure(const Model& model, std::string_view taskName,
                                      const std::string& fileName, std::string_view measureName) {
    const DatasetPtr dataset = readDataset(getProtocol(taskName), {.path = getDataPath(fileName)});
    return evaluateSystem(model, dataset, {}, std::array{getMeasure(measureName)}, 1).front().value;
}

/// A random word or one of its ancestors, so that both low-rank and full-rank operators occur.
std::string drawWord(const Model& model, PartOfSpeech partOfSpeech, Random& random) {
    const Lexicon& lexicon = model.getLexicon();
    for (;;) {
        auto synset = static_cast<SynsetId>(random.drawIndex(lexicon.getSynsetCount()));
        for (std::size_t levelCount = random.drawIndex(4);
             levelCount > 0 && !lexicon.getParents(synset).empty(); --levelCount) {
            synset = lexicon.getParents(synset).front().target;
        }
        const std::string lemma(lexicon.getLemma(lexicon.getLemmas(synset).front()));
        const bool isAlphabetic = lemma.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
        if (areCompatible(lexicon.getPartOfSpeech(synset), partOfSpeech) && isAlphabetic && lemma != "not" &&
            model.getEmbeddings().findRow(lemma)) {
            // The baseline does not read a lemma such as "scots" as a plural.
            std::string text = SenseSelector{lemma, partOfSpeech}.formatText();
            if (parseTerm(model, text).getLemma() == lemma) {
                return text;
            }
        }
    }
}

/// Bit i of `negationMask` negates word i.
std::string drawPhrase(const Model& model, std::span<const PartOfSpeech> partsOfSpeech,
                       std::size_t negationMask, Random& random) {
    std::vector<std::string> words;
    for (std::size_t index = 0; index < partsOfSpeech.size(); ++index) {
        const bool isNegated = (negationMask >> index & 1) != 0;
        words.push_back((isNegated ? "not " : "") + drawWord(model, partsOfSpeech[index], random));
    }
    return joinStrings(words, " ");
}

struct ComparisonCase {
    std::string premise;
    std::string conclusion;
    CompositionOptions composition;

    std::vector<std::string> getFields() const {
        return {premise, conclusion, composition.rule->name, composition.scaling->name};
    }
};

/// Words, and phrases of each structure with negation at each position, under every rule and scaling.
std::vector<ComparisonCase> drawCases(const Model& model, std::size_t caseCount) {
    using enum PartOfSpeech;
    const std::vector<std::vector<PartOfSpeech>> structures{
        {Any}, {Noun, Verb}, {Verb, Noun}, {Noun, Verb, Noun}};
    // The scalings that the baseline implements.
    const std::array scalingNames{"auto", "none", "shared", "lexicon", "max-eig", "trace"};
    std::vector<RulePtr> rules = getRules();
    std::erase_if(rules, [](const RulePtr& rule) { return rule->publishedName.empty(); });
    Random random(2);
    std::vector<ComparisonCase> cases;
    for (std::size_t index = 0; index < caseCount; ++index) {
        const CompositionOptions composition{rules[index / scalingNames.size() % rules.size()],
                                             getScaling(scalingNames[index % scalingNames.size()])};
        const std::vector<PartOfSpeech>& structure = random.drawElement(structures);
        // Negation is undefined without scaling.
        std::size_t negationMask = 0;
        if (composition.scaling != getScaling("none")) {
            negationMask = random.drawIndex(2);
            negationMask *= random.drawIndex(8);
        }
        cases.push_back({drawPhrase(model, structure, negationMask, random),
                         drawPhrase(model, structure, negationMask, random), composition});
    }
    return cases;
}

/// k and representativeness divide by B's smallest eigenvalues, so their error grows with its condition
/// number.
double getTolerance(const QString& measureName, const PhraseComparison& comparison) {
    const Vector& eigenvalues = comparison.getConclusionOperator().getEigenvalues();
    return measureName == "k" || measureName == "representativeness"
               ? std::max(1e-6, 1e-15 * eigenvalues[0] / eigenvalues.minCoeff())
               : 1e-6;
}

ProcessResult runBaseline(const Model& model, const std::vector<ComparisonCase>& cases) {
    QJsonArray input;
    for (const ComparisonCase& comparisonCase : cases) {
        input.append(json::toJson(comparisonCase.getFields()));
    }
    const InputPaths& paths = model.getConfig().inputPaths;
    std::vector arguments{getSourcePath("tests/reference/run_baseline.py"),
                          getReferencePath(baselineFileName), paths.getPath(getVectorsFormat()),
                          paths.getPath(getHearstFormat())};
    std::erase(arguments, "");
    return runProcess(pythonPath, arguments, QJsonDocument(input).toJson().toStdString());
}

void verifyScoresMatchBaseline(const Model& model, std::size_t caseCount) {
    const std::vector<ComparisonCase> cases = drawCases(model, caseCount);
    const ProcessResult baseline = runBaseline(model, cases);
    const QJsonArray baselineScores =
        QJsonDocument::fromJson(QByteArray::fromStdString(baseline.standardOutput)).array();
    QVERIFY2(baselineScores.size() == std::ssize(cases), baseline.standardError.c_str());
    for (const auto& [index, comparisonCase] : std::views::enumerate(cases)) {
        // Each text is parsed alone, since the baseline does not choose a reading by the other word.
        const PhraseComparison comparison(model, parsePhrase(model, comparisonCase.premise),
                                          parsePhrase(model, comparisonCase.conclusion),
                                          comparisonCase.composition);
        const QJsonObject expectedScores = baselineScores[index].toObject();
        for (const QString& measureName : expectedScores.keys()) {
            const QByteArray mismatch = describeMismatch(
                getMeasure(measureName.toStdString())->computeScore(comparison, Forward),
                expectedScores[measureName].toDouble(), getTolerance(measureName, comparison));
            QVERIFY2(mismatch.isEmpty(),
                     std::format("{} of {}: {}", measureName.toStdString(),
                                 joinStrings(comparisonCase.getFields(), " | "), mismatch.data())
                         .c_str());
        }
    }
}

} // namespace

class TestReference : public QObject {
    Q_OBJECT

    ModelPtr gloveModel_;
    ModelPtr hearstModel_;

private slots:
    void initTestCase() {
        ModelConfig config{.inputPaths = {{getVectorsFormat(), getReferencePath(gloveFileName)}}};
        gloveModel_ = loadModel(config);
        config.inputPaths.setPath(getHearstFormat(), getDataPath("hypernymy/hearst_counts.txt.gz"));
        hearstModel_ = loadModel(config);
    }

    void matchesGloveReferenceValues() {
        const std::array measureNames{"crisp", "k_BA", "k_E", "k", "fit"};
        const std::vector<std::tuple<const char*, const char*, std::size_t, std::array<double, 5>>> rows{
            {"dog", "animal", 110, {1, 1, 1, 1, 0.708927}},
            {"animal", "dog", 1740, {0, -1, 0.049669, 0.005337, 0.289407}},
            {"dog", "cat", 110, {0, -0.501032, 0.309552, 0.012409, 0.315471}},
            {"oven", "animal", 4, {1, 1, 1, 1, -0.079209}},
            {"cow", "herbivore", 5, {0, -0.672263, 0.018265, 0, 0.020788}}};
        for (const auto& [a, b, expectedInstanceCount, expectedScores] : rows) {
            const PhraseComparison comparison = parseComparison(*gloveModel_, a, b);
            QCOMPARE(comparison.getWordOperator(Forward).getInstances().size(), expectedInstanceCount);
            for (const auto& [measureName, expectedScore] : std::views::zip(measureNames, expectedScores)) {
                VERIFY_NEAR(getMeasure(measureName)->computeScore(comparison, Forward), expectedScore, 1e-6);
            }
        }
    }

    void matchesGloveValuesAtTensorPowers() {
        constexpr std::array powers{2, 4, 8};
        const std::vector<std::tuple<const char*, const char*, std::array<double, 3>>> rows{
            {"oven", "animal", {0.543788, 0.023441, 0.000113}},
            {"whale", "fish", {0.517345, 0.186447, 0.105452}},
            {"dog", "cat", {0.142840, 0.022054, 0.006081}},
            {"dog", "animal", {0.926105, 0.609547, 0.546247}},
            {"tomato", "fruit", {0.863545, 0.508768, 0.132792}}};
        for (const auto& [a, b, expectedScores] : rows) {
            for (const auto& [power, expectedScore] : std::views::zip(powers, expectedScores)) {
                const OrderScores scores =
                    parseComparison(*gloveModel_, a, b, {.power = power}).getOrderScores(Forward);
                VERIFY_NEAR(scores.kE, expectedScore, 1e-6);
                QVERIFY(!scores.isApproximate);
            }
        }
    }

    void matchesBaselineWithWordNet() { verifyScoresMatchBaseline(*gloveModel_, 810); }
    void matchesBaselineWithHearstPairs() { verifyScoresMatchBaseline(*hearstModel_, 108); }

    void oboAndOwlAgreeOnSofa() {
        const auto describeTerms = [](const std::string& fileName) {
            const Lexicon lexicon = loadTaxonomy(getDataPath("hierarchies/" + fileName));
            std::map<std::string, std::set<std::string>> factsByTerm;
            for (SynsetId synset = 0; synset < lexicon.getSynsetCount(); ++synset) {
                std::set<std::string>& facts = factsByTerm[std::string(lexicon.getTitle(synset))];
                facts.emplace(lexicon.getGloss(synset));
                for (const LemmaId lemma : lexicon.getLemmas(synset)) {
                    facts.emplace(lexicon.getLemma(lemma));
                }
                for (const Link& link : lexicon.getParents(synset)) {
                    facts.insert(std::format("< {}", lexicon.getTitle(link.target)));
                }
            }
            return factsByTerm;
        };
        QCOMPARE(describeTerms("SOFA.obo").size(), 243);
        QVERIFY(describeTerms("SOFA.obo") == describeTerms("SOFA.owl"));
    }

    void suggestionsBeatNearestNeighbors() {
        const ModelPtr model =
            loadModel({.inputPaths = {{getTaxonomyFormat(), getDataPath("hierarchies/food.taxo")}}});
        const LinkValidation validation = validateSuggestions(holdOutLeaves(*model, "", 1));
        QVERIFY(validation.suggestions.topOne > validation.neighborParents.topOne);
        QVERIFY(validation.suggestions.topFive > validation.neighborParents.topFive);
    }

    void matchesHypernymyBenchmarks() {
        const std::vector<std::tuple<ModelPtr, const char*, std::array<double, 4>>> rows{
            {gloveModel_, "k_E", {.9528, .9000, .8585, .6598}},
            {gloveModel_, "k_BA", {.9528, .8875, .8415, .5934}},
            {gloveModel_, "fit", {.9265, .8528, .7989, .6534}},
            {hearstModel_, "k_E", {.9160, .8558, .7826, .5025}},
            {hearstModel_, "k_BA", {.9153, .8446, .7648, .4717}}};
        for (const auto& [model, measure, expected] : rows) {
            VERIFY_NEAR(evaluateMeasure(*model, "bless", "hypernymy/bless.tsv", measure), expected[0], 1e-4);
            VERIFY_NEAR(evaluateMeasure(*model, "wbless", "hypernymy/wbless.tsv", measure), expected[1],
                        0.005);
            VERIFY_NEAR(evaluateMeasure(*model, "bibless", "hypernymy/bibless.tsv", measure), expected[2],
                        0.005);
            VERIFY_NEAR(evaluateMeasure(*model, "hyperlex", "hypernymy/hyperlex_rnd.tsv", measure),
                        expected[3], 1e-4);
        }
    }

    void matchesSimilarityBenchmarks() {
        const std::map<std::string, double> expectedByName{
            {"MC-30", .792},        {"MEN-TR-3k", .479},  {"RG-65", .809}, {"SIMLEX-999", .394},
            {"SimVerb-3500", .284}, {"WS-353-ALL", .335}, {"YP-130", .518}};
        for (const auto& [name, expected] : expectedByName) {
            const std::string fileName = std::format("similarity/EN-{}.txt", name);
            VERIFY_NEAR(evaluateMeasure(*gloveModel_, "similarity", fileName, "similarity"), expected, 1e-3);
        }
    }

    void minCountRetainsExpectedVerbCount() {
        const std::string path = getDataPath("arguments/bnc_verb_noun.tsv.gz");
        for (const auto& [minCount, expectedText] : {std::pair(300, " 170 of"), {10, " 2,229 of"}}) {
            VERIFY_HAS(loadArguments(gloveModel_->getLexicon(), path, minCount).getReadSummary(),
                       expectedText);
        }
    }

    void entailMeetsMinimumScores() {
        const Model& model = *getDefaultModel();
        QVERIFY(evaluateMeasure(model, "bless", "hypernymy/bless.tsv", "entail") >= .965);
        QVERIFY(evaluateMeasure(model, "wbless", "hypernymy/wbless.tsv", "entail") >= .918);
        QVERIFY(evaluateMeasure(model, "bibless", "hypernymy/bibless.tsv", "entail") >= .888);
        QVERIFY(evaluateMeasure(model, "hyperlex", "hypernymy/hyperlex_rnd.tsv", "entail") >= .788);
        for (const std::string task : {"sv", "vo", "svo"}) {
            QVERIFY(evaluateMeasure(model, task, "phrases/" + task + "-hard.txt", "entail") >= .95);
        }
    }
};

SKIPPABLE_TEST_MAIN(TestReference, QCoreApplication, findSkipReason())
#include "test_reference.moc"
