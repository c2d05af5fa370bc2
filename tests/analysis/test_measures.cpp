#include "core/algebra/operator.h"
#include "core/analysis/ranking.h"
#include "core/syntax/parser.h"
#include "tests/support/test_support.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <ranges>

namespace loewner {
namespace {

constexpr int resultCount = 7;

Phrase createLemmaPhrase(const Model& model, LemmaId lemma) {
    return Phrase::fromTerm(parseTerm(model, model.getLexicon().getLemma(lemma)));
}

/// Scores every other lemma, and returns the first `options.maxResultCount` by descending score.
std::vector<RankedWord> rankByBruteForce(const Model& model, const Term& word, const RankOptions& options) {
    const Direction direction = options.searchesAbove ? Backward : Forward;
    std::vector<RankedWord> words;
    for (LemmaId lemma = 0; lemma < model.getLexicon().getLemmaCount(); ++lemma) {
        const PhraseComparison comparison(model, createLemmaPhrase(model, lemma), Phrase::fromTerm(word),
                                          options.composition);
        const std::string text(model.getLexicon().getLemma(lemma));
        const bool isListed = getMeasure("symb")->computeScore(comparison, direction) == 1;
        if (text != word.getLemma() && (!options.excludesListed || !isListed)) {
            words.push_back(
                {text, computeRoundedScore(*options.measure, comparison, direction).value(), isListed});
        }
    }
    std::ranges::sort(words, std::greater(), &RankedWord::score);
    words.resize(options.maxResultCount);
    return words;
}

/// Both directions, with and without listed words.
std::vector<RankOptions> listRankOptions(const MeasurePtr& measure) {
    std::vector<RankOptions> allOptions;
    for (const bool searchesAbove : {false, true}) {
        for (const bool excludesListed : {false, true}) {
            allOptions.push_back({searchesAbove, excludesListed, resultCount, measure});
        }
    }
    return allOptions;
}

} // namespace

class TestMeasures : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { treeModel_ = loadModel(createRandomTreeConfig(directory_, 150, 8)); }

    void measureMatchesItsDeclaration_data() { addMeasureRows(); }

    void measureMatchesItsDeclaration() {
        QFETCH(const QString, measureName);
        const MeasurePtr measure = getMeasure(measureName.toStdString());
        std::deque<PhraseComparison> comparisons;
        for (const ScalingPtr& scaling : getScalings()) {
            for (const char* a : {"w0", "w3", "w5", "w60", "w149"}) {
                for (LemmaId b = 0; b < treeModel_->getLexicon().getLemmaCount(); b += 12) {
                    comparisons.emplace_back(*treeModel_, Phrase::fromTerm(parseTerm(*treeModel_, a)),
                                             createLemmaPhrase(*treeModel_, b),
                                             CompositionOptions{.scaling = scaling});
                }
            }
        }
        const Model& pets = *getPetModel();
        for (const RulePtr& rule : getRules()) {
            for (const char* a : {"pug.n dog.v", "not pug.n pug.v", "dog.a tabby.n pet.v"}) {
                comparisons.emplace_back(pets, parsePhrase(pets, a), parsePhrase(pets, "pet.n dog.v"),
                                         CompositionOptions{rule});
            }
        }

        constexpr double tolerance = 1e-9;
        bool hasAsymmetricPair = false;
        for (const PhraseComparison& comparison : comparisons) {
            const std::array scores{computeScore(*measure, comparison, Forward),
                                    computeScore(*measure, comparison, Backward)};
            for (const std::optional<double> score : scores) {
                QVERIFY(!score || (*score >= measure->range.minimum - tolerance &&
                                   *score <= measure->range.maximum + tolerance));
                QVERIFY(measure->scoreType != ScoreType::Boolean || score == 0 || score == 1);
            }
            if (measure->isSymmetric) {
                // Exchanging the phrases also tests an implementation that ignores `direction`.
                const PhraseComparison exchanged(comparison.getModel(), comparison.getConclusion(),
                                                 comparison.getPremise(), comparison.getComposition());
                VERIFY_NEAR(computeScore(*measure, exchanged, Forward), scores[Forward], tolerance);
                VERIFY_NEAR(scores[Backward], scores[Forward], tolerance);
            }
            hasAsymmetricPair |= !describeMismatch(scores[Backward], scores[Forward], tolerance).isEmpty();
            if (measure->ignoresComposition) {
                const PhraseComparison withDefaults(comparison.getModel(), comparison.getPremise(),
                                                    comparison.getConclusion());
                VERIFY_NEAR(computeScore(*measure, withDefaults, Forward), scores[Forward], tolerance);
            }
        }
        QCOMPARE(hasAsymmetricPair, !measure->isSymmetric);
    }

    void rankingEqualsBruteForce_data() { addMeasureRows(); }

