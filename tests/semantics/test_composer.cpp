#include "core/algebra/operator.h"
#include "core/analysis/derivation_selector.h"
#include "core/analysis/members.h"
#include "core/analysis/phrase_comparison.h"
#include "core/analysis/profile.h"
#include "core/base/parameter_values.h"
#include "core/lexicon/offensive_words.h"
#include "core/semantics/polarity.h"
#include "core/syntax/parser.h"
#include "tests/support/random_syntax_tree.h"
#include "tests/support/test_support.h"

#include <QJsonArray>

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

Derivation composePetPhrase(std::string_view text, const CompositionOptions& options = {}) {
    return composeSinglePhrase(*getPetModel(), parsePhrase(*getPetModel(), text), options);
}

Matrix composePetMatrix(std::string_view text, const char* ruleName, const char* scalingName) {
    return composePetPhrase(text, {getRule(ruleName), getScaling(scalingName)}).root.getOperator().toMatrix();
}

/// The factors of a tensor product, or else the node itself.
std::span<const DerivationNode> getFactorsOrSelf(const DerivationNode& node) {
    return node.factors.empty() ? std::span(&node, 1) : std::span(node.factors);
}

bool areFactorsOrdered(const DerivationNode& a, const DerivationNode& b) {
    return std::ranges::equal(getFactorsOrSelf(a), getFactorsOrSelf(b),
                              [](const DerivationNode& x, const DerivationNode& y) {
                                  return computeOrderScores(x.getOperator(), y.getOperator()).forward.isCrisp;
                              });
}

/// In the default model.
bool arePhrasesOrdered(std::string_view a, std::string_view b, const char* ruleName) {
    return parseComparison(*getDefaultModel(), a, b, {getRule(ruleName)}).getOrderScores(Forward).isCrisp;
}

/// In the default model.
std::vector<std::string> findMemberWords(std::string_view text, int maxCount,
                                         const DerivationSelector& step = {}) {
    const Model& model = *getDefaultModel();
    return findMembers(model, parsePhrase(model, text), {.maxMemberCount = maxCount}, step).members |
           std::views::transform(&Member::word) | std::ranges::to<std::vector>();
}

void addAllRuleRows() {
    QTest::addColumn<RulePtr>("rule");
    for (const RulePtr& rule : getRules()) {
        QTest::newRow(rule->name.c_str()) << rule;
    }
}

} // namespace

