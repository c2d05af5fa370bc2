#include "core/evaluation/diagnostics.h"
#include "core/evaluation/practice_dataset.h"
#include "core/evaluation/significance.h"
#include "core/formats/table_format.h"
#include "core/report/evaluation_report.h"
#include "core/report/reproduction_report.h"
#include "tests/support/test_support.h"

#include <algorithm>
#include <cmath>
#include <set>

using namespace loewner;

namespace {

std::vector<Observation> createSample(const std::vector<double>& scores,
                                      const std::vector<double>& goldValues) {
    std::vector<Observation> observations;
    observations.reserve(scores.size());
    for (std::uint32_t index = 0; index < scores.size(); ++index) {
        observations.push_back({.score = scores[index], .gold = goldValues[index], .itemIndex = index});
    }
    return sortObservations(observations);
}

ParameterValues createParameterValues(const std::map<std::string, std::string>& entries) {
    ParameterValues values;
    for (const auto& [name, text] : entries) {
        values.setText(name, text);
    }
    return values;
}

} // namespace

class TestEvaluation : public QObject {
    Q_OBJECT

    TemporaryDirectory directory_;

    DatasetPtr createDataset(std::string_view taskName, std::string_view rows) const {
        return readDataset(getProtocol(taskName), {.path = directory_.writeFile("pairs", rows)});
    }

    /// From the options of `loewner evaluate`.
    EvaluationPlan createPlan(const std::map<std::string, std::string>& options) const {
        const ParameterValues parameters = createParameterValues(options);
        return buildEvaluationPlan(
            {createDataset("pairs", "pug,pet,1\npet,pug,0\nblorf,pet,1\ndog,pet,1\ncollie,pet,0\n")},
            parameters, parameters.parse<EvaluationOptions>());
    }

private slots:
    void aucAndAveragePrecisionHandleTies() {
        const std::vector<Observation> sample = createSample({0.1, 0.4, 0.35, 0.8}, {0, 0, 1, 1});
        VERIFY_NEAR(computeAreaUnderRoc(sample), 0.75, 1e-15);
        VERIFY_NEAR(computeAveragePrecision(sample), (1 + 2.0 / 3) / 2, 1e-15);
        // Of the four pairs of a true and a false item, three are ordered correctly and one is tied.
        VERIFY_NEAR(computeAreaUnderRoc(createSample({0, 1, 1, 2}, {0, 0, 1, 1})), 3.5 / 4, 1e-15);
        VERIFY_NEAR(computeAveragePrecision(createSample({1, 1, 1, 1}, {1, 0, 0, 0})), 0.25, 1e-15);
        QVERIFY(!computeAreaUnderRoc(createSample({1, 2}, {1, 1})));
    }

    void spearmanAveragesTiedRanks() {
        VERIFY_NEAR(computeSpearman(createSample({1, 2, 3, 4, 5}, {5, 6, 7, 8, 7})), 8 / std::sqrt(95.0),
                    1e-15);
        VERIFY_NEAR(computeSpearman(createSample({1, 1, 2, 2}, {4, 3, 2, 1})), -2 / std::sqrt(5.0), 1e-15);
        QVERIFY(!computeSpearman(createSample({1, 1, 1}, {1, 2, 3})));
    }

    void tTestMatchesClosedForm() {
        // With two degrees of freedom, P(T > t) = (1 − t / √(t² + 2)) / 2, and here t = 2√3.
        const double expected = (1 - std::sqrt(12.0 / 14)) / 2;
        const std::array values{1.0, 2.0, 3.0};
        VERIFY_NEAR(computeOneSidedPValue(values, 0), expected, 1e-12);
        VERIFY_NEAR(computeOneSidedPValue(values, 0, 5), 5 * expected, 1e-12);
        QCOMPARE(computeOneSidedPValue(values, 2, 5), 1.0);
        QCOMPARE(computeOneSidedPValue(std::array{0.0, 0.0, 0.0}, 0), 1.0);
    }

