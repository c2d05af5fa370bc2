#include "core/analysis/inference.h"
#include "core/evaluation/inference_evaluation.h"
#include "core/report/inference_evaluation_report.h"
#include "core/report/proof_report.h"
#include "core/syntax/parser.h"
#include "tests/support/test_support.h"

#include <QJsonArray>

#include <bit>
#include <random>

namespace loewner {
namespace {

using enum InferenceRelation;

constexpr auto textbookCases = std::to_array<std::pair<const char*, InferenceRelation>>({
    {"all dogs bark|all poodles bark", Entailment},
    {"all poodles bark|all dogs bark", Neutral},
    {"all dogs run|all dogs move", Entailment},
    {"all dogs move|all dogs run", Neutral},
    {"some poodles run|some dogs move", Entailment},
    {"some dogs bark|some poodles bark", Neutral},
    {"no dogs move|no poodles run", Entailment},
    {"no poodles run|no dogs run", Neutral},
    {"few dogs move|few poodles run", Entailment},
    {"most dogs run|most dogs move", Entailment},
    {"most dogs bark|most animals bark", Neutral},
    {"most dogs bark|most poodles bark", Neutral},
    {"many dogs bark|many animals bark", Neutral},
    {"not all poodles move|not all dogs run", Entailment},
    {"exactly three dogs bark|exactly three animals bark", Neutral},
    {"exactly three dogs bark|at least two animals bark", Entailment},
    {"exactly three dogs bark|at least four dogs bark", Contradiction},
    {"at least three poodles bark|at least two dogs bark", Entailment},
    {"at least two dogs bark|at least three dogs bark", Neutral},
    {"at most three dogs bark|at most four poodles bark", Entailment},
    {"more than two dogs bark|fewer than two dogs bark", Contradiction},
    {"only poodles bark|only dogs bark", Entailment},
    {"only dogs bark|only poodles bark", Neutral},
    {"all dogs bark|most dogs bark", Entailment},
    {"all dogs bark|some dogs bark", Entailment},
    {"all dogs bark|some poodles bark", Entailment},
    {"most dogs bark|some animals bark", Entailment},
    {"some dogs bark|all dogs bark", Neutral},
    {"most dogs bark|all dogs bark", Neutral},
    {"all dogs bark|some dogs do not bark", Contradiction},
    {"all dogs bark|no dogs bark", Contradiction},
    {"some poodles bark|no dogs bark", Contradiction},
    {"some dogs bark|no poodles bark", Neutral},
    {"some dogs bark|some dogs do not bark", Neutral},
    {"not all dogs bark|some dogs do not bark", Entailment},
    {"no dogs bark|all poodles do not bark", Entailment},
    {"dogs are animals|poodles are animals", Entailment},
    {"dogs are animals|no dogs are animals", Contradiction},
    {"every cat that chases a dog sleeps|every cat that chases a poodle sleeps", Entailment},
    {"every cat that chases no dog sleeps|every cat that chases no animal sleeps", Entailment},
    {"every cat that chases no dog sleeps|every cat that chases no poodle sleeps", Neutral},
    {"the dog does not move|the dog does not run", Entailment},
    {"the dog barks|the dog does not bark", Contradiction},
    {"Tom never eats fruit|Tom never eats apples", Entailment},
    {"Tom seldom eats fruit|Tom seldom eats apples", Entailment},
    {"Tom seldom eats fruit|Tom eats fruit", Neutral},
    {"Tom left without a hat|Tom left without a red hat", Entailment},
    {"Tom left without a hat|Tom left", Entailment},
    {"nobody moved|no child ran", Entailment},
    {"everybody sleeps|every child sleeps", Entailment},
    {"a child sleeps|somebody sleeps", Entailment},
    {"Tom refused to eat fruit|Tom refused to eat apples", Entailment},
    {"Tom failed to run|Tom ran", Contradiction},
    {"Tom wants to run|Tom wants to move", Entailment},
    {"Tom wants to run|Tom runs", Neutral},
    {"Tom knows that Mary runs|Mary moves", Entailment},
    {"Tom believes that Mary runs|Mary runs", Neutral},
    {"dogs can swim|dogs swim", Neutral},
    {"Tom must run|Tom may move", Entailment},
    {"Tom cannot move|Tom cannot run", Entailment},
    {"if a dog barks, Tom runs|if a poodle barks, Tom moves", Entailment},
    {"if a poodle barks, Tom runs|if a dog barks, Tom runs", Neutral},
    {"if a dog barks, Tom runs|Tom runs", Neutral},
    {"if a dog barks, Tom runs|a dog barks", Neutral},
    {"all men are mortal and Socrates is a man|Socrates is mortal", Entailment},
    {"all men are mortal and Socrates is mortal|Socrates is a man", Neutral},
    {"Tom sings and dances|Tom dances", Entailment},
    {"Tom sings or dances|Tom dances", Neutral},
    {"Tom dances|Tom sings or dances", Entailment},
    {"Tom runs or walks|Tom moves", Entailment},
    {"Tom does not sing or dance|Tom does not dance", Entailment},
    {"no cats or dogs sleep|no dogs sleep", Entailment},
    {"children eat apples|children eat", Entailment},
    {"children eat|children eat apples", Neutral},
    {"children do not eat|children do not eat apples", Entailment},
    {"a dog runs quickly in the park|a dog runs", Entailment},
    {"a dog runs|a dog runs in the park", Neutral},
    {"dogs chase cats|cats are chased by dogs", Entailment},
    {"dogs chase cats|cats chase dogs", Neutral},
    {"dogs chase cats|dogs are chased by cats", Neutral},
    {"a dog that is black barks|a black dog barks", Entailment},
    {"a man who is wearing a hat sleeps|a man wearing a hat sleeps", Entailment},
    {"a dog is sleeping|there is a dog that is sleeping", Entailment},
    {"there is no dog sleeping|a poodle is sleeping", Contradiction},
    {"every dog chases a cat|a cat is chased by every dog", Neutral},
    {"Tom gave Mary a book|Tom gave a book to Mary", Entailment},
    {"the soup is hot|the soup is cold", Contradiction},
    {"the soup is hot|the soup is not cold", Entailment},
    {"the soup is not hot|the soup is cold", Neutral},
    {"some soups are hot|some soups are cold", Neutral},
    {"Tom was a student|Tom is a student", Neutral},
    {"Dumbo is a small elephant|Dumbo is an elephant", Entailment},
    {"Dumbo is a small elephant|Dumbo is a small animal", Neutral},
    {"Dumbo is a grey elephant|Dumbo is a grey animal", Entailment},
    {"a small elephant|a small animal", Neutral},
    {"the tallest boy sleeps|the tallest person sleeps", Neutral},
    {"the tallest boy sleeps|a boy sleeps", Entailment},
    {"Tom has a fake gun|Tom has a gun", Neutral},
    {"Tom is a former student|Tom is a student", Neutral},
    {"Tom almost died|Tom died", Neutral},
    {"small dogs|animals", Entailment},
    {"eat apples|eat", Entailment},
    {"non-mammals run|non-dogs move", Entailment},
    {"non-dogs run|non-mammals move", Neutral},
    {"dogs do not move|mammals do not run", Entailment},
    {"dogs do not run|dogs do not move", Neutral},
    {"dogs do not pursue mammals|dogs do not chase cats", Entailment},
    {"dogs do not chase non-cats|dogs do not chase non-mammals", Entailment},
    {"dogs run|dogs do not run", Neutral},
    {"non-dogs run|non-dogs~poodle run", Entailment},
    {"dogs run|dogs~poodle run", Neutral},
    {"Tom is taller than Mary|Tom is tall", Neutral},
    {"Tom is taller than every dog|Tom is taller than every poodle", Entailment},
    {"Tom needs a doctor|there is a doctor", Neutral},
    {"a woman is a doctor|a person is a doctor", Entailment},
    {"Tom doubts that Mary moves|Tom doubts that Mary runs", Entailment},
    {"neither Tom nor Mary sings|Mary does not sing", Entailment},
    {"no student's dog barks|no student's poodle barks", Entailment},
    {"a group of men is singing|men are singing", Entailment},
    {"Tom cuts the trunk of a tree|Tom cuts a tree trunk", Entailment},
    {"a man is dancing|a man is not dancing", Neutral},
    {"exactly three dogs chase poodles|exactly three dogs chase animals", Neutral},
});

InferenceResult decideEnglishInference(std::string_view premise, std::string_view conclusion) {
    const Model& model = *getDefaultModel();
    return decideInference(model, parsePhrase(model, premise), parsePhrase(model, conclusion));
}

/// "dogs↓ bark↑"
std::string formatPolarities(std::string_view text) {
    const SyntaxTree tree = parsePhrase(*getDefaultModel(), text).tree;
    const std::vector<PolarityMark> marks = markPolarity(tree);
    std::vector<std::string> words;
    for (const NodeId id : tree.findTermNodes()) {
        words.push_back(tree[id].surfaceForm + std::string(getPolaritySymbol(marks[id].word)));
    }
    return joinStrings(words, " ");
}

std::string formatProofText(std::string_view premise, std::string_view conclusion) {
    const ProofReport report =
        buildProofReport(*getDefaultModel(), decideEnglishInference(premise, conclusion));
    return report.headline + ' ' + joinStrings(report.justification, " ");
}

/// Sets of six individuals as bit masks. Each noun and verb is a subset of the next.
struct FiniteModel {
    std::array<unsigned, 3> nouns{};
    std::array<unsigned, 2> verbs{};
    unsigned black = 0;
};

FiniteModel drawFiniteModel(std::mt19937& random) {
    const auto drawSet = [&] { return static_cast<unsigned>(random() % 64); };
    FiniteModel model{.black = drawSet()};
    // The prover assumes that no noun is empty.
    model.nouns[0] = drawSet() | 1U;
    model.black |= 1U;
    const auto candidates = drawSet();
    model.nouns[1] = model.nouns[0] | (candidates & drawSet());
    model.nouns[2] = model.nouns[1] | drawSet();
    model.verbs[0] = drawSet();
    model.verbs[1] = model.verbs[0] | drawSet();
    return model;
}

struct QuantifiedSentence {
    std::size_t determiner = 0;
    bool isBlack = false;
    std::size_t noun = 0;
    bool isNegated = false;
    std::size_t verb = 0;

