// A user's own domain: ontology files, term vectors, extension of WordNet, corpora and link suggestions.

#include "core/algebra/operator.h"
#include "core/analysis/ranking.h"
#include "core/base/random.h"
#include "core/formats/corpus.h"
#include "core/formats/corpus_counts.h"
#include "core/formats/hearst_patterns.h"
#include "core/formats/ontology.h"
#include "core/formats/table_format.h"
#include "core/formats/taxonomy.h"
#include "core/report/link_export.h"
#include "core/report/model_report.h"
#include "core/report/suggestion_report.h"
#include "tests/support/test_support.h"

#include <QTcpServer>

namespace loewner {
namespace {

/// Each sample lists a pug below a dog or hound, and that below a pet.
std::string readOntologySample(const std::string& suffix) {
    return readFileContent(getSourcePath("tests/model/data/pets." + suffix));
}

constexpr std::string_view foodTable =
    "cheese,food\nfruit,food\nbread,food\ncheddar,cheese\nbrie,cheese\nedam,cheese\napple,fruit\npear,fruit\n"
    "plum,fruit\nbagel,bread\nrye bread,food\nbrioche,bread\n";

/// "dog=hound<pet pug<dog=hound", sorted.
std::string formatLinks(const Lexicon& lexicon) {
    const auto formatSynset = [&](SynsetId synset) {
        std::vector<std::string> lemmas;
        for (const LemmaId lemma : lexicon.getLemmas(synset)) {
            lemmas.emplace_back(lexicon.getLemma(lemma));
        }
        return joinStrings(lemmas, "=");
    };
    std::vector<std::string> links;
    for (SynsetId synset = 0; synset < lexicon.getSynsetCount(); ++synset) {
        for (const Link& link : lexicon.getParents(synset)) {
            links.push_back(formatSynset(synset) + "<" + formatSynset(link.target));
        }
    }
    std::ranges::sort(links);
    return joinStrings(links, " ");
}

std::vector<float> getVector(const Model& model, std::string_view word) {
    return std::ranges::to<std::vector>(model.getEmbeddings()[model.getEmbeddings().findRow(word).value()]);
}

bool hasInstance(const Model& model, std::string_view term, std::string_view instance) {
    return std::ranges::contains(model.findInstances(parseTerm(model, term)).instances,
                                 model.getEmbeddings().findRow(instance), &Instance::row);
}

std::string captureConfigError(const std::map<std::string, std::string>& options) {
    ParameterValues values;
    for (const auto& [name, text] : options) {
        values.setText(name, text);
    }
    return captureErrorMessage([&] { values.parse<ModelConfig>(); });
}

} // namespace

class TestOntologies : public QObject {
    Q_OBJECT

    TemporaryDirectory directory_;
    int fileCount_ = 0;
    std::string oboText_ = readOntologySample("obo");
    std::string skosText_ = readOntologySample("ttl");
    std::string owlText_ = readOntologySample("owl");
    std::string lmfText_ = readOntologySample("xml");
    std::vector<std::string> ontologyTexts_{oboText_, skosText_, owlText_, lmfText_,
                                            readOntologySample("nt")};

    std::string writeFile(std::string_view text) {
        return directory_.writeFile(std::format("file{}", ++fileCount_), text);
    }

    ModelConfig createConfig(std::string_view taxonomy, std::string_view vectors = "pet 2 0 0\ndog 0 2 0\n") {
        return {.inputPaths = {{getVectorsFormat(), vectors.empty() ? "" : writeFile(vectors)},
                               {getTaxonomyFormat(), writeFile(taxonomy)}}};
    }

    std::string captureLoadError(std::string_view text) {
        return captureErrorMessage([&] { loadTaxonomy(writeFile(text)); });
    }

    static const Lexicon& getDictionary() { return getDefaultModel()->getDictionary(); }

    std::string formatHearstPairs(std::string_view text) {
        CorpusReader reader(writeFile(text));
        const HearstCounts counts = extractHearstPairs(reader, getDictionary(), {});
        std::vector<std::string> pairs;
        for (const auto& [hyponym, hypernym] : std::views::keys(counts.getPairCounts())) {
            pairs.push_back(std::format("{}<{}", hyponym, hypernym));
        }
        return joinStrings(pairs, " ");
    }

private slots:
    void everyFormatGivesTheSameLinks() {
        for (const std::string_view text : ontologyTexts_) {
            const QString windowsText = u'\uFEFF' + QString::fromUtf8(text).replace("\n", "\r\n");
            for (const std::string& path :
                 {writeFile(text), writeFile(windowsText.toStdString()),
                  directory_.writeArchive(std::format("{}.gz", text.size()), {{"a", std::string(text)}})}) {
                QCOMPARE(formatLinks(loadTaxonomy(path)), "dog=hound<pet pug<dog=hound");
                QCOMPARE(detectInputFormats(path).size(), 1);
            }
        }
    }

