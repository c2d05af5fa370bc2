#include "core/algebra/operator.h"
#include "core/algebra/products.h"
#include "core/semantics/composer.h"
#include "core/syntax/parser.h"
#include "core/syntax/pregroup.h"
#include "core/syntax/question.h"
#include "tests/support/test_support.h"

#include <algorithm>

using namespace loewner;

namespace {

Phrase parseEnglish(std::string_view text) {
    return parsePhrase(*getDefaultModel(), text);
}

/// In the pet model any word can have any role.
Matrix composePetPhrase(std::string_view text, const char* ruleName = "mult",
                        const char* scalingName = "auto") {
    const CompositionOptions options{.rule = getRule(ruleName), .scaling = getScaling(scalingName)};
    return composeSinglePhrase(*getPetModel(), parsePhrase(*getPetModel(), text), options)
        .root.getOperator()
        .toMatrix();
}

/// B(M, X), from its definition.
Matrix applyBmult(const Matrix& m, const Matrix& x) {
    const Matrix root = computePower(*Operator::fromMatrix(m), 0.5);
    return root * x * root;
}

} // namespace

class TestGrammar : public QObject {
    Q_OBJECT

private slots:
    void selectsMostProbableParse_data() {
        QTest::addColumn<QString>("expected");
        const auto addRow = [](const char* text, const char* expected) { QTest::newRow(text) << expected; };
        addRow("dogs", "dog");
        addRow("Hot Dog", "hot_dog");
        addRow("vitamin a", "vitamin_a");
        addRow("not dog", "not dog");
        addRow("dogs bark", "dog.n bark.v");
        addRow("summer finish", "summer.n finish.v");
        addRow("chase cats", "chase.v cat.n");
        addRow("small black dogs", "small.a black.a dog.n");
        addRow("cats chase small mice", "cat.n chase.v small.a mouse.n");
        addRow("some non-mammals do not run", "some not mammal.n do not run.v");
        addRow("The teacher gives students books.", "the teacher.n give.v student.n book.n");
        addRow("hot dogs don't run", "hot_dog.n do not run.v");
        addRow("not dog.n.01 run.v", "not dog.n.01 run.v");
        addRow("dogs.v bark.n", "dog.v bark.n");
        addRow("dogs~pug run", "dog.n~pug run.v");
        addRow("dogs@add run", "dog.n@add run.v");
    }

    void selectsMostProbableParse() {
        QFETCH(QString, expected);
        const Phrase phrase = parseEnglish(QTest::currentDataTag());
        QCOMPARE(QString::fromStdString(phrase.formatText()), expected);
        QCOMPARE(parseEnglish(phrase.formatText()).formatText(), phrase.formatText());
        QCOMPARE(parseEnglish(formatPhrase(*getDefaultModel(), phrase)).formatText(), phrase.formatText());
    }

    void extractsWordsOfQuestion() {
        const auto extractWords = [](std::string_view text) {
            return joinStrings(parseQuestion(text).value_or(std::array<std::string, 2>()), "|");
        };
        for (const char* text : {"Is a whale a fish?", "is the whale a kind of fish",
                                 "whale is a type of a fish", " whale,fish "}) {
            QCOMPARE(extractWords(text), "whale|fish");
        }
        QCOMPARE(extractWords("are whales fish?"), "whales|fish");
        QCOMPARE(extractWords("is a hot dog an analgesic"), "hot dog|analgesic");
        QCOMPARE(extractWords("dogs run") + extractWords("is a whale") + extractWords("a, b, c"), "|||");
    }

    void returnsAlternativeParses() {
        QCOMPARE(parseAll(*getDefaultModel(), "dogs bark").at(1).formatText(), "dog.v bark.n");
    }

    void errorGivesWordNumberAndCause() {
        VERIFY_HAS(captureErrorMessage([] { parseEnglish("ovens mammals"); }), "does not fit");
        VERIFY_HAS(captureErrorMessage([] { parseEnglish("dogs chase anmials"); }), "Unknown word “anmials”");
        VERIFY_HAS(captureErrorMessage([] { parseEnglish("dogs do not"); }), "needs a word after it");
        VERIFY_HAS(captureErrorMessage([] { parseEnglish("not not dogs"); }), "only once");
        QVERIFY_THROWS_EXCEPTION(UsageError, parseEnglish("dogs@ run"));
    }

    void ruleNameIsValidatedByComposition() {
        QCOMPARE(parseEnglish("dogs@fast run").tree[0].rule, "fast");
        for (const char* text : {"pug@fast", "pug.n@fast pet.v", "pug.n pet.v@fast"}) {
            VERIFY_HAS(captureErrorMessage([&] { composePetPhrase(text); }), "Unknown rule “fast”");
        }
    }

