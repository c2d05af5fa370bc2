#include "core/base/limits.h"
#include "core/syntax/inflection.h"
#include "core/syntax/parser.h"
#include "core/syntax/phrase_editing.h"
#include "tests/support/test_support.h"

#include <algorithm>
#include <future>
#include <random>

using namespace loewner;

namespace {

Phrase parseText(std::string_view text) {
    return parsePhrase(*getDefaultModel(), text);
}

NodeId findNode(const Phrase& phrase, std::string_view lemma) {
    const std::vector<SyntaxNode>& nodes = phrase.tree.getNodes();
    return static_cast<NodeId>(std::ranges::find(nodes, lemma, &SyntaxNode::lemma) - nodes.begin());
}

SyntaxNode parseRoot(std::string_view text) {
    const SyntaxTree tree = parseText(text).tree;
    return tree[tree.getRoot()];
}

} // namespace

class TestEnglish : public QObject {
    Q_OBJECT

private slots:
    void buildsPredicateArgumentTree_data() {
        QTest::addColumn<QString>("expected");
        const auto addRow = [](const char* text, const char* expected) { QTest::newRow(text) << expected; };
        addRow("women saw dogs", "see(subject: woman, object: dog)");
        addRow("trees fell", "fall(subject: tree)");
        addRow("kitchen knife", "knife(modifier: kitchen)");
        addRow("birds of prey hunt mice", "hunt(subject: bird_of_prey, object: mouse)");
        addRow("the dog bites", "bite(subject: dog(determiner: the))");
        addRow("the boy is swimming", "swim(subject: boy(determiner: the))");
        addRow("dogs will run", "run(subject: dog)");
        addRow("dogs run fast", "run(subject: dog, modifier: fast)");
        addRow("All dogs bark.", "bark(subject: dog(determiner: all))");
        addRow("not all birds can fly", "fly(subject: bird(determiner: not_all), modal: can)");
        addRow("at least three of the cats never sleep",
               "sleep(subject: cat(determiner: at_least, numeral: 3), negation: never)");
        addRow("Is a whale a fish?", "be(subject: whale(determiner: a), predicate: fish(determiner: a))");
        addRow("mice are chased by cats", "chase(object: mouse, subject: cat)");
        addRow("there is no fox in the barn", "be(expletive: there, subject: fox(determiner: no, modifier: "
                                              "in(object: barn(determiner: the))))");
        addRow("dogs that chase cats", "dog(relative clause: chase(object: cat))");
        addRow("a girl holding a kite smiles",
               "smile(subject: girl(determiner: a, relative clause: hold(object: kite(determiner: a))))");
        addRow("goats are eating and sleeping", "and(subject: goat, conjunct: eat, conjunct: sleep)");
        addRow("dogs, cats or birds sleep",
               "sleep(subject: or(conjunct: dog, conjunct: cat, conjunct: bird))");
        addRow("dogs bark and cats sleep",
               "and(conjunct: bark(subject: dog), conjunct: sleep(subject: cat))");
        addRow("if dogs bark, cats run", "run(modifier: if(complement: bark(subject: dog)), subject: cat)");
        addRow("she doesn't want to sell Tom's boat",
               "want(subject: she, negation: not, complement: sell(object: boat(possessor: tom)))");
        addRow("nobody picked it up", "pick_up(subject: person, object: it)");
        addRow("Zorblat swims without a wetsuit",
               "swim(subject: zorblat, modifier: without(object: wetsuit(determiner: a)))");
        addRow("birds that do not fly", "bird(relative clause: fly(negation: not))");
        addRow("there is no dog sleeping",
               "be(expletive: there, subject: dog(determiner: no, relative clause: sleep))");
        addRow("not a small dog", "dog(negation: not, determiner: a, modifier: small)");
        addRow("woman give dog bone", "give(subject: woman, indirect object: dog, object: bone)");
        addRow("dogs eat kitchen waste", "eat(subject: dog, object: waste(modifier: kitchen))");
        addRow("wood does not burn well", "burn(subject: wood, negation: not, modifier: well)");
        addRow("only dogs bark", "bark(subject: dog(determiner: only))");
        addRow("she is not singing and is smiling",
               "and(subject: she, conjunct: sing(negation: not), conjunct: smile)");
        addRow("he left without eating at home",
               "leave(subject: he, modifier: without(object: eat(modifier: at(object: home))))");
        addRow("no cats or dogs swim", "swim(subject: or(determiner: no, conjunct: cat, conjunct: dog))");
        addRow("all dog.n.01 bark", "bark(subject: dog(determiner: all))");
        addRow("all non-dogs@add bark", "bark(subject: non-dog(determiner: all))");
    }