class TestComposer : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { treeModel_ = loadModel(createRandomTreeConfig(directory_, 60, 6)); }

    void optionsSurviveSerialization() {
        const CompositionOptions options{getRule("kmult-noun"), getScaling("trace")};
        const ParameterValues values = ParameterValues::serialize(options);
        QVERIFY(
            (values.getEntries() == ParameterValues::Entries{{"compose", "kmult-noun"}, {"scale", "trace"}}));
        QVERIFY(values.parse<CompositionOptions>() == options);
    }

    void autoScalingDependsOnNegation() {
        QCOMPARE(resolveScaling(getScaling("auto"), false)->name, "none");
        QCOMPARE(resolveScaling(getScaling("auto"), true)->name, "shared");
        QCOMPARE(resolveScaling(getScaling("trace"), true)->name, "trace");
    }

    void composesWithRuleAndScalingCreatedAtRunTime() {
        const double factor = 3;
        const CompositionOptions options{
            .rule = std::make_shared<const Rule>(Rule{.name = "weighted",
                                                      .formulaPattern = "({0} + 3 {1})",
                                                      .apply =
                                                          [factor](const RuleApplication& application) {
                                                              return computeWeightedSum(
                                                                  1, *application.functor.value, factor,
                                                                  *application.argument.value);
                                                          }}),
            .scaling = std::make_shared<const Scaling>(Scaling{
                .name = "half", .apply = [](const WordOperator& word, const Scaling::EigenvalueSupplier&) {
                    return scaleOperator(*word.getOperator(), 0.5);
                }})};
        // tr pug = 25 and tr tabby = 50.
        VERIFY_NEAR(composePetPhrase("pug.n tabby.v", options).root.getOperator().getTrace(),
                    (50 + 3 * 25) / 2.0, 1e-12);
        QCOMPARE(options.rule->formatTransitiveFormula(), "(v + 3 o) + 3 s");
    }

    void maxEigPhraseNormalizesComposedOperator() {
        const auto computeEigenvalue = [](const char* ruleName, const char* scalingName) {
            const Derivation derivation =
                composePetPhrase("pug.n tabby.v", {getRule(ruleName), getScaling(scalingName)});
            return derivation.root.getOperator().getLargestEigenvalue();
        };
        QVERIFY(computeEigenvalue("add", "max-eig") > 1.9);
        VERIFY_NEAR(computeEigenvalue("add", "max-eig-phrase"), 1, 1e-12);
        VERIFY_NEAR(computeEigenvalue("mult", "max-eig-phrase"), computeEigenvalue("mult", "max-eig"), 1e-12);
    }

    void standaloneNegationsShareOneDivisor() {
        for (const bool usesCountWeights : {false, true}) {
            const TemporaryDirectory directory;
            const ModelPtr model = loadModel(
                {.inputPaths = {{getVectorsFormat(),
                                 directory.writeFile("vectors", "pug 3 0\ncat 2 0\ndog 0 1\npet 0 1\n")},
                                {getTaxonomyFormat(),
                                 directory.writeFile(
                                     "taxonomy",
                                     "hyponym,hypernym,weight\npug,dog,5\ndog,pet,1\ncat,pet,1\n")}},
                 .usesCountWeights = usesCountWeights});
            for (const char* phrase : {"not dog", "not pet"}) {
                const AppliedScaling applied =
                    computeStandaloneMatrix(*model, parsePhrase(*model, phrase), {}).appliedScaling;
                QCOMPARE(applied.scaling->name, "global");
                VERIFY_NEAR(applied.divisor, (usesCountWeights ? 5 : 1) * 9 + 4, 1e-6);
            }
        }
    }

    void vectorsCommandWritesUnitVectors() {
        const TemporaryDirectory directory;
        const std::string path = directory.getPath("vectors.txt");
        QCOMPARE(runLoewner({"vectors", "--example", "pets", "--unit-vectors", "-o", path}).exitStatus, 0);
        VERIFY_HAS(readFileContent(path), "pug 0.6 0.8 0 0\n");
    }

    void comparisonOwnsItsWords() {
        const Model& model = *getPetModel();
        const Term dog = parseTerm(model, "dog");
        std::weak_ptr<const WordOperator> word;
        {
            const PhraseComparison comparison = parseComparison(model, "dog", "pet");
            word = model.getWordOperator(dog).getWeakPtr();
            model.evictWord(dog);
            QVERIFY(word.lock().get() == &comparison.getWordOperator(Forward));
        }
        QVERIFY(word.expired());
    }

    void selectorFindsDerivationNode() {
        using Codec = ParameterCodec<DerivationSelector>;
        const PhraseComparison comparison =
            parseComparison(*getPetModel(), "pug.n dog.v", "pug.n pet.v tabby.n");
        const auto findNode = [&](const char* text) {
            return &findDerivationNode(comparison, Codec::parse(text, {}));
        };
        const Derivation& a = comparison.getDerivation(Forward);
        const Derivation& b = comparison.getDerivation(Backward);
        QVERIFY(findNode("a whole") == &a.root);
        QVERIFY(findNode("a word 1") == &a.wordNodes[1]);
        QVERIFY(findNode("b join 2") == &b.applicationNodes[2]);
        // The head has no application, and A has no third word.
        QVERIFY(findNode("b join 1") == &b.root);
        QVERIFY(findNode("a word 2") == &a.root);
        for (const std::string text : {"a whole", "b whole", "a word 1", "b join 2"}) {
            QCOMPARE(Codec::format(Codec::parse(text, {}), {}), text);
        }
    }

    void everyStepOfEveryTreeIsPositive_data() { addAllRuleRows(); }

    void everyStepOfEveryTreeIsPositive() {
        QFETCH(const RulePtr, rule);
        const std::array scalingNames{"auto", "global", "lexicon", "max-eig", "max-eig-phrase", "trace"};
        for (std::uint32_t seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const Phrase phrase = Phrase::fromTree(drawSyntaxTree(treeModel_->getLexicon(), random));
            Derivation derivation = composeSinglePhrase(
                *treeModel_, phrase, {rule, getScaling(scalingNames[seed % scalingNames.size()])});
            QVERIFY(derivation.root.exists());
            derivation.applicationNodes.push_back(derivation.root);
            for (const DerivationNode& step :
                 derivation.applicationNodes | std::views::filter(&DerivationNode::exists)) {
                for (const DerivationNode& factor : getFactorsOrSelf(step)) {
                    const Matrix matrix = factor.getOperator().toMatrix();
                    QVERIFY2(computeSymmetricEigenvalues(matrix).minCoeff() >= -1e-8 * matrix.norm(),
                             factor.formula.c_str());
                }
            }
        }
    }

    void operatorsFollowPolarity_data() { addAllRuleRows(); }

    /// A hypernym in an upward position raises the operator, and in a downward position lowers it.
    void operatorsFollowPolarity() {
        QFETCH(const RulePtr, rule);
        const Lexicon& lexicon = treeModel_->getLexicon();
        std::string lastViolation;
        for (std::uint32_t seed = 0; seed < 80; ++seed) {
            Random random(seed);
            const SyntaxTree tree = drawSyntaxTree(lexicon, random);
            const NodeId id = random.drawElement(tree.findTermNodes());
            const std::span<const Link> parents =
                lexicon.getParents(tree[id].term->findSynsets(lexicon).front());
            const Polarity polarity = markPolarity(tree)[id].word;
            if (parents.empty() || polarity == Polarity::Neither) {
                continue;
            }
            SyntaxNode hypernym = tree[id];
            hypernym.term = Term{{createSelector(lexicon, parents.front().target)}};
            const std::array phrases{Phrase::fromTree(tree),
                                     Phrase::fromTree(tree.replaceNode(id, hypernym))};
            const Composer composer(*treeModel_, phrases, {rule});
            const bool isUpward = polarity == Polarity::Upward;
            if (!areFactorsOrdered(composer.composePhrase(phrases[isUpward ? 0 : 1]).root,
                                   composer.composePhrase(phrases[isUpward ? 1 : 0]).root)) {
                lastViolation = std::format("{} in {}", tree[id].lemma, tree.formatStructure());
            }
        }
        QVERIFY2(lastViolation.empty() == (rule->preservesOrder || rule->weighsInstances()),
                 lastViolation.c_str());
    }

    void restrictWeighsEachInstance() {
        const Vector pug = Eigen::Vector4d(3, 4, 0, 0);
        const Vector collie = Eigen::Vector4d(3, 2, 2, 0);
        // ⟨u|tabby|u⟩ is 35² / 25 for the pug and 25² / 17 for the collie.
        const Matrix expected = 49 * pug * pug.transpose() + 625.0 / 17 * collie * collie.transpose();
        for (const char* text : {"tabby.a dog.n", "dog.n tabby.v", "dog.v tabby.n"}) {
            VERIFY_NEAR((composePetMatrix(text, "restrict", "none") - expected).norm(), 0, 1e-9);
        }
        QCOMPARE(getRule("restrict")->formatTransitiveFormula(), "R(R(o, v), s)");
    }

    void restrictIsBelowItsNounAndCommutes() {
        for (const char* scalingName : {"auto", "lexicon", "trace"}) {
            const auto compare = [&](const char* a, const char* b) {
                return parseComparison(*treeModel_, a, b, {getRule("restrict"), getScaling(scalingName)})
                    .getOrderScores(Forward)
                    .isCrisp;
            };
            QVERIFY(compare("w5.a w0.n", "w0.n") && !compare("w0.n", "w5.a w0.n"));
            QVERIFY(compare("w0.n w1.v w2.n", "w0.n w1.v"));
            QVERIFY(compare("w5.a w1.a w0.n", "w1.a w5.a w0.n") &&
                    compare("w1.a w5.a w0.n", "w5.a w1.a w0.n"));
        }
    }

    void doNotNegatesTheVerbPhrase() {
        const auto getFormula = [](const char* text, const char* ruleName) {
            return composePetPhrase(text, {getRule(ruleName)}).root.formula;
        };
        QCOMPARE(getFormula("pug.n do not dog.v tabby.n", "mult"), "(I − (dog ⊙ tabby)) ⊙ pug");
        QCOMPARE(getFormula("pug.n not dog.v tabby.n", "mult"), "((I − dog) ⊙ tabby) ⊙ pug");
        QCOMPARE(getFormula("pug.n do not dog.v tabby.n", "add"), "(2 I − (dog + tabby)) + pug");
        QCOMPARE(getFormula("pug.n do not dog.v tabby.n", "tensor"), "pug ⊗ (I − dog) ⊗ (I − tabby)");
    }

    void englishSentencesMoveWithTheProof_data() {
        QTest::addColumn<QString>("premise");
        QTest::addColumn<QString>("conclusion");
        QTest::newRow("all") << "all dogs bark" << "all poodles bark";
        QTest::newRow("no") << "no dog barks" << "no small dog barks";
        QTest::newRow("do not") << "cats do not chase dogs" << "cats do not chase poodles";
        QTest::newRow("or") << "no dogs or cats swim" << "no dogs swim";
        QTest::newRow("relative clause") << "some dogs that chase cats bark" << "some dogs bark";
        QTest::newRow("pronoun") << "dogs chase cats" << "dogs chase something";
        QTest::newRow("name") << "Zorblat owns a poodle" << "Zorblat owns a dog";
    }

    void englishSentencesMoveWithTheProof() {
        QFETCH(const QString, premise);
        QFETCH(const QString, conclusion);
        QVERIFY(arePhrasesOrdered(premise.toStdString(), conclusion.toStdString(), "restrict"));
        QVERIFY(!arePhrasesOrdered(conclusion.toStdString(), premise.toStdString(), "restrict"));
    }

    void tensorSpectrumIsTheProductOfItsFactors() {
        const Model& model = *getPetModel();
        const Phrase phrase = parsePhrase(model, "dog.n pet.v");
        const Matrix dog = composePetMatrix("dog", "mult", "none");
        const Matrix pet = composePetMatrix("pet", "mult", "none");
        const Matrix kronecker = Matrix::NullaryExpr(16, 16, [&](Index row, Index column) {
            return dog(row / 4, column / 4) * pet(row % 4, column % 4);
        });
        const Spectrum expected = computeSpectrum(*Operator::fromMatrix(kronecker), "");
        const Spectrum actual = buildProfile(model, phrase, {getRule("tensor")}).spectrum;
        QCOMPARE(actual.rank, 6);
        QCOMPARE(actual.eigenvalues.size(), expected.eigenvalues.size());
        for (const auto& [actualValue, expectedValue] :
             std::views::zip(actual.eigenvalues, expected.eigenvalues)) {
            VERIFY_NEAR(actualValue, expectedValue, 1e-9);
        }
        VERIFY_NEAR(actual.trace, expected.trace, 1e-12);
        VERIFY_NEAR(actual.entropy, expected.entropy, 1e-9);
        VERIFY_HAS(captureErrorMessage([&] { computeStandaloneMatrix(model, phrase, {getRule("tensor")}); }),
                   "as 2 factors");
        VERIFY_HAS(captureErrorMessage([] { composePetPhrase("dog.n@tensor pet.v"); }), "a whole phrase");
    }

    void membersCommandListsWeights() {
        const ProcessResult result = runLoewner({"members", "tabby.a dog.n", "--example", "pets", "--json"});
        const QJsonArray members = result.parseJson()["members"].toArray();
        QCOMPARE(members.size(), 2);
        QCOMPARE(members[0]["word"].toString(), "pug");
        QCOMPARE(members[0]["weight"].toDouble(), 1);
        VERIFY_NEAR(members[1]["weight"].toDouble(), 625.0 / 17 / 49, 1e-9);
    }

    void everyStepOfEveryTreeHasDescendingMembers() {
        int memberCount = 0;
        for (std::uint32_t seed = 0; seed < 30; ++seed) {
            Random random(seed);
            const Phrase phrase = Phrase::fromTree(drawSyntaxTree(treeModel_->getLexicon(), random));
            for (NodeId id = 0; id < phrase.tree.getNodeCount(); ++id) {
                const DerivationSelector step{.kind = DerivationSelector::Kind::Application, .nodeId = id};
                const std::vector<Member> members = findMembers(*treeModel_, phrase, {}, step).members;
                QVERIFY(std::ranges::is_sorted(members, std::greater(), &Member::weight));
                QVERIFY(members.empty() || (members.front().weight == 1 && members.back().weight > 0));
                memberCount += static_cast<int>(members.size());
            }
        }
        QVERIFY(memberCount > 100);
    }

    void membersHaveFamiliarNames() {
        const std::vector<std::string> words = findMemberWords("venomous animals", 10);
        QCOMPARE(words.front(), "snake");
        QVERIFY(std::ranges::contains(words, "viper"));
        QVERIFY(!std::ranges::contains(words, "serpent") && !std::ranges::contains(words, "animal"));
        QCOMPARE(findMemberWords("all venomous animals sleep", 10,
                                 {.kind = DerivationSelector::Kind::Application, .nodeId = 1}),
                 words);
    }

    void listsMembersAtEachStep() {
        const Model& model = *getPetModel();
        const std::vector<MemberList> steps =
            findMembersAtEachStep(model, parsePhrase(model, "tabby.a dog.n pet.v pug.n"));
        QCOMPARE(steps.size(), 3);
        QCOMPARE(steps.front().formula, "R(pug, pet)");
        QCOMPARE(steps.back().formula, "R(R(pug, pet), R(tabby, dog))");
    }

    void negationListsAlternatives() {
        const std::vector<std::string> words = findMemberWords("not a dog", 10);
        QVERIFY(std::ranges::contains(words, "cat"));
        for (const std::string& word : findMemberWords("not a dog", 1000)) {
            QVERIFY2(word != "dog" && word != "poodle" && word != "animal", word.c_str());
        }
        QCOMPARE(findMemberWords("not hot.a", 1), std::vector<std::string>{"cold"});
    }

    void offensiveWordsAreNoLabels() {
        const Model& model = *getDefaultModel();
        const Lexicon& lexicon = model.getLexicon();
        const auto isOffensive = [&](const char* sense) {
            const Term term = parseTerm(model, sense);
            return isOffensiveLemma(lexicon, *lexicon.findLemma(term.getLemma()),
                                    term.findSynsets(lexicon).front());
        };
        // By the usage domain, by the definition, and by another sense.
        QVERIFY(isOffensive("wetback.n.01") && isOffensive("hillbilly.n.01") && isOffensive("coon.n.01"));
        QVERIFY(!isOffensive("boy.n.01") && !isOffensive("taco.n.02") && !isOffensive("expurgator.n.01"));
        const std::vector<std::string> words = findMemberWords("Mexican.n", 100);
        QVERIFY(std::ranges::contains(words, "chicano") && !std::ranges::contains(words, "greaser"));
    }

private:
    TemporaryDirectory directory_;
    ModelPtr treeModel_;
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestComposer)
#include "test_composer.moc"
