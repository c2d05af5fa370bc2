#include "core/analysis/opposition.h"
#include "core/analysis/ranking.h"
#include "core/base/error.h"
#include "core/base/random.h"
#include "core/formats/hearst.h"
#include "core/formats/taxonomy.h"
#include "core/report/answer_report.h"
#include "core/report/comparison_report.h"
#include "tests/support/held_out_members.h"

namespace loewner {
namespace {

ComparisonAnswer decideTextAnswer(const Model& model, std::string_view a, std::string_view b) {
    const auto [premise, conclusion] = parsePhrasePair(model, a, b);
    return decideAnswer(model, premise, conclusion);
}

std::string_view decideAnswerName(const Model& model, std::string_view a, std::string_view b) {
    return getAnswerName(decideTextAnswer(model, a, b).answer);
}

std::string joinReport(const AnswerReport& report) {
    std::string text = report.headline;
    for (const AnswerReport::Section& section : report.sections) {
        text += " " + joinStrings(section.sentences, " ");
    }
    return text;
}

/// Each category is under "food", with the members that follow it.
ModelPtr loadFoodTaxonomy(const TemporaryDirectory& directory) {
    std::string table;
    for (const std::string_view line : {"cheese brie cheddar gouda edam gruyere stilton muenster ricotta",
                                        "wine merlot chablis riesling claret port sherry chianti rioja",
                                        "bread baguette bagel brioche loaf pita toast muffin rye_bread"}) {
        const std::vector<std::string_view> words = splitText(line, " ");
        table += std::format("{}\tfood\n", words.front());
        for (const std::string_view member : words | std::views::drop(1)) {
            table += std::format("{}\t{}\n", member, words.front());
        }
    }
    table += "roquefort\tfood\n";
    return loadModel({.inputPaths = {{getTaxonomyFormat(), directory.writeFile("food.tsv", table)}}});
}

} // namespace

class TestAnswers : public QObject {
    Q_OBJECT

private slots:
    void answerNamesItsReason_data() {
        QTest::addColumn<QString>("expectedAnswer");
        QTest::addColumn<QString>("expectedText");
        const auto addRow = [](const char* words, const char* answer, const char* text) {
            QTest::newRow(words) << answer << text;
        };
        addRow("dog|animal", "yes", "dog → domestic animal → animal");
        addRow("tiger|animal", "yes", "feline");
        addRow("red|colour", "yes", "chromatic color");
        addRow("novel|book", "yes", "printed and bound");
        addRow("violin|instrument", "yes", "stringed instrument");
        addRow("Mozart|composer", "yes", "Austrian composer");
        addRow("person|group", "depends", "grammatical category");
        addRow("human|animal", "yes", "primate");
        addRow("palm|tree", "yes", "palm → tree");
        addRow("paris|city", "yes", "“Paris” is an instance of “city”");
        addRow("car|automobile", "yes", "are synonyms");
        addRow("whisper|talk", "yes", "is a way to");
        addRow("dog.n.05|food", "yes", "sausage");
        addRow("bazooka|weapon", "probably", "nearest to");
        addRow("bus|vehicle", "probably", "public transport");
        addRow("dolphin|fish", "depends", "toothed whales");
        addRow("london|country", "depends", "unusual sense of “country”");
        addRow("dog|food", "depends", "in its usual sense: a member of the genus Canis");
        addRow("snake|person", "depends", "in that sense: a deceitful");
        addRow("tree|person", "depends", "English actor");
        addRow("pig|person", "depends", "unusual sense of “pig”");
        addRow("tiger|person", "depends", "fierce or audacious");
        addRow("move.v|run.v", "depends", "unusual sense");
        addRow("frankfurter|dog", "depends", "unusual sense of “dog”");
        addRow("dog|pet", "unknown", "dog → domestic animal → animal, and pet → animal");
        addRow("cow|herbivore", "unknown", "does not decide");
        addRow("animal|dog", "no", "the other way round");
        addRow("oven|animal", "no", "different kinds of thing");
        addRow("whale|fish", "no", "is in Mammalia");
        addRow("bat|bird", "no", "taxa are disjoint");
        addRow("spider|insect", "no", "is in Arachnida");
        addRow("wheel|car", "no", "is a part of “car”");
        addRow("deer|antler", "no", "“antler” is a part of it");
        addRow("hot|cold", "no", "are opposites");
        addRow("red|blue", "no", "different kinds of “chromatic color”");
        addRow("quickly|oven", "no", "different parts of speech");
        addRow("dog|dog~poodle", "no", "“dog” includes poodle, which “dog without poodle” excludes.");
        addRow("poodle|dog~poodle", "no", "all of “poodle” is excluded");
        addRow("pug|dog~poodle", "yes", "pug → dog");
        addRow("dog~poodle|animal~poodle", "yes", "domestic animal");
        addRow("dog|animal~frankfurter", "yes", "domestic animal");
        addRow("pug+herbivore~herbivore|dog", "yes", "is a kind of");
        addRow("pug+oven|dog", "no", "artifact");
    }