    void buildsPredicateArgumentTree() {
        QFETCH(QString, expected);
        const Phrase phrase = parseText(QTest::currentDataTag());
        QCOMPARE(QString::fromStdString(phrase.tree.formatStructure()), expected);
        QCOMPARE(QString::fromStdString(parseText(phrase.formatText()).tree.formatStructure()), expected);
    }

    void auxiliariesBecomeFeaturesOfVerb() {
        const SyntaxNode passive = parseRoot("the flute was being played");
        QVERIFY(passive.isPassive && passive.isProgressive && passive.tense == Tense::Past);
        const SyntaxNode perfect = parseRoot("cats have eaten");
        QVERIFY(perfect.isPerfect && !perfect.isPassive && perfect.tense == Tense::Present);
        QCOMPARE(parseRoot("dogs will run").tense, Tense::Future);
        QCOMPARE(parseRoot("dogs did not run").tense, Tense::Past);
    }

    void relativeClauseHasRoleOfNoun() {
        for (const auto& [text, role] : {std::pair("cats that chase dogs sleep", SyntaxRole::Subject),
                                         std::pair("cats that dogs chase sleep", SyntaxRole::Object),
                                         std::pair("cats that are chased sleep", SyntaxRole::Object)}) {
            const Phrase phrase = parseText(text);
            QCOMPARE(phrase.tree[findNode(phrase, "chase")].gapRole, role);
        }
    }

    void labelRepeatsInput() {
        for (const char* text : {"A man is playing a guitar", "Tom's dogs, cats and birds don't swim"}) {
            QCOMPARE(parseText(text).formatLabel(), text);
        }
    }

    void everyReadingHasOwnText() {
        const std::vector<Phrase> readings = parseAll(*getDefaultModel(), "every girl holds a tennis ball");
        QVERIFY(readings.size() > 1);
        for (const Phrase& reading : readings) {
            QCOMPARE(parseText(formatPhrase(*getDefaultModel(), reading)).tree.formatStructure(),
                     reading.tree.formatStructure());
        }
    }

    void errorNamesWordOrLimit() {
        VERIFY_HAS(captureErrorMessage([] { parseText("lest"); }), "function word");
        VERIFY_HAS(captureErrorMessage([] { parseText("all dogs of bark"); }), "of");
        VERIFY_HAS(captureErrorMessage([] { parseText("dogs bark and"); }), "ends in “and”");
        const std::vector<std::string> words(limits::maxPhraseTokenCount + 1, "dog");
        VERIFY_HAS(captureErrorMessage([&] { parseText(joinStrings(words, " ")); }), "at most 60 words");
    }

    void threadsGetSameTree() {
        const auto parse = [] { return parseText("every child who owns a pony rides it in the park").tree; };
        std::array<std::future<SyntaxTree>, 4> results;
        std::ranges::generate(results, [&] { return std::async(std::launch::async, parse); });
        for (std::future<SyntaxTree>& result : results) {
            QVERIFY(result.get() == parse());
        }
    }

    void inflectsLemma() {
        const auto inflect = [](std::string_view lemma, WordForm form) {
            return inflectLemma(getDefaultModel()->getDictionary(), lemma, form);
        };
        using enum WordForm;
        QCOMPARE(inflect("mouse", Plural), "mice");
        QCOMPARE(inflect("pony", Plural), "ponies");
        QCOMPARE(inflect("bird_of_prey", Plural), "birds_of_prey");
        QCOMPARE(inflect("watch", ThirdPerson), "watches");
        QCOMPARE(inflect("eat", Past), "ate");
        QCOMPARE(inflect("eat", PastParticiple), "eaten");
        QCOMPARE(inflect("cut", Past), "cut");
        QCOMPARE(inflect("give_up", PresentParticiple), "giving_up");
        QCOMPARE(inflect("swim", PresentParticiple), "swimming");
    }