    void bootstrapMatchesBinomialInterval() {
        constexpr std::size_t itemCount = 400;
        std::vector<double> scores(itemCount, 1);
        std::fill_n(scores.begin(), itemCount / 2, 0);
        const std::vector<Observation> sample = createSample(scores, std::vector<double>(itemCount, 1));
        std::vector<double> replicates(2000);
        for (std::uint32_t index = 0; index < replicates.size(); ++index) {
            replicates[index] =
                *computeThresholdAccuracy(drawBootstrapSample(sample, itemCount, 1, index), 0.5);
        }
        VERIFY_NEAR(computePercentileInterval(replicates)->low, 0.5 - 1.96 * 0.025, 0.005);
        VERIFY_NEAR(computePercentileInterval(replicates)->high, 0.5 + 1.96 * 0.025, 0.005);
        VERIFY_NEAR(computeTunedAccuracy(createSample(scores, scores), 200, 1), 1, 0.02);
    }

    void infersTaskFromFileName() {
        const std::map<std::string, std::string> taskByPath{
            {"wbless/BLESS.tsv", "bless"},  {"wbless.tsv", "wbless"},
            {"bibless.tsv", "bibless"},     {"hyperlex_rnd.tsv", "hyperlex"},
            {"EN-RG-65.txt", "similarity"}, {"KS2016-SV.txt", "sv"},
            {"vo-hard.txt", "vo"},          {"KS2016-SVO.txt", "svo"},
            {"food.csv", "pairs"}};
        for (const auto& [path, expectedTask] : taskByPath) {
            QCOMPARE(inferProtocol(path)->name, expectedTask);
        }
    }

    void derivesNegatedSetsFromTruePairs() {
        const std::string path = directory_.writeFile("sv", "dog run,mammal move,T\nmammal move,dog run,F\n");
        const std::map<NegationTarget, std::string> expectedPairs{
            {NegationTarget::Noun, "not mammal run > not dog move"},
            {NegationTarget::Verb, "dog not move > mammal not run"},
            {NegationTarget::Both, "not mammal not move > not dog not run"}};
        const std::array measures{getMeasure("entail")};
        for (const auto& [target, expectedPair] : expectedPairs) {
            const DatasetPtr dataset = readDataset(getProtocol("sv"), {.path = path, .negation = target});
            QCOMPARE(dataset->items.at(0).a + " > " + dataset->items[0].b, expectedPair);
            QCOMPARE(dataset->items.at(1).a, dataset->items[0].b);
            QCOMPARE(evaluateSystem(*getDefaultModel(), dataset, {}, measures, 1)[0].value, 1.0);
        }
        VERIFY_HAS(captureErrorMessage([&] {
                       readDataset(getProtocol("vo"), {.path = path, .negation = NegationTarget::Noun});
                   }),
                   "--negate requires the task sv");
    }

    void planExpandsVectorsAndSources() {
        const auto createConfig = [](const char* vectors, const char* hearst, const char* taxonomy) {
            return ModelConfig{.inputPaths = {{getVectorsFormat(), vectors},
                                              {getHearstFormat(), hearst},
                                              {getTaxonomyFormat(), taxonomy}}};
        };
        QVERIFY(createPlan({{"vectors", "v\ndefinitions"},
                            {"hearst", "h"},
                            {"taxonomy", "t"},
                            {"source", "taxonomy,wordnet"}})
                    .modelConfigs == std::vector({createConfig("v", "", "t"), createConfig("v", "", ""),
                                                  createConfig("", "", "t"), createConfig("", "", "")}));
        QVERIFY(createPlan({{"vectors", "v"}, {"hearst", "h"}, {"with-defaults", "true"}}).modelConfigs ==
                std::vector({createConfig("v", "h", ""), createConfig("v", "", ""), createConfig("", "h", ""),
                             createConfig("", "", "")}));
        VERIFY_HAS(captureErrorMessage([&] { createPlan({{"source", "hearst"}}); }), "found “hearst”");
    }

    void planSelectsDefaultMeasure() {
        QVERIFY(createPlan({}).measures == std::vector{getMeasure("entail")});
        const EvaluationPlan allRules = createPlan({{"compose", "all"}});
        QCOMPARE(allRules.compositions.size(), getRules().size());
        QVERIFY(allRules.measures == std::vector{getMeasure("k_E")});
        QVERIFY(buildEvaluationPlan(*getDefaultModel(), TestSetOptions()).measures ==
                std::vector({getMeasure("k_E"), getMeasure("fit")}));
    }

