#include "core/algebra/operator.h"
#include "core/algebra/order.h"
#include "core/analysis/phrase_comparison.h"
#include "core/base/cache.h"
#include "core/base/random.h"
#include "core/model/instance_index.h"
#include "core/model/operator_builder.h"
#include "core/model/word_operator_cache.h"
#include "core/report/model_report.h"
#include "tests/support/test_support.h"

namespace loewner {
namespace {

template <typename Handle>
constexpr bool hasArrowOperator = requires { std::declval<Handle>()->getTerm(); };
template <typename Handle>
constexpr bool hasDereferenceOperator = requires { *std::declval<Handle>(); };

static_assert(hasArrowOperator<const WordOperatorHandle&> && !hasArrowOperator<WordOperatorHandle>);
static_assert(hasDereferenceOperator<const WordOperatorHandle&> &&
              !hasDereferenceOperator<WordOperatorHandle>);

/// Gives every term the zero operator and no instances, as a provider that is not a sum over instances would.
class ZeroOperatorProvider final : public OperatorProvider {
public:
    WordInstances findInstances(const Term&) const override { return {}; }
    void validateWord(const Term&, const WordInstances&) const override {}
    OperatorPtr buildOperator(const Term&, std::span<const Instance>, const TaskContext&) const override {
        return Operator::createZero(2);
    }
    OperatorPtr whitenOperator(const Operator&) const override { return Operator::createZero(2); }
};

Term createTerm(const std::string& lemma) {
    return {.selectors = {{.lemma = lemma}}};
}

WordOperatorHandle createZeroWord(const std::string& lemma) {
    return WordOperatorHandle(
        std::make_shared<const WordOperator>(std::make_shared<ZeroOperatorProvider>(), createTerm(lemma)));
}

std::string getParseErrorMessage(const std::map<std::string, std::string>& textByOption) {
    ParameterValues values;
    for (const auto& [option, text] : textByOption) {
        values.setText(option, text);
    }
    return captureErrorMessage([&] { values.parse<ModelConfig>(); });
}

} // namespace

class TestModel : public QObject {
    Q_OBJECT

    TemporaryDirectory temporaryDirectory_;

private slots:
    void parseTermResolvesBaseFormsAndSenses() {
        const Model& model = *getDefaultModel();
        const std::map<std::string, std::string> expectedByText{
            {"dogs", "dog"},        {"mice", "mouse"},    {" Hot Dog ", "hot_dog"},        {"boss", "boss"},
            {"species", "species"}, {"Cats.n", "cat.n"},  {"dog.n.1", "dog.n.01"},         {"ran", "run"},
            {"null", "null"},       {"u.s.a.", "u.s.a."}, {"cats+dogs~pug", "cat+dog~pug"}};
        for (const auto& [text, expected] : expectedByText) {
            QCOMPARE(parseTerm(model, text).formatText(), expected);
        }
        VERIFY_HAS(captureErrorMessage([&] { parseTerm(model, "anmial"); }), "Did you mean animal");
        VERIFY_HAS(captureErrorMessage([&] { parseTerm(model, "dog.n.99"); }), "7 senses");
        VERIFY_HAS(captureErrorMessage([&] { parseTerm(model, "oven.v"); }), "as a verb");
    }