    void editsKeepEnglishGrammatical() {
        const Model& model = *getDefaultModel();
        const Phrase phrase = parseText("a dog chases all cats");
        const NodeId dog = findNode(phrase, "dog");
        const NodeId verb = findNode(phrase, "chase");
        const NodeId cat = findNode(phrase, "cat");
        QCOMPARE(replaceWord(model, phrase, dog, parseTerm(model, "animal.n")), "an animal chases all cats");
        QCOMPARE(replaceWord(model, phrase, cat, parseTerm(model, "mouse.n.01")),
                 "a dog chases all mice.n.01");
        QCOMPARE(replaceWord(model, phrase, verb, parseTerm(model, "watch.v")), "a dog watches all cats");
        QCOMPARE(swapWords(model, phrase, dog, cat), "a cat chases all dogs");
        QCOMPARE(setDeterminer(model, phrase, dog, "at least three"), "at least three dogs chase all cats");
        QCOMPARE(setDeterminer(model, phrase, cat, "every"), "a dog chases every cat");
        QCOMPARE(addModifier(model, phrase, dog, "old"), "an old dog chases all cats");
        QCOMPARE(addModifier(model, phrase, dog, "that barks"), "a dog that barks chases all cats");
        QCOMPARE(setWordRule(model, phrase, dog, "add"), "a dog@add chases all cats");
        QCOMPARE(toggleNegation(model, phrase, cat), "a dog chases all non-cats");
        QCOMPARE(removePhrase(model, phrase, cat), "a dog chases");

        const Phrase negated = parseText(toggleNegation(model, phrase, verb));
        QCOMPARE(negated.formatLabel(), "a dog does not chase all cats");
        QCOMPARE(toggleNegation(model, negated, findNode(negated, "chase")), phrase.formatLabel());

        const Phrase nested = parseText("dogs and cats sleep in barns");
        QCOMPARE(removePhrase(model, nested, findNode(nested, "barn")), "dogs and cats sleep");
        QCOMPARE(removePhrase(model, nested, findNode(nested, "dog")), "cats sleep in barns");
    }

    /// Every input gives an Error, or trees in which the root reaches each node.
    void fuzzedInputGivesTreeOrError() {
        const std::string sentence =
            "if Tom's dog , which isn't fed by at least 3 of the non-cats@add , barks and "
            "bites there is nobody to give up a hot dog.n.01 ?";
        const std::vector<std::string_view> vocabulary = splitText(sentence, " ");
        std::size_t parsedCount = 0;
        for (std::uint32_t seed = 0; seed < getFuzzRunCount(); ++seed) {
            std::mt19937 generator(seed);
            std::string shuffledText;
            for (std::size_t count = 2 + generator() % 8; count > 0; --count) {
                shuffledText.append(vocabulary[generator() % vocabulary.size()]).append(" ");
            }
            const std::string text =
                seed % 4 == 0 ? mutateText("no old cat.n is fed by Tom's son", seed) : shuffledText;
            std::vector<Phrase> phrases;
            captureErrorMessage([&] { phrases = parseAll(*getDefaultModel(), text); });
            parsedCount += phrases.empty() ? 0 : 1;
            for (const Phrase& phrase : phrases) {
                const SyntaxTree& tree = phrase.tree;
                QVERIFY2(tree.findSubtree(tree.getRoot()).size() == tree.getNodeCount(), text.c_str());
                QVERIFY2(tree[tree.getRoot()].role == SyntaxRole::Root, text.c_str());
            }
        }
        QVERIFY(parsedCount > 0 && parsedCount < getFuzzRunCount());
    }
};

QTEST_GUILESS_MAIN(TestEnglish)
#include "test_english.moc"