    void runsControlsAndCountsSkippedPairs() {
        using enum EvaluationResult::Purpose;
        const std::vector<EvaluationResult> results = runEvaluation(
            createPlan({{"example", "pets"}, {"measure", "k_E,entail"}, {"scale", "none,trace"}}),
            getPetModel());
        using System = std::tuple<EvaluationResult::Purpose, std::string, std::string>;
        std::vector<System> systems;
        systems.reserve(results.size());
        for (const EvaluationResult& result : results) {
            systems.emplace_back(result.purpose, result.measure->name, result.composition.scaling->name);
            QCOMPARE(result.modelConfig.randomSeed.has_value(), result.purpose == RandomControl);
        }
        const std::vector<System> expectedSystems{
            {Requested, "k_E", "none"},     {Requested, "entail", "none"},
            {Requested, "k_E", "trace"},    {LookUpBaseline, "symb", "auto"},
            {RandomControl, "k_E", "none"}, {RandomControl, "entail", "none"},
            {RandomControl, "k_E", "trace"}};
        QVERIFY(systems == expectedSystems);
        QCOMPARE(results[3].value, 0.75);
        QCOMPARE(results[0].sample.size(), 4U);
        QCOMPARE(results[0].getSkippedCount(), 1U);
        QCOMPARE(results[0].unknownPhrases, std::vector<std::string>{"blorf"});
        QCOMPARE(computePairErrors(results[3]).front().itemIndex, 3U);

        std::vector<std::string> names;
        std::ranges::transform(results, std::back_inserter(names), formatSystemName);
        QCOMPARE(joinStrings(names, " | "),
                 "k_E, none | entail | k_E, trace | look-up (symb) | k_E, none, random "
                 "vectors | entail, random vectors | k_E, trace, random vectors");
        VERIFY_HAS(formatCoverage(results[0]), "4 pairs scored, 1 skipped. Unknown (1): blorf.");
    }

    void comparesResultsByPairedBootstrap() {
        // The replicates alternate between value − deviation and value + deviation.
        const auto createResult = [](const DatasetPtr& dataset, double value, double deviation) {
            EvaluationResult result{
                .dataset = dataset, .sample = std::vector<Observation>(100), .value = value};
            for (int index = 0; index < 1000; ++index) {
                result.replicates.push_back(value + (index % 2 == 0 ? deviation : -deviation));
            }
            return result;
        };
        const auto first = std::make_shared<const Dataset>();
        const auto second = std::make_shared<const Dataset>();
        const std::vector<std::optional<PairedDifference>> differences = compareResults(std::array{
            createResult(first, 0.5408, 0), createResult(second, 1, 0), createResult(first, 0.5410, 0.0004),
            createResult(second, 1, 0), createResult(first, 0.5208, 0.01)});
        QVERIFY(!differences[0] && !differences[1] && differences[2] && differences[3] && differences[4]);
        VERIFY_NEAR(differences[4]->interval->high, -0.01, 1e-12);
        // z is 2 and 0.5. Holm's correction doubles only the smaller p-value.
        VERIFY_NEAR(differences[4]->pValue, 2 * 0.0455, 1e-3);
        VERIFY_NEAR(differences[2]->pValue, 0.617, 1e-3);
        QCOMPARE(differences[3]->pValue, 1.0);
    }

    void tableNamesStatisticOfEachDataset() {
        const std::vector<DatasetPtr> datasets{createDataset("pairs", "pug,pet,9\npet,pug,2\ndog,pet,5\n"),
                                               createDataset("pairs", "pug,pet,1\npet,pug,0\n")};
        const ResultTable table = buildEvaluationTable(runEvaluation(
            {datasets, {getPetModel()->getConfig()}, {{}}, {getMeasure("k_E")}, false}, getPetModel()));
        const std::string text = formatTableAsMarkdown(table);
        VERIFY_HAS(text, "| statistic | value | 95% interval | avg. precision |");
        VERIFY_HAS(text, "| Spearman | 1 |");
        VERIFY_HAS(text, "| AUC | 1 |");
    }