    void typedWordResolvesToLikeliestBaseForm() {
        const std::map<std::string, std::string> expectedByText{{"men", "man"},
                                                                {"people", "person"},
                                                                {"eyes", "eye"},
                                                                {"teeth", "tooth"},
                                                                {"shoes", "shoe"},
                                                                {"eggs", "egg"},
                                                                {"leaves", "leaf"},
                                                                {"bats", "bat"},
                                                                {"men.n", "men.n"},
                                                                {"physics", "physics"},
                                                                {"news", "news"},
                                                                {"cola", "cola"},
                                                                {"saw", "saw"},
                                                                {"building", "building"},
                                                                {"birds of prey", "bird_of_prey"},
                                                                {"attorneys general", "attorney_general"},
                                                                {"mothers in law", "mother-in-law"},
                                                                {"T shirts", "t-shirt"},
                                                                {"field mice", "field_mouse"},
                                                                {"ice-creams", "ice_cream"},
                                                                {"gave up", "give_up"},
                                                                {"Cafés", "cafe"},
                                                                {"São Paulo", "sao_paulo"}};
        for (const auto& [text, expected] : expectedByText) {
            QCOMPARE(parseTerm(*getDefaultModel(), text).formatText(), expected);
        }
        const std::map<std::string, std::string> expectedByVerb{
            {"saw", "see"},    {"fell", "fall"},  {"found", "find"},  {"leaves", "leave"},
            {"taped", "tape"}, {"tapped", "tap"}, {"hoping", "hope"}, {"singing", "sing"},
            {"seed", "seed"},  {"lay", "lay"},    {"saw.v", "saw"}};
        for (const auto& [text, expected] : expectedByVerb) {
            QCOMPARE(parseTerm(*getDefaultModel(), text, PartOfSpeech::Verb).getLemma(), expected);
        }
        VERIFY_HAS(captureErrorMessage([] { parseTerm(*getDefaultModel(), "lest"); }), "function word");
        QVERIFY(!findTerm(*getDefaultModel(), "cats sleep"));
        QCOMPARE(findTerm(*getDefaultModel(), "men", PartOfSpeech::Any, LookupMode::Literal)->getLemma(),
                 "men");
    }

    void alternativeBaseFormsParseBack() {
        const Model& model = *getDefaultModel();
        QVERIFY(findAlternativeTerms(model, "dogs", createTerm("dog")).empty());
        QVERIFY(findAlternativeTerms(model, "number", createTerm("number")).empty());
        for (const auto& [text, expected] :
             {std::pair("leaves", "leave"), {"men", "men.n"}, {"glasses", "glasses.n"}}) {
            const std::vector<Term> terms = findAlternativeTerms(model, text, parseTerm(model, text));
            QCOMPARE(terms.size(), 1U);
            QCOMPARE(terms[0].formatText(), expected);
            QVERIFY(parseTerm(model, expected) == terms[0]);
        }
        QCOMPARE(simplifyTerm(model.getLexicon(), parseTerm(model, "men.n.01")).formatText(), "men.n");
    }

    void otherWordSelectsRelatedBaseForm() {
        const auto formatReadings = [](std::string_view a, std::string_view b) {
            const PhraseComparison comparison = parseComparison(*getDefaultModel(), a, b);
            return comparison.getPremise().getTerm().formatText() + " " +
                   comparison.getConclusion().getTerm().formatText();
        };
        QCOMPARE(formatReadings("glasses", "containers"), "glass container");
        QCOMPARE(formatReadings("glasses", "optical instrument"), "glasses.n optical_instrument");
        QCOMPARE(formatReadings("perceive", "saw"), "perceive see");
        QCOMPARE(formatReadings("physics", "medicine"), "physics medicine");
        QCOMPARE(formatReadings("shoes", "fruit"), "shoe fruit");
    }

    void spellingMatchesExactlyThenByCaseThenWithoutAccents() {
        const std::string vectors =
            "straße 1 0\nmasse 2 0\nmaße 3 0\npâte 4 0\npâté 5 0\nshoe 6 0\nshoes 7 0\n"
            "οδός 8 0\nnaïve 9 0\nlest 1 1\n";
        const std::string taxonomy = "straße,root\nmasse,root\nmaße,root\npâte,root\npâté,root\nshoe,root\n"
                                     "shoes,root\nοδός,root\n";
        const ModelPtr model = loadModel(
            {.inputPaths = {{getVectorsFormat(), temporaryDirectory_.writeFile("accents.txt", vectors)},
                            {getTaxonomyFormat(), temporaryDirectory_.writeFile("accents.csv", taxonomy)}}});
        const std::map<std::string, std::string> expectedByText{
            {"STRASSE", "straße"}, {"MASSE", "masse"}, {"Maße", "maße"},   {"pâté", "pâté"},
            {"PÂTE", "pâte"},      {"ΟΔΟΣ", "οδός"},   {"naive", "naïve"}, {"shoes", "shoes"}};
        for (const auto& [text, expected] : expectedByText) {
            QCOMPARE(parseTerm(*model, text).formatText(), expected);
        }
        QVERIFY(!findTerm(*model, "lest"));
    }