    void rankingEqualsBruteForce() {
        QFETCH(const QString, measureName);
        for (const char* text : {"w5", "w60", "w0"}) {
            const Term word = parseTerm(*treeModel_, text);
            for (const RankOptions& options : listRankOptions(getMeasure(measureName.toStdString()))) {
                const std::vector<RankedWord> expected = rankByBruteForce(*treeModel_, word, options);
                const std::vector<RankedWord> actual = rankWords(*treeModel_, word, options);
                QCOMPARE(actual.size(), expected.size());
                for (const auto& [actualWord, expectedWord] : std::views::zip(actual, expected)) {
                    VERIFY_NEAR(actualWord.score, expectedWord.score, 1e-9);
                }
            }
        }
    }

    void unboundedRunTimeMeasureRanksAsBruteForce() {
        const double offset = 2;
        Registry<Measure> registry = Measure::getRegistry();
        registry.add({.name = "projection",
                      .computeScore = [offset](const PhraseComparison& comparison, Direction direction) {
                          const Operator& a = comparison.getPremiseOperator(direction);
                          return offset +
                                 computeProductTrace(a, comparison.getConclusionOperator(direction)) /
                                     a.getTrace();
                      }});
        for (const char* text : {"w5", "w60", "w0"}) {
            const Term word = parseTerm(*treeModel_, text);
            for (const RankOptions& options : listRankOptions(registry.get("projection"))) {
                const std::vector<RankedWord> expected = rankByBruteForce(*treeModel_, word, options);
                const std::vector<RankedWord> actual = rankWords(*treeModel_, word, options);
                QVERIFY(expected.back().score > 1);
                QCOMPARE(actual.size(), expected.size());
                for (const auto& [actualWord, expectedWord] : std::views::zip(actual, expected)) {
                    QCOMPARE(actualWord.word, expectedWord.word);
                    VERIFY_NEAR(actualWord.score, expectedWord.score, 0);
                    QCOMPARE(actualWord.isListed, expectedWord.isListed);
                }
            }
        }
    }

    void declaredMaximumPrunesCandidates() {
        const auto countEvaluations = [&](ScoreRange range) {
            std::atomic<std::size_t> count = 0;
            const auto measure = std::make_shared<const Measure>(Measure{
                .name = "constant", .range = range, .computeScore = [&](const PhraseComparison&, Direction) {
                    ++count;
                    return 5.0;
                }});
            rankWords(*treeModel_, parseTerm(*treeModel_, "w5"),
                      {.maxResultCount = resultCount, .measure = measure});
            return count.load();
        };
        const std::size_t candidateCount = treeModel_->getLexicon().getLemmaCount() - 1;
        QCOMPARE(countEvaluations({}), candidateCount);
        QVERIFY(countEvaluations({0, 5}) < candidateCount / 4);
    }

    void tightBoundsAreValidAndImproveOnLooseBounds() {
        const Model& model = *getDefaultModel();
        for (const char* word : {"dance", "fish"}) {
            for (const char* measureName : {"k_E", "k_BA", "k"}) {
                const MeasurePtr measure = getMeasure(measureName);
                const auto bounds = measure->createUpperBounds({model, parseTerm(model, word)}, {});
                int improvedCount = 0;
                for (const char* candidate :
                     {"oven", "whale", "waltz", "teacher", "sail", "shark", "idea", "toucanet"}) {
                    const LemmaId lemma = model.getLexicon().findLemma(candidate).value();
                    const double tightBound = bounds->computeTightBound(lemma);
                    QVERIFY(tightBound >=
                            computeScore(*measure, parseComparison(model, candidate, word), Forward).value());
                    improvedCount += tightBound < bounds->getLooseBound(lemma, false) ? 1 : 0;
                }
                QVERIFY(improvedCount >= 4);
            }
        }
    }

    void tiesAreOrderedByFrequency() {
        const Model& model = *getDefaultModel();
        const std::vector<RankedWord> words =
            rankWords(model, parseTerm(model, "animal"), {.maxResultCount = 10});
        QCOMPARE(std::ranges::count(words, "horse", &RankedWord::word), 1);
        QVERIFY(std::ranges::all_of(words, &RankedWord::isListed));
    }

    void rankingByUndefinedMeasureIsRejected() {
        const Model& model = *getPetModel();
        VERIFY_HAS(captureErrorMessage(
                       [&] { rankWords(model, parseTerm(model, "pet"), {.measure = getMeasure("fit")}); }),
                   "fit is undefined");
    }

private:
    static void addMeasureRows() {
        QTest::addColumn<QString>("measureName");
        for (const MeasurePtr& measure : getMeasures()) {
            QTest::newRow(measure->name.c_str()) << QString::fromStdString(measure->name);
        }
    }

    TemporaryDirectory directory_;
    ModelPtr treeModel_;
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestMeasures)
#include "test_measures.moc"