    void readsDefinitionsAndReportsSkippedTerms() {
        const Lexicon obo = loadTaxonomy(writeFile(oboText_));
        QCOMPARE(obo.getGloss(0), "An animal kept \"at home\".");
        QCOMPARE(obo.getReadSummary(),
                 "4 terms read, 3 used; 1 skipped: obsolete (dodo). 3 links read, 2 used; 1 "
                 "skipped: the parent is not in the file (Y:9).");
        const Lexicon wordnet = loadTaxonomy(writeFile(lmfText_));
        QCOMPARE(wordnet.getGloss(wordnet.getSenses("pet", PartOfSpeech::Noun).at(0).synset), "kept & fed");
        QCOMPARE(wordnet.getSenses("dog", PartOfSpeech::Noun).at(0).count, 7);
    }

    void tableIgnoresStrayPeriod() {
        QCOMPARE(formatLinks(loadTaxonomy(writeFile("pug,dog.\ndog,pet\netc.,pet\n"))),
                 "dog<pet etc.<pet pug<dog");
    }

    void rowNumbersAreNotWeights() {
        QCOMPARE(loadTaxonomy(writeFile("0\tpug\tdog\n1\tdog\tpet\n2\tcat\tpet\n")).getReadSummary(),
                 "3 rows read, 3 used.");
    }

    void selectsLanguage() {
        ModelConfig config = createConfig(skosText_);
        config.language = "de";
        const ModelPtr model = loadModel(config);
        QCOMPARE(formatLinks(model->getLexicon()), "hund<haustier pug<hund");
        VERIFY_HAS(model->getLexicon().getReadSummary(), "except those of 2 terms");
        config.language = "fr";
        VERIFY_HAS(captureErrorMessage([&] { loadModel(config); }), "It has de, en and en-");
        config.inputPaths.setPath(getTaxonomyFormat(), writeFile(oboText_));
        VERIFY_HAS(captureErrorMessage([&] { loadModel(config); }), "no language tags");
    }

    void invalidFileNamesTheCause() {
        VERIFY_HAS(captureLoadError("[Term]\nid: X:1\ndef: \"open\n"), "line 3: expected text between");
        VERIFY_HAS(captureLoadError("[Term]\nname: a\n"), "line 1: the term has no id");
        VERIFY_HAS(captureLoadError("[Term]\nid: X:1\nname: a\n"), "has no link");
        VERIFY_HAS(captureLoadError(skosText_ + ":e skos:broader .\n"), "line 7: invalid RDF");
        VERIFY_HAS(captureLoadError(owlText_.substr(0, owlText_.size() - 12)), "invalid RDF");
        VERIFY_HAS(captureLoadError(lmfText_.substr(0, lmfText_.size() - 20)), "ends before");
        VERIFY_HAS(captureLoadError("<Ontology xmlns=\"http://www.w3.org/2002/07/owl#\"/>"), "OWL/XML");
    }

    void loadsNoExternalEntity() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        const std::string entityUrl = "file://" + writeFile("<!ENTITY e \"secret\">");
        const std::string serverUrl = std::format("http://127.0.0.1:{}/a", server.serverPort());
        std::vector<std::string> doctypes;
        for (const std::string& url : {"file://" + writeFile("secret"), serverUrl}) {
            doctypes.push_back(std::format("[<!ENTITY e SYSTEM '{}'>]", url));
        }
        for (const std::string& url : {entityUrl, serverUrl}) {
            doctypes.push_back(std::format("SYSTEM '{}'", url));
            doctypes.push_back(std::format("[<!ENTITY % p SYSTEM '{}'> %p;]", url));
        }
        const auto loadAsText = [&](const std::string& doctype, std::string_view body) {
            std::string gloss;
            const std::string error = captureErrorMessage([&] {
                const Lexicon lexicon =
                    loadTaxonomy(writeFile(std::format("<!DOCTYPE r {}>{}", doctype, body)));
                gloss = lexicon.getGloss(lexicon.getSenses("pet", PartOfSpeech::Any).at(0).synset);
            });
            return gloss + error;
        };
        const std::string rdf = "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' "
                                "xmlns='http://www.w3.org/2004/02/skos/core#'>"
                                "<Concept r:about='urn:pet'><definition>a &e;</definition><narrower "
                                "r:resource='urn:dog'/></Concept></r:RDF>";
        const std::string lmf =
            QString::fromUtf8(lmfText_.substr(lmfText_.find('\n'))).replace("&amp;", "&e;").toStdString();
        for (const std::string& body : {rdf, lmf}) {
            VERIFY_HAS(loadAsText("[<!ENTITY e 'secret'>]", body), "secret");
            for (const std::string& doctype : doctypes) {
                QVERIFY2(!loadAsText(doctype, body).contains("secret"), doctype.c_str());
            }
        }
        QVERIFY(!server.waitForNewConnection(0));
    }

