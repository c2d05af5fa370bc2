#include "core/base/cache.h"
#include "core/formats/arguments.h"
#include "core/formats/hearst.h"
#include "core/formats/input_format.h"
#include "core/formats/taxonomy.h"
#include "core/formats/wordnet.h"
#include "core/lexicon/search.h"
#include "core/lexicon/traversal.h"
#include "tests/support/test_support.h"

namespace loewner {
namespace {

std::vector<LemmaId> findDescendantLemmas(const Lexicon& lexicon, const std::string& lemma,
                                          PartOfSpeech pos = PartOfSpeech::Any) {
    const std::vector<SynsetId> roots = Term{{{lemma, pos}}}.findSynsets(lexicon);
    return collectLemmas(lexicon, findDescendants(lexicon, roots, pos == PartOfSpeech::Adjective));
}

std::string formatDescendants(const Lexicon& lexicon, const std::string& lemma,
                              PartOfSpeech pos = PartOfSpeech::Any) {
    std::vector<std::string> lemmas;
    for (const LemmaId descendant : findDescendantLemmas(lexicon, lemma, pos)) {
        lemmas.emplace_back(lexicon.getLemma(descendant));
    }
    return joinStrings(lemmas, " ");
}

std::string formatDetectedFormats(const std::string& path) {
    std::vector<std::string> names;
    for (const InputFormatPtr& format : detectInputFormats(path)) {
        names.push_back(format->name);
    }
    return joinStrings(names, " ");
}

/// Has a diamond, a cycle, a dangling pointer, a synset of 11 words, and offsets that are not byte positions.
std::map<std::string, std::string> createEdgeCaseWordNetFiles() {
    return {
        {"wn/data.noun",
         "  1 a licence\r\n"
         "00000001 03 n 01 top 0 003 ~ 00000002 n 0000 ~ 00000003 n 0000 ~ 00000099 n 0000 | this | that  "
         "\r\n"
         "00000002 03 n 01 Left 0 001 ~ 00000004 n 0000 | one side\r\n"
         "00000003 03 n 01 right 0 001 ~i 00000004 n 0000 | the other\r\n"
         "00000004 03 n 0b a 0 b 0 c 0 d 0 e 0 f 0 g 0 h 0 i 0 j 0 k 0 001 ~ 00000002 n 0000 | many\r\n"},
        {"wn/index.noun", "top n 1 1 ~ 1 0 00000001\nleft n 1 0 1 0 00000002\nright n 1 0 1 0 00000003\n"},
        {"wn/data.adj", "00000001 00 a 01 many 0 001 & 00000002 s 0000 | lots\n00000002 00 s 01 galore(ip) 0 "
                        "001 & 00000001 a 0000 | lots\n"},
        {"wn/index.adj", "many a 1 0 1 0 00000001\ngalore a 1 0 1 0 00000002\n"}};
}

constexpr std::string_view treebank =
    "# text = Big dogs chase cats\n"
    "1\tBig\tbig\tADJ\t_\t_\t2\tamod\t_\t_\n2\tdogs\tdog\tNOUN\t_\t_\t3\tnsubj\t_\t_\n"
    "3\tchase\tchase\tVERB\t_\t_\t0\troot\t_\t_\n4\tcats\tcat\tNOUN\t_\t_\t3\tobj\t_\t_\n\n"
    "1-2\tThey're\t_\t_\t_\t_\t_\t_\t_\t_\n1\tThey\tthey\tPRON\t_\t_\t2\tnsubj\t_\t_\n"
    "2\tchase\tchase\tVERB\t_\t_\t0\troot\t_\t_\n3\tcats\tcat\tNOUN\t_\t_\t2\tobj\t_\t_\n";

} // namespace

class TestSources : public QObject {
    Q_OBJECT

    TemporaryDirectory temporaryDirectory_;

    std::string writeFile(const std::string& name, std::string_view bytes) const {
        return temporaryDirectory_.writeFile(name, bytes);
    }

private slots:
    void initTestCase() { qputenv("XDG_CACHE_HOME", temporaryDirectory_.getPath("cache").c_str()); }

    void readsSystemWordNet() {
        const std::string directory(systemWordNetDirectory);
        const Lexicon wordnet = loadWordNet(directory, true);
        QCOMPARE(findDescendantLemmas(wordnet, "city").size(), 1442U);
        QCOMPARE(findDescendantLemmas(loadWordNet(directory, false), "city").size(), 6U);
        QCOMPARE(formatDescendants(wordnet, "herbivore"), "herbivore");
        const Sense dog = wordnet.getSenses("dog", PartOfSpeech::Noun).front();
        QCOMPARE(wordnet.getParents(dog.synset).size(), 2U);
        QCOMPARE(dog.count, 42U);
        VERIFY_HAS(wordnet.getGloss(dog.synset), "genus Canis");
        QCOMPARE(wordnet.getLemma(findCompletions(wordnet, "Hot D", 5).front()), "hot_dog");
        QCOMPARE(wordnet.getLemma(findSimilarSpellings(wordnet, "anmial", 5).front()), "animal");
    }