    static constexpr std::array determiners{"some", "all",          "no",          "not all",
                                            "most", "at least two", "at most two", "exactly two"};

    std::string formatText() const {
        return std::format("{} {}{} {}{}", determiners[determiner], isBlack ? "black " : "",
                           std::array{"poodles", "dogs", "animals"}[noun], isNegated ? "do not " : "",
                           std::array{"run", "move"}[verb]);
    }

    bool isTrueIn(const FiniteModel& model) const {
        const unsigned restrictor = model.nouns[noun] & (isBlack ? model.black : ~0U);
        const int total = std::popcount(restrictor);
        const int count = std::popcount(restrictor & (isNegated ? ~model.verbs[verb] : model.verbs[verb]));
        return std::array{count > 0,  count == total, count == 0, count<total, 2 * count> total,
                          count >= 2, count <= 2,     count == 2}[determiner];
    }
};

QuantifiedSentence drawSentence(std::mt19937& random) {
    return {random() % QuantifiedSentence::determiners.size(), random() % 3 == 0, random() % 3,
            random() % 3 == 0, random() % 2};
}

} // namespace

class TestInference : public QObject {
    Q_OBJECT

private slots:
    void decidesTextbookInferences_data() {
        QTest::addColumn<QString>("expectedRelation");
        for (const auto& [phrases, relation] : textbookCases) {
            QTest::newRow(phrases) << QString::fromUtf8(getRelationName(relation));
        }
    }