    void answerNamesItsReason() {
        QFETCH(const QString, expectedAnswer);
        QFETCH(const QString, expectedText);
        const std::vector<std::string_view> texts = splitText(QTest::currentDataTag(), "|");
        const ComparisonAnswer answer = decideTextAnswer(*getDefaultModel(), texts[0], texts[1]);
        VERIFY_HAS(joinReport(buildAnswerReport(*getDefaultModel(), answer)), expectedText.toStdString());
        QCOMPARE(getAnswerName(answer.answer), expectedAnswer.toStdString());
        QCOMPARE(answer.score.value() > 0.5, isAffirmative(answer.answer));
        QCOMPARE(answer.score.value() > 0.9, answer.answer == Answer::Yes);
    }

    void findsOppositions() {
        const auto find = [](const char* a, const char* b) {
            const Model& model = *getDefaultModel();
            return findOpposition(model.getLexicon(), parseTerm(model, a), parseTerm(model, b));
        };
        QCOMPARE(find("man", "woman"), Opposition::Antonyms);
        QCOMPARE(find("dog", "cat"), Opposition::DisjointKinds);
        QCOMPARE(find("oven", "animal"), Opposition::DisjointKinds);
        QCOMPARE(find("dog", "pet"), Opposition::None);
        QCOMPARE(find("rose", "flower"), Opposition::None);
    }

    void usedSensesAreInOrder() {
        const Model& model = *getDefaultModel();
        const ComparisonResult typed = comparePhrases(parseComparison(model, "love", "emotion"));
        const ComparisonResult used = compareUsedSenses(model, typed.answer, {}).value();
        QCOMPARE(used.premise.formatText(), "love.n.01");
        QVERIFY(!typed.order.value().forward.isCrisp);
        QVERIFY(used.order.value().forward.isCrisp);
        const QJsonObject json = comparisonToJson(model, typed, used);
        QCOMPARE(json["answer"], QJsonValue("yes"));
        QCOMPARE(json["forward"]["crisp"], QJsonValue(false));
        QCOMPARE(json["senses"]["forward"]["crisp"], QJsonValue(true));
        VERIFY_HAS(formatComparison(model, typed, {}, used), "In the answer's senses, A ⊑ B holds.");
    }

    void smallRootedTaxonomyGetsEvidence() {
        const TemporaryDirectory directory;
        const ModelPtr model = loadFoodTaxonomy(directory);
        QCOMPARE(decideAnswerName(*model, "camembert", "cheese"), "probably");
        QCOMPARE(decideAnswerName(*model, "roquefort", "cheese"), "probably");
        QCOMPARE(decideAnswerName(*model, "camembert", "wine"), "unknown");
        QCOMPARE(decideAnswerName(*model, "cat", "dog"), "unknown");
        QCOMPARE(decideAnswerName(*model, "brie", "cheddar"), "no");
        QCOMPARE(decideAnswerName(*model, "brie", "wine"), "no");
    }

    void listedLinkNeedsNoVector() {
        const ModelPtr& model = getDefaultModel();
        const Lexicon& lexicon = model->getLexicon();
        const auto findLeafWithoutVector = [&] {
            for (SynsetId synset = 0; synset < lexicon.getSynsetCount(); ++synset) {
                if (const Term term{{createSelector(lexicon, synset)}};
                    !model->getEmbeddings().findRow(term.getLemma()) && !lexicon.getParents(synset).empty() &&
                    model->findInstances(term).instances.empty()) {
                    return synset;
                }
            }
            throw Error("Every synset has a vector.");
        };
        const SynsetId leaf = findLeafWithoutVector();
        const ComparisonAnswer answer =
            decideTextAnswer(*model, createSelector(lexicon, leaf).formatText(),
                             createSelector(lexicon, lexicon.getParents(leaf).front().target).formatText());
        QVERIFY(!answer.hasOperators);
        const QJsonObject json = comparisonToJson(*model, compareWithoutOperators(*model, answer, {}));
        QCOMPARE(json["answer"], QJsonValue("yes"));
        QCOMPARE(json["forward"]["entail"], QJsonValue(1));
        QVERIFY(json["forward"]["k_E"].isNull());
    }