    void matchesTagCountsBySenseKey() {
        const Lexicon wordnet = loadWordNet(std::string(systemWordNetDirectory), true);
        // cntlist.rev has a sense number 2 for plasma, whose key is not that of the mineral.
        QCOMPARE(wordnet.getSenses("plasma", PartOfSpeech::Noun).at(1).count, 0U);
        // A satellite whose head word has a syntactic marker.
        QCOMPARE(wordnet.getSenses("above", PartOfSpeech::Adjective).at(0).count, 13U);
        std::size_t totalCount = 0;
        std::size_t senseNumberSum = 0;
        for (LemmaId lemma = 0; lemma < wordnet.getLemmaCount(); ++lemma) {
            std::map<PartOfSpeech, std::size_t> senseNumberByPos;
            for (const Sense& sense : wordnet.getSenses(lemma)) {
                totalCount += sense.count;
                senseNumberSum += sense.count * ++senseNumberByPos[wordnet.getPartOfSpeech(sense.synset)];
            }
        }
        // From an independent implementation, on WordNet 3.0.
        QCOMPARE(totalCount, 249492U);
        QCOMPARE(senseNumberSum, 390896U);
    }

    void readsWordNetEdgeCases() {
        const std::map<std::string, std::string> files = createEdgeCaseWordNetFiles();
        for (const auto& [name, text] : files) {
            writeFile(name, text);
        }
        const std::string directory = temporaryDirectory_.getPath("wn");
        for (const std::string& path : {directory, temporaryDirectory_.writeArchive("wordnet.zip", files)}) {
            const Lexicon wordnet = loadWordNet(path, true);
            QCOMPARE(formatDescendants(wordnet, "top"), "a b c d e f g h i j k left right top");
            QCOMPARE(wordnet.getGloss(0), "this | that");
            QCOMPARE(formatDescendants(wordnet, "many", PartOfSpeech::Adjective), "galore many");
            QCOMPARE(formatDescendants(wordnet, "many"), "many");
            VERIFY_HAS(wordnet.getReadSummary(), "1 dangling pointer");
        }
        writeFile("wn/data.noun", "00000001 03 n zz top\n");
        VERIFY_HAS(captureErrorMessage([&] { loadWordNet(directory, true); }),
                   "data.noun, line 1: “zz” is not a number");
        VERIFY_HAS(captureErrorMessage([&] { loadWordNet(temporaryDirectory_.getPath("missing"), true); }),
                   "wordnet-base");
    }

    void hearstKeepsPositivePmiAndOneTransitiveStep() {
        const Lexicon lexicon =
            loadHearst(writeFile("hearst", "pug\tdog\t9\ndog\tpet\t9\npet\tthing\t9\npug\tpet\t1\n"));
        QCOMPARE(formatDescendants(lexicon, "thing"), "dog pet thing");
        VERIFY_HAS(lexicon.getReadSummary(), "1 skipped: the PMI is not positive (line 4)");
    }

    void taxonomyIsTransitiveAndWeighted() {
        ModelConfig config{
            .inputPaths = {
                {getVectorsFormat(), writeFile("vectors", "mops 3 4\nkatze 1 0\nkäfer 0 2\n")},
                {getTaxonomyFormat(),
                 writeFile(
                     "taxonomy",
                     "Hypernym;Hyponym;Weight\nHund;Mops;2,5\nTier;Hund;\nTier;KÄFER;1\nTier;Fisch;1\n")}}};
        const ModelPtr model = loadModel(config);
        const WordOperatorHandle animal = model->getWordOperator(parseTerm(*model, "Tier"));
        QCOMPARE(animal->getInstances().size(), 5U);
        QCOMPARE(animal->getInstances()[0].weight, 1.0F);
        QCOMPARE(model->getWordOperator(parseTerm(*model, "katze")).getInstanceCount(), 1U);
        config.usesCountWeights = true;
        QCOMPARE(loadModel(config)->findInstances(animal->getTerm()).instances.at(0).weight, 2.5F);
    }