    void hyphenatedVectorServesOnlyWordWithoutOperator() {
        const std::string vectors = "living-thing 1 0\nsour-cream 0 1\nperson 1 1\n";
        const ModelPtr model = loadModel(
            {.inputPaths = {{getVectorsFormat(), temporaryDirectory_.writeFile("hyphens.txt", vectors)}}});
        const auto listInstances = [&](std::string_view text) {
            std::vector<std::string> words;
            for (const Instance& instance : model->findInstances(parseTerm(*model, text)).instances) {
                words.emplace_back(model->getEmbeddings().getWord(instance.row));
            }
            return joinStrings(words, " ");
        };
        QCOMPARE(listInstances("sour cream"), "sour-cream");
        QCOMPARE(listInstances("living thing"), "person");
    }

    void instanceRunsEqualTraversal() {
        for (std::uint32_t seed = 0; seed < 12; ++seed) {
            Random random(seed);
            std::string vectors = "a-b 1 2 3\n";
            std::string taxonomy = "hyponym,hypernym,weight\na b,w1,1\n";
            for (int index = 1; index < 60; ++index) {
                vectors += index % 7 == 0 ? ""
                                          : std::format("w{} {} {} 1\n", index, random.drawNormal(),
                                                        random.drawNormal());
                taxonomy += std::format("w{},w{},{}\n", index, random.drawIndex(index), 1 + seed % 2 * index);
                // Diamonds and cycles.
                taxonomy += index % 5 == 0 ? std::format("w{},w{},1\n", random.drawIndex(60), index) : "";
            }
            const ModelPtr model = loadModel(
                {.inputPaths = {{getVectorsFormat(),
                                 temporaryDirectory_.writeFile(std::format("{}.txt", seed), vectors)},
                                {getTaxonomyFormat(),
                                 temporaryDirectory_.writeFile(std::format("{}.csv", seed), taxonomy)}},
                 .usesCountWeights = seed % 4 >= 2});
            const InstanceIndex& index = model->getInstanceIndex({});
            for (LemmaId lemma = 0; lemma < model->getLexicon().getLemmaCount(); ++lemma) {
                const Term term = createTerm(std::string(model->getLexicon().getLemma(lemma)));
                const std::vector<Instance> expected = model->findInstances(term).instances;
                QVERIFY(index.collectInstances(lemma) == expected);
                QCOMPARE(index.getInstanceCount(lemma), expected.size());
                const OperatorPtr a = model->getOperatorBuilder()->buildOperator(expected);
                VERIFY_NEAR(index.getTrace(lemma), a->getTrace(), 1e-5);
                VERIFY_NEAR(index.getOperatorStatistics({})[lemma].norm, a->getNorm(), 1e-12);
            }
        }
    }

    void chainHasOneRunPerWord() {
        constexpr std::size_t wordCount = 3000;
        std::string vectors = "w0 1 0\n";
        std::string taxonomy;
        for (std::size_t index = 1; index < wordCount; ++index) {
            vectors += std::format("w{} 1 {}\n", index, index);
            taxonomy += std::format("w{},w{}\n", index, index - 1);
        }
        const ModelPtr model = loadModel(
            {.inputPaths = {{getVectorsFormat(), temporaryDirectory_.writeFile("chain.txt", vectors)},
                            {getTaxonomyFormat(), temporaryDirectory_.writeFile("chain.csv", taxonomy)}}});
        const auto runsByLemma = findInstanceRuns(*model, {}).runsByLemma;
        QCOMPARE(std::ranges::count(runsByLemma, 1UZ, &std::vector<InstanceRun>::size), wordCount);
        // The operator of w0 is accumulated from those below it.
        const WordOperatorHandle root = model->getWordOperator(createTerm("w0"));
        const auto statistics = model->getInstanceIndex({}).getOperatorStatistics({});
        VERIFY_NEAR(statistics[*model->getLexicon().findLemma("w0")].purity,
                    computePurity(*root->getWhitenedOperator()), 1e-10);
    }