    void reproductionRecordsModelsUsed() {
        directory_.writeFile("used/bless.tsv", "word1\tword2\tlabel\ndog\tanimal\tTrue\n");
        const ModelConfig config{
            .inputPaths = {{getVectorsFormat(),
                            directory_.writeFile("used/vectors", "dog 3 4\nanimal 1 0\n")},
                           {getHearstFormat(),
                            directory_.writeFile("used/hearst", "dog\tanimal\t9\noak\ttree\t9\n")}},
            .usesCountWeights = true,
            .usesUnitVectors = true};
        const ReproductionResult result = reproduceTable(
            loadModel(config), {PublishedTable::getRegistry().get("paper-2"), directory_.getPath("used")});
        QVERIFY(result.modelUsages.size() >= 2);
        for (const auto& [provenance, rowIndices] : result.modelUsages) {
            QVERIFY(provenance.summary.config.usesCountWeights && provenance.summary.config.usesUnitVectors);
            for (const std::size_t rowIndex : rowIndices) {
                QVERIFY(result.rows.at(rowIndex).at(0)->modelConfig == provenance.summary.config);
            }
        }
        const std::string text = formatTableAsText(buildReproductionTable(result));
        VERIFY_HAS(text, "Model: WordNet");
        VERIFY_HAS(text, "hearst, XXH3");
    }

    void talkTablesFollowAuthorsProtocol() {
        for (const PublishedTablePtr& table : PublishedTable::getRegistry().getEntries()) {
            const bool isTalk = table->name.starts_with("talk");
            for (const PublishedTable::Column& column : table->columns) {
                QCOMPARE(column.datasetOptions.usesAllPartsOfSpeech, isTalk);
            }
            for (const PublishedTable::Row& row : table->rows) {
                QVERIFY(!row.system || row.system->composition.scaling->normalizesPhrase == isTalk);
            }
        }
        const DatasetPtr dataset =
            readDataset(getProtocol("sv"),
                        {.path = directory_.writeFile("sv", "dog run,animal move,T\nanimal move,dog run,F\n"),
                         .usesAllPartsOfSpeech = true});
        const auto parsePremise = [&](const char* measureName) {
            return dataset->protocol->parseCell(*getDefaultModel(), "dog run", *getMeasure(measureName));
        };
        QCOMPARE(parsePremise("k_E").tree[1].term->formatText(), "run");
        QCOMPARE(parsePremise("symb").tree[1].term->formatText(), "run.v");
    }

    void histogramMergesSmallestGroups() {
        // Relation i has i pairs.
        Dataset dataset;
        EvaluationResult result;
        for (std::size_t size = 1; size <= 9; ++size) {
            dataset.items.insert(dataset.items.end(), size, {.relation = std::to_string(size)});
        }
        const std::vector<double> zeros(dataset.items.size());
        result.sample = createSample(zeros, zeros);
        result.scores.assign(zeros.size(), {.forward = 0});
        result.dataset = std::make_shared<const Dataset>(dataset);
        const Histogram histogram = computeHistogram(result, true);
        QCOMPARE(histogram.counts.size(), 8U);
        QCOMPARE(histogram.counts.at("others").front(), 1.0 + 2);
        QCOMPARE(histogram.counts.at("3").front(), 3.0);
    }

    void groupedScoresEqualIndividualScores() {
        const DatasetPtr dataset = createDataset(
            "bibless", "dog,pet,1\npet,dog,0\npug,pug,1\ndog,pet,1\ncollie,pet,0\npet,dog,-1\n");
        for (const MeasurePtr& measure : getMeasures()) {
            const ScoredDataset scored = scorePairs(*getPetModel(), *dataset, {}, std::array{measure});
            for (std::size_t index = 0; index < dataset->items.size(); ++index) {
                const Dataset::Item& item = dataset->items[index];
                const PhraseComparison comparison = parseComparison(*getPetModel(), item.a, item.b);
                VERIFY_NEAR(scored.scores[0][index].forward, measure->computeScore(comparison, Forward),
                            1e-9);
                VERIFY_NEAR(scored.scores[0][index].backward, measure->computeScore(comparison, Backward),
                            1e-9);
            }
        }
    }