    void decidesTextbookInferences() {
        QFETCH(const QString, expectedRelation);
        const std::vector<std::string_view> texts = splitText(QTest::currentDataTag(), "|");
        const InferenceResult result = decideEnglishInference(texts[0], texts[1]);
        QCOMPARE(QString::fromUtf8(getRelationName(result.relation)), expectedRelation);
        QCOMPARE(decideRelation(*getDefaultModel(), result.premise, result.conclusion), result.relation);
        QCOMPARE(isAffirmative(result.answer), result.relation == InferenceRelation::Entailment);
        QCOMPARE(result.score > 0.5, isAffirmative(result.answer));
    }

    void provedRelationsHaveNoCountermodel() {
        std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
        std::vector<FiniteModel> models(500);
        std::ranges::generate(models, [&] { return drawFiniteModel(random); });
        std::vector<std::pair<QuantifiedSentence, Phrase>> sentences;
        for (int index = 0; index < 40; ++index) {
            const QuantifiedSentence sentence = drawSentence(random);
            sentences.emplace_back(sentence, parsePhrase(*getDefaultModel(), sentence.formatText()));
        }
        int provedCount = 0;
        for (const auto& [premise, conclusion] : std::views::cartesian_product(sentences, sentences)) {
            const InferenceRelation relation =
                decideRelation(*getDefaultModel(), premise.second, conclusion.second);
            if (relation == InferenceRelation::Neutral) {
                continue;
            }
            ++provedCount;
            const bool isSound = std::ranges::all_of(models, [&](const FiniteModel& model) {
                return !premise.first.isTrueIn(model) ||
                       conclusion.first.isTrueIn(model) == (relation == InferenceRelation::Entailment);
            });
            QVERIFY2(isSound, (premise.first.formatText() + " | " + conclusion.first.formatText()).c_str());
        }
        QCOMPARE_GT(provedCount, 200);
    }