    void fuzzedInputLoadsOrThrowsError() {
        std::uint32_t errorCount = 0;
        for (std::uint32_t seed = 0; seed < getFuzzRunCount(); ++seed) {
            const std::size_t formatIndex = seed % ontologyTexts_.size();
            const std::string path =
                directory_.writeFile("fuzz", mutateText(ontologyTexts_[formatIndex], seed));
            // The readers are called directly, so that the shared cache does not fill.
            try {
                Ontology ontology =
                    ontologyTexts_[formatIndex] == oboText_ ? readObo(path, {})
                    : ontologyTexts_[formatIndex] == lmfText_
                        ? readWordNetLmf(path, "", {})
                        : readRdfOntology(path, ontologyTexts_[formatIndex] == owlText_, "", {});
                formatLinks(std::move(ontology).buildLexicon(path, {}).buildInMemory());
            } catch (const Error&) {
                ++errorCount;
            }
            try {
                CorpusReader reader(directory_.writeFile(
                    "fuzz", mutateText("Pets, such as dogs, cats or other small pets. A pug is a kind of dog",
                                       seed)));
                extractHearstPairs(reader, getDictionary(), {});
                countCooccurrences(reader, getDictionary(), {});
            } catch (const Error&) {
                ++errorCount;
            }
        }
        QVERIFY(errorCount > 0 && errorCount < 2 * getFuzzRunCount());
    }

    void everyTermHasVector() {
        const ModelPtr model = loadModel(createConfig(
            "[Term]\nid: 1\nname: pet\n[Term]\nid: 2\nname: PetDog\nis_a: 1\n[Term]\nid: 3\nname: dog.n.01\n"
            "[Term]\nid: 4\nname: xqz\ndef: \"The dogs.\"\n[Term]\nid: 5\nname: zqx\n"));
        QCOMPARE(getVector(*model, "dog.n.01"), getVector(*model, "dog"));
        VERIFY_NEAR(getVector(*model, "petdog")[0], std::numbers::sqrt2, 1e-6);
        VERIFY_NEAR(getVector(*model, "petdog")[1], std::numbers::sqrt2, 1e-6);
        QVERIFY(getVector(*model, "xqz")[1] > 1.8);
        const WordOperatorHandle unknownWord = model->getWordOperator(parseTerm(*model, "zqx"));
        VERIFY_NEAR(unknownWord->getOperator()->getTrace(), 4, 1e-6);
        VERIFY_HAS(
            formatReadReports(*model).back(),
            "Vectors of 5 names: 1 already in the vectors; 1 from their lemma; 1 from their parts; 1 from "
            "their definition or synonyms; 1 pseudo-random");
    }

    void extensionSelectsSensesAndMarksLinks() {
        ModelConfig config = createConfig("halloumi,cheese\nturkey,poultry\npug.n.01,pet\n", "");
        config.extendsDictionary = true;
        const ModelPtr model = loadModel(config);
        const Lexicon& lexicon = model->getLexicon();
        QVERIFY(hasInstance(*model, "dairy product", "halloumi"));
        QVERIFY(hasInstance(*model, "pet.n.01", "pug"));
        QVERIFY(!hasInstance(*model, "poultry", "republic_of_turkey"));
        QVERIFY(!lexicon.findLemma("pug.n.01"));
        const auto getParentLinks = [&](const char* word) {
            return lexicon.getParents(lexicon.getSenses(word, PartOfSpeech::Noun).at(0).synset);
        };
        QCOMPARE(getParentLinks("pug").size(), 2);
        QCOMPARE(std::ranges::count(getParentLinks("pug"), LinkOrigin::Extension, &Link::origin), 1);
        VERIFY_HAS(formatReadReports(*model).back(), "It adds 1 term and 2 links to WordNet");
        // WordNet's own lemmas are not given vectors.
        QCOMPARE(model->getEmbeddings().size(), getDefaultModel()->getEmbeddings().size() + 2);
    }