    void skipsPairWithUnknownRule() {
        const ScoredDataset scored =
            scorePairs(*getPetModel(), *createDataset("pairs", "dog@fast,pet,1\npet,dog,0\n"), {},
                       std::array{getMeasure("k_E")});
        QVERIFY(!scored.scores[0][0].forward && scored.scores[0][1].forward);
        QCOMPARE(scored.unknownPhrases, std::vector<std::string>{"dog@fast"});
    }

    void evictsScoredWords() {
        const ModelPtr model = loadModel(getPetModel()->getConfig());
        const std::weak_ptr scoredWord = model->getWordOperator({{{"dog"}}}).getWeakPtr();
        const std::weak_ptr otherWord = model->getWordOperator({{{"collie"}}}).getWeakPtr();
        scorePairs(*model, *createDataset("pairs", "dog,pet,1\npet,dog,0\npug,dog,1\n"), {},
                   std::array{getMeasure("k_E")});
        QVERIFY(scoredWord.expired() && !otherWord.expired());
    }

    void resultsAreIndependentOfThreadCount() {
        const DatasetPtr dataset = generatePracticeDataset(*getDefaultModel(), 30, 1);
        VERIFY_HAS(dataset->name, "generated");
        std::set<std::string> relations;
        std::ranges::transform(dataset->items, std::inserter(relations, relations.end()),
                               &Dataset::Item::relation);
        QCOMPARE(relations, (std::set<std::string>{"listed", "reversed", "sibling", "unrelated"}));
        const auto computeReplicates = [&](int threadCount) {
            qputenv("LOEWNER_THREADS", QByteArray::number(threadCount));
            return evaluateSystem(*loadModel({}), dataset, {}, std::array{getMeasure("k_E")}, 3)[0]
                .replicates;
        };
        QCOMPARE(computeReplicates(1), computeReplicates(5));
    }

    void reproductionListsMissingFiles() {
        const std::string path = directory_.writeFile(
            "data/nested/BLESS.tsv", "word1\tword2\tlabel\ndog\tanimal\tTrue\ncat\tmammal\tTrue\n");
        const ReproductionResult result = reproduceTable(
            getDefaultModel(), {PublishedTable::getRegistry().get("paper-2"), directory_.getPath("data")});
        const std::vector<std::optional<ReproducedCell>>& row = result.rows.at(6);
        QVERIFY(row[0] && !row[1] && !row[2]);
        QCOMPARE(row[0]->value, 1.0);
        QCOMPARE(row[0]->testSet.dataset.path, path);
        QVERIFY(row[0]->testSet.evaluation.measures == std::vector{getMeasure("k_E")});
        QVERIFY(std::ranges::contains(result.missingFileNames, "wbless.tsv"));

        const ResultTable table = buildReproductionTable(result);
        VERIFY_HAS(formatTableAsMarkdown(table), "| Model | BLESS ours | BLESS published |");
        VERIFY_HAS(formatTableAsMarkdown(table), R"(| k\_E, WordNet | 1.000 | 0.95 | – | 0.91 |)");
        VERIFY_HAS(formatTableAsText(table), "Missing: wbless.tsv. ");
        VERIFY_HAS(formatTableAsText(table), "“loewner data get hypernymy”");
    }

    void publishedTableDeclaresBaselinesAndRules() {
        const std::vector<PublishedTable::Row>& rows = PublishedTable::getRegistry().get("paper-3")->rows;
        QVERIFY(rows[0].baseline == PublishedTable::Baseline::PublishedValue && !rows[0].system);
        QVERIFY(rows[2].baseline == PublishedTable::Baseline::Paired);
        QVERIFY(rows[5].system->composition ==
                (CompositionOptions{getRule("bmult-verb"), getScaling("none")}));
        QCOMPARE(rows[5].system->ruleByProtocol.at(getProtocol("svo"))->name, "bmult-noun-subject-first");
    }
};

QTEST_GUILESS_MAIN(TestEvaluation)
#include "test_evaluation.moc"