    void marksPolarity() {
        QCOMPARE(formatPolarities("some dogs chase cats"), "dogs↑ chase↑ cats↑");
        QCOMPARE(formatPolarities("all dogs chase cats"), "dogs↓ chase↑ cats↑");
        QCOMPARE(formatPolarities("no dogs chase all cats"), "dogs↓ chase↓ cats↑");
        QCOMPARE(formatPolarities("most dogs do not chase cats"), "dogs= chase↓ cats↓");
        QCOMPARE(formatPolarities("exactly three dogs bark"), "dogs= bark=");
        QCOMPARE(formatPolarities("non-dogs run"), "dogs↓ run↑");
        QCOMPARE(formatPolarities("dogs are animals"), "dogs↓ animals↑");
        QCOMPARE(formatPolarities("a small elephant sleeps without a blanket"),
                 "small↑ elephant= sleeps↑ blanket↓");
    }

    void stepsLinkTheTwoTrees() {
        const InferenceResult result = decideEnglishInference("all dogs run quickly", "all poodles run");
        const QJsonArray steps = buildProofJson(result)["steps"].toArray();
        QCOMPARE(steps.size(), 3);
        QCOMPARE(steps[0].toObject(), (QJsonObject{{"kind", "replace"},
                                                   {"premise", "dogs"},
                                                   {"conclusion", "poodles"},
                                                   {"polarity", "downward"},
                                                   {"a", "poodle.n"},
                                                   {"b", "dog.n"},
                                                   {"answer", "yes"},
                                                   {"score", 1}}));
        QCOMPARE(steps[1]["kind"], "keep");
        QCOMPARE(steps[2]["kind"], "drop");
        QCOMPARE(steps[2]["premise"], "quickly");
    }

    void weakestStepGivesTheAnswer() {
        QCOMPARE(decideEnglishInference("dogs run", "plants move").answer, Answer::No);
        QCOMPARE(decideEnglishInference("dogs run", "food moves").answer, Answer::Depends);
        const InferenceResult unaligned = decideEnglishInference("fake dogs run", "dogs run");
        QCOMPARE(unaligned.answer, Answer::Unknown);
        QVERIFY(!unaligned.score);
        const InferenceResult rareSense = decideEnglishInference("dogs run", "food moves");
        QCOMPARE(hasListedProof(*getDefaultModel(), rareSense.premise, rareSense.conclusion), true);
        QCOMPARE(hasListedProof(*getDefaultModel(), rareSense.conclusion, rareSense.premise), false);
    }