    void contradictoryOptionsAreRejected() {
        VERIFY_HAS(captureConfigError({{"extend", "true"}, {"hearst", "h"}}), "--extend requires --taxonomy");
        VERIFY_HAS(captureConfigError({{"language", "de"}}), "--language requires --taxonomy");
        VERIFY_HAS(captureConfigError({{"corpus-pairs", "true"}}), "requires --corpus");
        VERIFY_HAS(captureConfigError({{"corpus", "c"}, {"vectors", "v"}}), "one set of vectors");
        VERIFY_HAS(captureConfigError({{"corpus", "c"}, {"corpus-pairs", "true"}, {"taxonomy", "t"}}),
                   "one source");
        VERIFY_HAS(captureConfigError({{"example", "pets"}, {"link", "a<b"}}), "--link cannot");
        VERIFY_HAS(captureConfigError({{"link", "a < b < c"}}), "expected two different words");
        QCOMPARE(captureConfigError({{"corpus", "c"}, {"vectors", "v"}, {"corpus-pairs", "true"}}),
                 "no error");
    }

    void loadingAnyInputLeavesValidConfig() {
        Random random(1);
        ModelConfig config;
        for (int step = 0; step < 500; ++step) {
            config = setInputFile(config, *random.drawElement(InputFormat::getRegistry().getEntries()),
                                  random.drawIndex(3) == 0 ? "" : "file");
            QCOMPARE(captureErrorMessage([&] { config.validate(); }), "no error");
            config.extendsDictionary = config.inputPaths.hasPath(getTaxonomyFormat());
            config.usesCorpusPairs = config.inputPaths.hasPath(getCorpusFormat()) &&
                                     !config.inputPaths.findInput(InputRole::InstanceSource);
        }
    }

    /// The text spans several read chunks.
    void countsMatchDirectCounting() {
        const std::array<std::string, 6> words{"cat", "dog", "oak", "café", "stone", "river"};
        Random random(2);
        std::string text;
        std::map<std::pair<std::string, std::string>, float> expectedCounts;
        while (text.size() < 300'000) {
            std::vector<std::string> sentence(1 + random.drawIndex(9));
            std::ranges::generate(sentence, [&] { return random.drawElement(words); });
            for (std::size_t index = 0; index < sentence.size(); ++index) {
                for (std::size_t previous = index - std::min<std::size_t>(index, 5); previous < index;
                     ++previous) {
                    ++expectedCounts[{sentence[index], sentence[previous]}];
                    ++expectedCounts[{sentence[previous], sentence[index]}];
                }
            }
            text +=
                capitalize(joinStrings(sentence, ",\nof the ")) + (random.drawIndex(2) == 0 ? ". " : "\n\n");
        }
        CorpusReader reader(writeFile(text));
        const CooccurrenceCounts counts = countCooccurrences(reader, getDictionary(), {}).cooccurrences;
        QCOMPARE(counts.words.size(), words.size());
        for (const auto& [row, word] : std::views::enumerate(counts.words)) {
            for (const auto& [column, contextWord] : std::views::enumerate(counts.words)) {
                QCOMPARE(counts.counts.coeff(row, column), (expectedCounts[{word, contextWord}]));
            }
        }
    }

    void extractsHearstPairs() {
        QCOMPARE(formatHearstPairs("We feed animals such as dogs, wild mice and the polar bear daily."),
                 "dog<animal mouse<animal polar_bear<animal");
        QCOMPARE(formatHearstPairs("He sold oaks, elms, and other trees."), "elm<tree oak<tree");
        QCOMPARE(formatHearstPairs("Such countries as New Zealand are small."), "new_zealand<country");
        QCOMPARE(formatHearstPairs("Metals, especially zinc, corrode. Halloumi is a kind of cheese."),
                 "halloumi<cheese zinc<metal");
        QCOMPARE(formatHearstPairs("He left the house, especially when it rained. Cats. Such as dogs."), "");
    }