    void smallLexiconIsWhitenedByVocabulary() {
        const ModelPtr model = loadModel(
            {.inputPaths = {
                 {getVectorsFormat(), temporaryDirectory_.writeFile("few.txt", "a 3 0\nb 0 2\nc 4 0\n")},
                 {getTaxonomyFormat(),
                  temporaryDirectory_.writeFile("few.csv", "hyponym,hypernym\na,b\n")}}});
        const OperatorBuilder& builder = *model->getOperatorBuilder();
        QVERIFY(builder.supportsFit());
        QVERIFY(builder.getWhiteningMatrix().isApprox(Eigen::Matrix2d{{0.2, 0}, {0, 0.5}}));
    }

    void handleKeepsEvictedWordValid() {
        ModelPtr model = loadModel({.inlineModel = InlineModel::getPetsExample()});
        std::weak_ptr<const WordOperator> observer;
        {
            const WordOperatorHandle dog = model->getWordOperator(createTerm("dog"));
            observer = dog.getWeakPtr();
            QVERIFY(model->getWordOperator(createTerm("dog")) == dog);
            model->evictWord(createTerm("dog"));
            QVERIFY(model->getWordOperator(createTerm("dog")) != dog);
            model.reset();
            QCOMPARE(dog->getInstances().size(), 2U);
            // ‖pug‖² + ‖collie‖²
            VERIFY_NEAR(dog->getOperator()->getTrace(), 25 + 17, 1e-12);
        }
        QVERIFY(observer.expired());
    }

    void cacheEvictsLeastRecentlyUsedWord() {
        // A word without instances is estimated at 1024 bytes.
        WordOperatorCache cache(2, 2048);
        const WordOperatorHandle first = cache.insertWord(createZeroWord("first"));
        const WordOperatorHandle second = cache.insertWord(createZeroWord("second"));
        QVERIFY(cache.insertWord(createZeroWord("first")) == first);
        cache.insertWord(createZeroWord("third"));
        QVERIFY(cache.findWord(createTerm("first")) == first);
        QVERIFY(!cache.findWord(createTerm("second")));
        QVERIFY(second->getOperator()->isZero());
    }