    void reportNamesTheStepThatFails() {
        VERIFY_HAS(formatProofText("All dogs bark.", "All poodles bark."),
                   "Yes: “All dogs bark” entails “All poodles bark”.");
        VERIFY_HAS(formatProofText("all dogs bark", "all animals bark"),
                   "“dogs” cannot become “animals”: it is in a downward position");
        VERIFY_HAS(formatProofText("some dogs bark", "all dogs bark"), "“some” cannot become “all”");
        VERIFY_HAS(formatProofText("dogs run", "small dogs run"), "“small” cannot be added");
        VERIFY_HAS(formatProofText("no black dogs run", "no dogs run"), "“black” cannot be dropped");
        VERIFY_HAS(formatProofText("small elephants run", "small animals run"), "relative to its noun");
        VERIFY_HAS(formatProofText("dogs run", "non-cats run"), "“dogs” and “cats” exclude each other");
        VERIFY_HAS(formatProofText("fake dogs run", "dogs run"), "“fake” does not narrow");
        VERIFY_HAS(formatProofText("the soup is hot", "the soup is cold"),
                   "“hot” and “cold” exclude each other");
    }

    void splitsClaims() {
        const auto split = [](const char* text) {
            return joinStrings(splitClaim(*getDefaultModel(), text), "|");
        };
        QCOMPARE(split("Is a whale a fish?"), "whale|fish");
        QCOMPARE(split("all dogs are animals"), "dogs|animals");
        QCOMPARE(split("every black poodle is a kind of dog"), "black poodle|dog");
        QCOMPARE(split("no dogs are cats"), "dogs|non-cats");
        QCOMPARE(split("a whale is not a fish"), "whale|non-fish");
        VERIFY_HAS(captureErrorMessage([&] { split("some dogs are pets"); }), "needs a second phrase");
    }

    void evaluationCountsEveryRow() {
        const TemporaryDirectory directory;
        const std::string path = directory.writeFile(
            "sick.txt", "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment_judgment\n"
                        "1\tAll dogs bark\tAll poodles bark\t4.5\tENTAILMENT\n"
                        "2\tNo dogs bark\tSome poodles bark\t3\tCONTRADICTION\n"
                        "3\tSome poodles bark\tSome dogs bark\t4\tNEUTRAL\n"
                        "4\tof the of\tDogs bark\t1\tENTAILMENT\n"
                        "5\tDogs bark\tCats sleep\t1\tNEUTRAL\n"
                        "6\tDogs bark\tCats sleep\t1\t-\n");
        const InferenceEvaluation evaluation =
            evaluateInference(*getDefaultModel(), readInferenceDataset({.path = path}));
        QCOMPARE(evaluation.accuracy, 0.6);
        VERIFY_NEAR(evaluation.precision, 2.0 / 3, 1e-12);
        VERIFY_NEAR(evaluation.recall, 2.0 / 3, 1e-12);
        QCOMPARE(evaluation.parsedCount, 4);
        QCOMPARE(sortItemsByError(evaluation), (std::vector<std::size_t>{2, 3, 0, 1, 4}));
        VERIFY_HAS(formatInferenceCoverage(evaluation), "the label is not entailment");

        const std::string medPath =
            directory.writeFile("med.tsv", "index\tgenre\tsentence1\tsentence2\tgold_label\n1\tpaper\tNo "
                                           "dogs bark.\tNo poodles bark.\tentailment\n");
        QCOMPARE(runLoewner({"evaluate", "nli", medPath, "--json"}).parseJson()["value"], 1);
        VERIFY_HAS(runLoewner({"evaluate", "nli", medPath, "--power", "3"}).standardError,
                   "--power does not apply");
    }
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestInference)
#include "test_inference.moc"