    void argumentsReplaceVerbsAndAdjectives() {
        const std::string taxonomyPath = writeFile("pets", "dog,pet\ncat,pet\n");
        const std::string countsPath =
            writeFile("counts", "noun\trel\tverb\tf\tmode\ndog\tsubj\trun\t2\twritten\ndog\tsubj\trun\t1"
                                "\tspoken\ncat\tobj\trun\t2\twritten\ncat\tsubj\tnap\t1\twritten\n");
        const std::string treebankPath = writeFile("treebank", treebank);
        const Lexicon taxonomy = loadTaxonomy(taxonomyPath);
        QCOMPARE(formatDescendants(loadArguments(taxonomy, countsPath, 3), "run"), "dog run");
        QCOMPARE(formatDescendants(loadArguments(taxonomy, countsPath, 3), "pet"), "cat dog pet");
        QCOMPARE(formatDescendants(loadArguments(taxonomy, treebankPath, 1), "chase"), "cat chase dog");
        QCOMPARE(formatDescendants(loadArguments(taxonomy, treebankPath, 1), "big"), "big dog");
        QCOMPARE(formatDescendants(loadArguments(taxonomy, treebankPath, 2), "chase"), "cat chase");

        const ModelPtr model = loadModel(
            {.inputPaths = {{getVectorsFormat(), writeFile("pet_vectors", "dog 1 0\ncat 0 1\nnap 1 1\n")},
                            {getTaxonomyFormat(), taxonomyPath},
                            {getArgumentsFormat(), countsPath}},
             .minCount = 3});
        VERIFY_HAS(captureErrorMessage([&] { model->getWordOperator(parseTerm(*model, "nap.v")); }),
                   "No noun was seen with “nap” at least 3 times");
    }

    void argumentsPreserveClosedWorldFlag() {
        const Lexicon wordnet =
            loadWordNet(temporaryDirectory_.writeArchive("closed.zip", createEdgeCaseWordNetFiles()), true);
        const Lexicon taxonomy = loadTaxonomy(writeFile("open", "dog,pet\n"));
        const std::string treebankPath = writeFile("treebank", treebank);
        QVERIFY(wordnet.isClosedWorld());
        QVERIFY(loadArguments(wordnet, treebankPath, 1).isClosedWorld());
        QVERIFY(!taxonomy.isClosedWorld());
        QVERIFY(!loadArguments(taxonomy, treebankPath, 1).isClosedWorld());
    }

    void detectsCandidateFormats() {
        QCOMPARE(formatDetectedFormats(temporaryDirectory_.getPath()), "wordnet");
        QCOMPARE(
            formatDetectedFormats(temporaryDirectory_.writeArchive("a.zip", createEdgeCaseWordNetFiles())),
            "wordnet");
        QCOMPARE(formatDetectedFormats(
                     temporaryDirectory_.writeArchive("b.zip", {{"1d.txt", "a 1\n"}, {"2d.txt", "a 1 2\n"}})),
                 "vectors");
        QCOMPARE(formatDetectedFormats(writeFile("c.txt", "cat 1 2\ndog 3 4\n")), "vectors");
        QCOMPARE(formatDetectedFormats(writeFile("d.conllu", treebank)), "arguments");
        QCOMPARE(formatDetectedFormats(writeFile("e.tsv", "pug\tdog\t9\ndog\tpet\t9\n")),
                 "taxonomy hearst arguments vectors");
        QCOMPARE(formatDetectedFormats(writeFile("f.csv", "pug,dog\ndog,pet\n")),
                 "taxonomy hearst arguments vectors");
    }

    void loaderTypeMatchesRole() {
        for (const InputFormatPtr& format : InputFormat::getRegistry().getEntries()) {
            QCOMPARE(std::holds_alternative<InputFormat::EmbeddingsLoader>(format->load),
                     format->role == InputRole::Vectors);
            QCOMPARE(std::holds_alternative<InputFormat::CorpusLoader>(format->load),
                     format->role == InputRole::Corpus);
        }
    }

    void fuzzedInputLoadsOrThrowsError() {
        const Lexicon taxonomy = loadTaxonomy(writeFile("base", "dog,pet\n"));
        const std::array<std::function<Lexicon(std::uint32_t)>, 4> loaders{
            [&](std::uint32_t seed) {
                std::map<std::string, std::string> files = createEdgeCaseWordNetFiles();
                std::string& text = std::next(files.begin(), seed / 4 % 4)->second;
                text = mutateText(text, seed);
                return loadWordNet(temporaryDirectory_.writeArchive("fuzz.zip", files), true);
            },
            [&](std::uint32_t seed) {
                return loadArguments(taxonomy, writeFile("fuzz", mutateText(std::string(treebank), seed)), 1);
            },
            [&](std::uint32_t seed) {
                return loadHearst(
                    writeFile("fuzz", mutateText("pug\tdog\t9\ndog\tpet\t9\npet\tpug\t3\n", seed)));
            },
            [&](std::uint32_t seed) {
                return loadTaxonomy(
                    writeFile("fuzz", mutateText("child,parent,weight\npug,top,2\ntop,pug,\n", seed)));
            }};
        std::uint32_t errorCount = 0;
        for (std::uint32_t seed = 0; seed < getFuzzRunCount(); ++seed) {
            try {
                formatDescendants(loaders[seed % loaders.size()](seed), "top");
            } catch (const Error&) {
                ++errorCount;
            }
            clearCache();
        }
        QVERIFY(errorCount > 0 && errorCount < getFuzzRunCount());
    }
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestSources)
#include "test_sources.moc"