    void ruleOfIsolatedWordHasNoEffect() {
        QCOMPARE(parseEnglish("dog@add").formatText(), "dog");
        QVERIFY(composePetPhrase("pug@add").isApprox(composePetPhrase("pug")));
    }

    void adjectivesAndDitransitivesMatchTheirFormulas() {
        const Matrix s = composePetPhrase("pet");
        const Matrix v = composePetPhrase("dog");
        const Matrix i = composePetPhrase("tabby");
        const Matrix o = composePetPhrase("collie");
        const char* sentence = "pet.n dog.v tabby.n collie.n";
        QVERIFY(composePetPhrase(sentence, "bmult-verb")
                    .isApprox(applyBmult(applyBmult(applyBmult(v, o), i), s), 1e-7));
        QVERIFY(composePetPhrase(sentence, "bmult-noun")
                    .isApprox(applyBmult(s, applyBmult(i, applyBmult(o, v))), 1e-7));
        QVERIFY(composePetPhrase(sentence, "bmult-noun-subject-first")
                    .isApprox(applyBmult(o, applyBmult(i, applyBmult(s, v))), 1e-7));
        QVERIFY(composePetPhrase("dog.a pet.a tabby.n", "bmult-verb")
                    .isApprox(applyBmult(v, applyBmult(s, i)), 1e-7));
        QVERIFY(composePetPhrase("dog.a pet.a tabby.n", "verb-only").isApprox(i));
        QVERIFY(composePetPhrase("collie.a pet.n dog.v tabby.n", "average").isApprox((o + s + v + i) / 4));
        QVERIFY(composePetPhrase("collie.a@add pet.n dog.v").isApprox((o + s).cwiseProduct(v)));
        // (3, 4, 0, 0) ⊙ (5, 5, 0, 0) = (15, 20, 0, 0)
        VERIFY_NEAR(composePetPhrase("pug.a tabby.n")(0, 1), 300, 1e-12);
    }

    void negationRequiresCompatibleScaling() {
        QVERIFY(composePetPhrase("not pug").isApprox(Matrix::Identity(4, 4) - composePetPhrase("pug") / 25));
        VERIFY_HAS(captureErrorMessage([] { composePetPhrase("not pug", "mult", "none"); }),
                   "cannot be negated under the scaling none");
        QVERIFY(composePetPhrase("not pet", "mult", "lexicon")
                    .isApprox(composePetPhrase("collie", "mult", "lexicon"), 1e-9));
    }

    void reductionIsPlanarAndLeavesSentenceWire() {
        for (const char* text :
             {"old teachers give students small books", "all dogs that chase cats bark",
              "the cat that the dog chased sleeps", "the cat the dog chased sleeps", "dogs do not chase cats",
              "a man in a hat is reading in the park", "dogs and cats sleep", "goats eat grass and sleep",
              "dogs bark and cats purr", "mice are chased by cats", "there is no fox in the barn",
              "if dogs bark, cats run", "she wants to sell Tom's boat", "a whale is not a fish"}) {
            const auto [words, wires, cups, openWires] = reduceTree(parseEnglish(text).tree);
            QVERIFY2(openWires.size() == 1 && wires[openWires[0]] == SimpleType{.base = 's'}, text);
            QVERIFY2(2 * cups.size() + 1 == wires.size(), text);
            for (const PregroupReduction::Cup& cup : cups) {
                const auto isInside = [&](std::size_t wire) { return cup.left < wire && wire < cup.right; };
                QVERIFY2(wires[cup.left].getRightAdjoint() == wires[cup.right], text);
                QVERIFY2(!isInside(openWires[0]), text);
                for (const PregroupReduction::Cup& other : cups) {
                    QVERIFY2(isInside(other.left) == isInside(other.right), text);
                }
            }
        }
    }

    void acceptsOrRejectsMutatedInput() {
        std::uint32_t rejectedCount = 0;
        for (std::uint32_t seed = 0; seed < getFuzzRunCount(); ++seed) {
            const std::string text =
                mutateText("the non-pets@add do not dog.v.01+pug~tabby collie.a goldfish", seed);
            rejectedCount += captureErrorMessage([&] { composePetPhrase(text); }) == "no error" ? 0 : 1;
        }
        QVERIFY(rejectedCount > 0 && rejectedCount < getFuzzRunCount());
    }
};

QTEST_GUILESS_MAIN(TestGrammar)
#include "test_grammar.moc"