    void weakHearstLinkIsNoCertainYes() {
        const TemporaryDirectory directory;
        const std::string counts =
            "dog\tanimal\t90\ncat\tanimal\t60\nhorse\tanimal\t40\ntable\tdog\t6\noven\tanimal\t1\n"
            "paris\tcity\t900\nrome\tcity\t700\n";
        const ModelPtr model =
            loadModel({.inputPaths = {{getHearstFormat(), directory.writeFile("hearst.tsv", counts)}}});
        QCOMPARE(decideAnswerName(*model, "dog", "animal"), "yes");
        QCOMPARE(decideAnswerName(*model, "table", "animal"), "unknown");
        QCOMPARE(decideAnswerName(*model, "oven", "animal"), "unknown");
    }

    void evidenceRecoversRemovedMembers() {
        const TemporaryDirectory directory;
        const HeldOutMembers heldOut(HeldOutMembers::Size::Small, 30, 3, directory);
        const ModelPtr model = loadModel(heldOut.config);
        std::array<double, 2> caseCounts{};
        std::array<double, 2> affirmativeCounts{};
        for (const auto& [word, category, kind, categoryIndex] : heldOut.cases) {
            const std::size_t classIndex = kind == HeldOutMembers::Case::Kind::Member ? 1 : 0;
            caseCounts[classIndex] += 1;
            affirmativeCounts[classIndex] +=
                isAffirmative(classifyWordRelation(*model, word, category).answer) ? 1 : 0;
        }
        QCOMPARE_GE(affirmativeCounts[1] / caseCounts[1], 0.7);
        QCOMPARE_LE(affirmativeCounts[0] / caseCounts[0], 0.02);
    }

    void upperBoundsHoldForUnlistedPairs() {
        const Model& model = *getDefaultModel();
        const Lexicon& lexicon = model.getLexicon();
        Random random(1);
        for (const auto& [text, searchesAbove] : {std::pair("garden_tool", false), std::pair("bat", true)}) {
            const Term word = parseTerm(model, text);
            const auto bounds = getMeasure("entail")->createUpperBounds({model, word, searchesAbove}, {});
            for (int sampleIndex = 0; sampleIndex < 300; ++sampleIndex) {
                const auto lemma = static_cast<LemmaId>(random.drawIndex(lexicon.getLemmaCount()));
                const Term other{{{std::string(lexicon.getLemma(lemma))}}};
                const WordRelation relation =
                    classifyWordRelation(model, searchesAbove ? word : other, searchesAbove ? other : word);
                const bool isListed = relation.answer == Answer::Yes || relation.answer == Answer::Depends;
                QCOMPARE_LE(roundScore(relation.score), bounds->getLooseBound(lemma, isListed));
            }
        }
    }

    void rankingRespectsExclusions() {
        const auto formatListedWords = [](const char* word, bool searchesAbove, const char* measureName) {
            RankOptions options;
            options.searchesAbove = searchesAbove;
            options.measure = getMeasure(measureName);
            std::vector<std::string> words;
            for (const RankedWord& ranked :
                 rankWords(*getPetModel(), parseTerm(*getPetModel(), word), options)) {
                if (ranked.isListed || ranked.score > 0.5) {
                    words.push_back(ranked.word + (ranked.isListed && ranked.score == 1 ? "" : "?"));
                }
            }
            std::ranges::sort(words);
            return joinStrings(words, " ");
        };
        QCOMPARE(formatListedWords("dog~pug", false, "symb"), "collie");
        QCOMPARE(formatListedWords("dog~pug", false, "entail"), "collie");
        QCOMPARE(formatListedWords("dog~dog~collie", true, "symb"), "pet pug");
    }
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestAnswers)
#include "test_answers.moc"
