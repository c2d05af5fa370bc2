#include "core/base/input_file.h"
#include "core/formats/corpus.h"
#include "core/formats/ontology.h"
#include "core/formats/wordnet.h"
#include "core/lexicon/definition_embeddings.h"
#include "core/lexicon/lexicon_builder.h"
#include "core/lexicon/random_embeddings.h"
#include "core/model/derived_model.h"
#include "core/model/instance_sum_provider.h"
#include "core/model/lexicon_extension.h"
#include "core/model/model.h"
#include "core/model/operator_builder.h"
#include "core/model/term_embeddings.h"

#include <map>
#include <ranges>

namespace loewner {
namespace {

/// The content of a model's inputs.
struct ModelInputData {
    Lexicon dictionary;
    Lexicon lexicon;
    Embeddings embeddings;
    std::map<InputRole, InputReadReport> reportByRole;
};

class ModelInputLoader {
public:
    ModelInputLoader(const ModelConfig& config, const TaskContext& context)
        : config_(config), context_(context) {}

    ModelInputData loadInputs() && {
        requireFilesExist();
        Lexicon dictionary =
            shouldLoadDictionary() ? loadLexicon(getDictionaryInput()) : LexiconBuilder().buildInMemory();
        Lexicon lexicon = loadInstanceSource(dictionary);
        Embeddings embeddings = loadCompletedVectors(dictionary);
        return {std::move(dictionary), std::move(lexicon), std::move(embeddings), std::move(reportByRole_)};
    }

private:
    /// Reports a missing file before any slow work starts. The dictionary is loaded first, and reports its
    /// absence with a more specific message.
    void requireFilesExist() const {
        for (const auto& [format, path] : config_.inputPaths.getInputs()) {
            if (format->role != InputRole::Dictionary) {
                getFileIdentity(path, context_);
            }
        }
    }

    ModelInput getDictionaryInput() const {
        return config_.inputPaths.findInput(InputRole::Dictionary)
            .value_or(ModelInput{InputFormat::getRegistry().get(getWordNetFormat().name),
                                 std::string(systemWordNetDirectory)});
    }

    /// The system's WordNet is optional if other inputs provide both the vectors and the instances.
    bool shouldLoadDictionary() const {
        const InputPaths& paths = config_.inputPaths;
        const bool isRequired =
            paths.findInput(InputRole::Dictionary) || config_.extendsDictionary ||
            !(paths.findInput(InputRole::Vectors) || paths.findInput(InputRole::Corpus)) ||
            !paths.findInput(InputRole::InstanceSource);
        return isRequired || getFileInfo(std::string(systemWordNetDirectory) + "/data.noun").exists();
    }

    Lexicon loadLexicon(const ModelInput& input, const Lexicon* baseLexicon = nullptr) {
        const auto& load = std::get<InputFormat::LexiconLoader>(input.format->load);
        Lexicon lexicon = load({.path = input.path,
                                .baseLexicon = baseLexicon,
                                .minCount = config_.minCount,
                                .ignoresInstanceLinks = config_.ignoresInstanceLinks,
                                .language = config_.language},
                               context_);
        reportByRole_[input.format->role] = {input.format, input.path, std::string(lexicon.getReadSummary())};
        return lexicon;
    }

    void appendReadSummary(const ModelInput& input, std::string_view summary) {
        InputReadReport& report =
            reportByRole_.try_emplace(input.format->role, input.format, input.path).first->second;
        report.readSummary += (report.readSummary.empty() ? "" : " ") + std::string(summary);
    }

    Lexicon loadListedLinks(const Lexicon& dictionary) {
        if (config_.usesCorpusPairs) {
            const ModelInput corpus = config_.inputPaths.findInput(InputRole::Corpus).value();
            Lexicon pairs = loadCorpusPairs(corpus.path, dictionary, context_);
            appendReadSummary(corpus, pairs.getReadSummary());
            return pairs;
        }
        const std::optional<ModelInput> source = config_.inputPaths.findInput(InputRole::InstanceSource);
        if (!source) {
            return dictionary;
        }
        Lexicon lexicon = loadLexicon(*source);
        if (*source->format == getTaxonomyFormat()) {
            taxonomy_ = lexicon;
        }
        if (config_.extendsDictionary) {
            lexicon = extendLexicon(dictionary, lexicon, getFileName(source->path), context_);
            appendReadSummary(*source, lexicon.getReadSummary());
        }
        return lexicon;
    }

    Lexicon loadInstanceSource(const Lexicon& dictionary) {
        Lexicon lexicon = loadListedLinks(dictionary);
        if (!config_.acceptedLinks.empty()) {
            linkLexicon_ = buildLinkLexicon(config_.acceptedLinks);
            lexicon = addAcceptedLinks(lexicon, *linkLexicon_, context_);
        }
        const std::optional<ModelInput> overlay = config_.inputPaths.findInput(InputRole::SourceOverlay);
        if (!overlay) {
            return lexicon;
        }
        if (reportByRole_.contains(InputRole::InstanceSource) && !lexicon.isClosedWorld()) {
            // The overlay's summary includes it.
            reportByRole_[InputRole::InstanceSource].readSummary.clear();
        }
        return loadLexicon(*overlay, &lexicon);
    }