    void corpusDirectoryGivesVectorsAndPairs() {
        directory_.writeFile("corpus/a.txt",
                             "Cats eat meat. Dogs eat meat. Oaks shed leaves. Elms shed leaves.");
        directory_.writeFile("corpus/more/b.txt",
                             "Animals such as cats and dogs. Trees such as oaks and elms.");
        directory_.writeFile("corpus/.hidden/c", "\xff");
        directory_.writeFile("corpus/empty.txt", "");
        const ModelConfig config{.inputPaths = {{getCorpusFormat(), directory_.getPath("corpus")}},
                                 .usesCorpusPairs = true};
        const ModelPtr model = loadModel(config);
        QCOMPARE(formatLinks(model->getLexicon()), "cat<animal dog<animal elm<tree oak<tree");
        QVERIFY(model->getLexicon().hasNoisyLinks());
        const auto computeCosine = [&](const char* a, const char* b) {
            const std::vector<float> first = getVector(*model, a);
            return std::inner_product(first.begin(), first.end(), getVector(*model, b).begin(), 0.0);
        };
        QVERIFY(computeCosine("cat", "dog") > computeCosine("cat", "oak") + 0.3);

        directory_.writeFile("corpus/more/b.txt", "Cats\n\xe9 x");
        VERIFY_HAS(captureErrorMessage([&] { loadModel(config); }), "b.txt, line 2: the text is not UTF-8");
    }

    void corpusLoadIsCancellable() {
        std::stop_source stopSource;
        const TaskContext context{stopSource.get_token(), [&](auto, double) { stopSource.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(CancelledError,
                                 loadCorpusEmbeddings(writeFile("Cats eat meat."), getDictionary(), context));
    }

    void suggestsAcceptsAndExportsLinks() {
        ModelConfig config = createConfig(foodTable, "");
        const ModelPtr model = loadModel(config);
        const auto containsLink = [&](const SuggestOptions& options, const WordLink& link) {
            return std::ranges::contains(suggestLinks(model, {}, options).links, link, &SuggestedLink::link);
        };
        const WordLink missingLink{"rye_bread", "bread"};
        QVERIFY(containsLink({.maxResultCount = 200}, missingLink));
        QVERIFY(!containsLink({.maxResultCount = 200, .rejectedLinks = {missingLink}}, missingLink));
        const std::vector<SuggestedLink> links =
            suggestLinks(model, std::array<std::string, 1>{"Smoked yak cheese"}, {}).links;
        QVERIFY(links.at(0).link == WordLink("smoked_yak_cheese", "cheese"));
        QCOMPARE(listLinkEvidence(model->getLexicon(), links[0]).at(0), "The head of its name is “cheese”.");

        config.acceptedLinks = {missingLink, links[0].link, {"\"a\"<b>", "fruit"}};
        QVERIFY(ParameterValues::serialize(config).parse<ModelConfig>() == config);
        const ModelPtr extended = loadModel(config);
        QVERIFY(hasInstance(*extended, "food", "smoked_yak_cheese"));
        const std::vector<ExportedLink> accepted = listAcceptedLinks(extended->getLexicon());
        for (const std::string& text : {formatLinksAsSkos(extended->getLexicon(), accepted),
                                        formatTableAsCsv(buildLinkTable(accepted))}) {
            QCOMPARE(formatLinks(loadTaxonomy(writeFile(text))),
                     "\"a\"<b><fruit rye_bread<bread smoked_yak_cheese<cheese");
        }
    }

    void skosExportKeepsIris() {
        const Lexicon lexicon = loadTaxonomy(writeFile(oboText_));
        VERIFY_HAS(formatLinksAsSkos(lexicon, std::array{ExportedLink{{"cat"}, {"pet", 0}}}),
                   "skos:broader <http://purl.obolibrary.org/obo/X_1>");
    }

    void rankingSearchesVocabularyAndMergesSynonyms() {
        const ModelPtr model = loadModel(createConfig(foodTable, ""));
        const std::vector<RankedWord> words =
            rankWords(*model, parseTerm(*model, "cheese"), {.excludesListed = true, .maxResultCount = 100});
        QVERIFY(std::ranges::contains(words, "gouda", &RankedWord::word) !=
                std::ranges::contains(words, "gouda_cheese", &RankedWord::word));
        QVERIFY(std::ranges::is_sorted(words, std::greater(), &RankedWord::score));
    }

    void validationRemovesLeaves() {
        const ModelPtr model = loadModel(createConfig(foodTable, ""));
        const HeldOutLeaves leaves = holdOutLeaves(*model, "", 1);
        QCOMPARE(leaves.queries.size(), 1);
        QVERIFY(!leaves.model->getLexicon().findLemma(leaves.queries[0].word));
        QCOMPARE(validateSuggestions(leaves).suggestions.topFive, 1);
    }
};

} // namespace loewner

QTEST_GUILESS_MAIN(loewner::TestOntologies)
#include "test_ontologies.moc"