    void buildingOperatorIsCancellable() {
        qputenv("XDG_CACHE_HOME", temporaryDirectory_.getPath("cache").c_str());
        const ModelConfig config = createRandomTreeConfig(temporaryDirectory_, 6000, 8);
        loadModel(config);
        // This model finds its whitening matrix on disk, so it has not loaded the block sums. After
        // clearCache, its first large operator has to compute them, and reports progress.
        const ModelPtr model = loadModel(config);
        clearCache();
        const WordOperatorHandle word = model->getWordOperator(parseTerm(*model, "w0+w1+w2"));
        std::stop_source stopSource;
        const TaskContext cancellingContext{stopSource.get_token(),
                                            [&](std::string_view, double) { stopSource.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(CancelledError, word->getOperator(cancellingContext));
        QVERIFY_THROWS_EXCEPTION(CancelledError, word->getWhitenedOperator(cancellingContext));
        QVERIFY_THROWS_EXCEPTION(CancelledError, model->getWordOperator(createTerm("w5"), cancellingContext));

        const Matrix factor = model->getOperatorBuilder()->buildFactor(word->getInstances());
        QVERIFY(word->getOperator()->toMatrix().isApprox(computeOuterProduct(factor), 1e-12));
    }

    void findInstancesDoesNotThrowForEmptyWord() {
        const Term term = parseTerm(*getPetModel(), "dog~pug~collie");
        QVERIFY(getPetModel()->findInstances(term).instances.empty());
        QVERIFY_THROWS_EXCEPTION(Error, getPetModel()->getWordOperator(term));
    }

    void configParseInvertsSerialize() {
        InlineModel editedExample = InlineModel::getPetsExample();
        editedExample.addWord();
        std::vector<ModelConfig> configs{{},
                                         {.minCount = 3, .ignoresInstanceLinks = true, .randomSeed = 0},
                                         {.usesCountWeights = true, .usesUnitVectors = true},
                                         {.inlineModel = InlineModel::getPetsExample()},
                                         {.inlineModel = editedExample}};
        for (const InputFormatPtr& format : InputFormat::getRegistry().getEntries()) {
            configs.push_back({.inputPaths = {{*format, "a, b.txt"}}});
            QCOMPARE(ParameterValues::serialize(configs.back()).getText(getPathDescriptor(*format)),
                     "a, b.txt");
        }
        for (const ModelConfig& config : configs) {
            QVERIFY(ParameterValues::serialize(config).parse<ModelConfig>() == config);
        }
    }

    void inlineModelSuppressesSerializedPaths() {
        const ModelConfig config{.inputPaths = {{getVectorsFormat(), "v.txt"}},
                                 .inlineModel = InlineModel::getPetsExample()};
        QVERIFY((ParameterValues::serialize(config).getEntries() ==
                 ParameterValues::Entries{{"example", "pets"}}));
    }

    void invalidConfigNamesOptions() {
        VERIFY_HAS(getParseErrorMessage({{"hearst", "h"}, {"taxonomy", "t"}}), "--hearst and --taxonomy");
        VERIFY_HAS(getParseErrorMessage({{"vectors", "v"}, {"example", "pets"}}), "--vectors cannot be used");
        VERIFY_HAS(getParseErrorMessage({{"example", "birds"}}), "Unknown example “birds”");
        VERIFY_HAS(getParseErrorMessage({{"sandbox", "{}"}}), "--sandbox");
        VERIFY_HAS(getParseErrorMessage({{"min-count", "0"}}), "--min-count");
    }

    void setInputFileRemovesSupersededInputs() {
        const ModelConfig original{.inputPaths = {{getVectorsFormat(), "v"}, {getHearstFormat(), "h"}},
                                   .inlineModel = InlineModel::getPetsExample()};
        const auto createConfig = [](const InputFormat& format, const std::string& path) {
            return ModelConfig{.inputPaths = {{getVectorsFormat(), "v"}, {format, path}}};
        };
        QVERIFY(setInputFile(original, getTaxonomyFormat(), "t") == createConfig(getTaxonomyFormat(), "t"));
        QVERIFY(setInputFile(original, getWordNetFormat(), "w") == createConfig(getWordNetFormat(), "w"));
        QVERIFY(setInputFile(original, getWordNetFormat(), "") == createConfig(getHearstFormat(), "h"));
        QVERIFY(setInputFile(original, getHearstFormat(), "") == createConfig(getHearstFormat(), ""));
    }

    void reportDescribesEachInput() {
        const std::string vectorsPath = temporaryDirectory_.writeFile("v.txt", "dog 1 0\ncat 0 1\n");
        const std::string taxonomyPath = temporaryDirectory_.writeFile("t.csv", "dog,pet\ncat,pet\n");
        ModelConfig config{
            .inputPaths = {{getVectorsFormat(), vectorsPath}, {getTaxonomyFormat(), taxonomyPath}}};
        const ModelPtr model = loadModel(config);
        QCOMPARE(formatModelSummary(*model), "The taxonomy, v.txt (2 dimensions)");
        QCOMPARE(formatReadReports(*model),
                 (std::vector{vectorsPath + ": 2 rows read, 2 used.",
                              taxonomyPath + ": 2 rows read, 2 used. Vectors of 3 names: 2 already in the "
                                             "vectors; 1 pseudo-random, as no part is known."}));
        QCOMPARE(joinStrings(getEntryNames(getProvenanceEntries(*model)), " "),
                 "Model Vectors WordNet Taxonomy Coverage Options");
        QCOMPARE(model->getProvenance().lemmaCount, 3U);
        QCOMPARE(model->getProvenance().lemmaWithVectorCount, 3U);
        QVERIFY(!formatProvenance(*model).contains(temporaryDirectory_.getPath()));

        config.randomSeed = 7;
        const ModelPtr randomModel = loadModel(config);
        QCOMPARE(formatModelSummary(*randomModel), "The taxonomy, random vectors 7 (2 dimensions)");
        QCOMPARE(formatReadReports(*randomModel).size(), 1U);
        VERIFY_HAS(formatProvenance(*randomModel), "Only its words are used.");
    }
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestModel)
#include "test_model.moc"