    /// Only the user's own terms are given vectors. As in the paper, other lemmas may lack one.
    Embeddings loadCompletedVectors(const Lexicon& dictionary) {
        Embeddings embeddings = loadVectors(dictionary);
        if (taxonomy_) {
            const CompletedEmbeddings completed =
                completeEmbeddings(embeddings, *taxonomy_, dictionary, context_);
            appendReadSummary(config_.inputPaths.findInput(InputRole::InstanceSource).value(),
                              completed.summary);
            embeddings = completed.embeddings;
        }
        return linkLexicon_ ? completeEmbeddings(embeddings, *linkLexicon_, dictionary, context_).embeddings
                            : embeddings;
    }

    /// Whether the taxonomy is in another language than WordNet, and has enough text for definition vectors.
    bool usesTaxonomyDefinitions() const {
        constexpr std::ptrdiff_t minDefinitionCount = 1000;
        if (!taxonomy_ || config_.extendsDictionary || taxonomy_->getLanguage().empty() ||
            matchesLanguage(taxonomy_->getLanguage(), "en")) {
            return false;
        }
        const auto synsets =
            std::views::iota(SynsetId(0), static_cast<SynsetId>(taxonomy_->getSynsetCount()));
        return std::ranges::count_if(synsets, [&](SynsetId synset) {
                   return !taxonomy_->getGloss(synset).empty();
               }) >= minDefinitionCount;
    }

    Embeddings loadVectors(const Lexicon& dictionary) {
        if (const std::optional<ModelInput> input = config_.inputPaths.findInput(InputRole::Vectors)) {
            const auto& load = std::get<InputFormat::EmbeddingsLoader>(input->format->load);
            Embeddings embeddings = load(input->path, context_);
            const bool areValuesReplaced = config_.randomSeed.has_value();
            reportByRole_[InputRole::Vectors] = {
                input->format, input->path, std::string(areValuesReplaced ? "" : embeddings.getReadSummary()),
                areValuesReplaced};
            return embeddings;
        }
        if (const std::optional<ModelInput> input = config_.inputPaths.findInput(InputRole::Corpus)) {
            Embeddings embeddings =
                std::get<InputFormat::CorpusLoader>(input->format->load)(input->path, dictionary, context_);
            appendReadSummary(*input, embeddings.getReadSummary());
            return embeddings;
        }
        if (usesTaxonomyDefinitions()) {
            appendReadSummary(config_.inputPaths.findInput(InputRole::InstanceSource).value(),
                              "The vectors are counted from its own definitions.");
            return loadDefinitionEmbeddings(*taxonomy_, context_);
        }
        // Definition vectors do not depend on links, so one cache entry serves both values of
        // ignoresInstanceLinks.
        const ModelInput wordnet = getDictionaryInput();
        const auto& load = std::get<InputFormat::LexiconLoader>(wordnet.format->load);
        return loadDefinitionEmbeddings(load({.path = wordnet.path}, context_), context_);
    }

    const ModelConfig& config_;
    const TaskContext& context_;
    std::map<InputRole, InputReadReport> reportByRole_;
    std::optional<Lexicon> taxonomy_;
    /// The words of the accepted links.
    std::optional<Lexicon> linkLexicon_;
};

ModelInputData buildInlineModelData(const InlineModel& inlineModel) {
    inlineModel.validate();
    const Lexicon lexicon = inlineModel.buildLexicon();
    return {.dictionary = lexicon, .lexicon = lexicon, .embeddings = inlineModel.buildEmbeddings()};
}

ModelPtr assembleModel(const ModelConfig& config, const Lexicon& dictionary, const Lexicon& lexicon,
                       const Embeddings& embeddings, std::vector<InputReadReport> readReports,
                       const TaskContext& context) {
    const auto operatorBuilder =
        std::make_shared<const OperatorBuilder>(embeddings, lexicon, config.usesUnitVectors, context);
    return std::make_shared<const Model>(Model::Components{
        .config = config,
        .dictionary = dictionary,
        .lexicon = lexicon,
        .operatorBuilder = operatorBuilder,
        .operatorProvider = std::make_shared<const InstanceSumProvider>(lexicon, operatorBuilder, config),
        .readReports = std::move(readReports)});
}

} // namespace

ModelPtr loadModel(const ModelConfig& config, const TaskContext& context) {
    ModelInputData data = config.inlineModel ? buildInlineModelData(*config.inlineModel)
                                             : ModelInputLoader(config, context).loadInputs();
    if (config.randomSeed) {
        data.embeddings = createRandomEmbeddings(data.embeddings, *config.randomSeed, context);
    }
    return assembleModel(config, data.dictionary, data.lexicon, data.embeddings,
                         std::ranges::to<std::vector>(std::views::values(data.reportByRole)), context);
}

ModelPtr deriveModel(const Model& model, const Lexicon& lexicon, const Embeddings& embeddings,
                     const TaskContext& context) {
    return assembleModel(model.getConfig(), model.getDictionary(), lexicon, embeddings,
                         std::ranges::to<std::vector>(model.getReadReports()), context);
}

} // namespace loewner
