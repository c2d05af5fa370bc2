#include "core/model/model_config.h"

#include "core/base/error.h"
#include "core/base/json.h"

#include <QJsonDocument>

namespace loewner {
namespace {

using ModelConfigField = ParameterSchema<ModelConfig>::Field;

std::vector<ModelConfigField> createInputPathFields() {
    std::vector<ModelConfigField> fields;
    for (const InputFormatPtr& format : InputFormat::getRegistry().getEntries()) {
        fields.push_back({
            .descriptor = {.name = format->name,
                           .valueName = format->isMultiFile ? "DIRECTORY" : "FILE",
                           .label = format->title,
                           .help = format->help,
                           .isPath = true},
            .parse =
                [format](ModelConfig& config, std::string_view text, const ParameterDescriptor&) {
                    config.inputPaths.setPath(*format, std::string(text));
                },
            .format =
                [format](const ModelConfig& config, const ParameterDescriptor&) {
                    return config.inlineModel ? "" : config.inputPaths.getPath(*format);
                },
        });
    }
    return fields;
}

/// An option of the input files, which like their paths is not serialized with an inline model.
template <typename Value>
ModelConfigField createSourceOptionField(Value ModelConfig::* member, ParameterDescriptor descriptor) {
    ModelConfigField field =
        ParameterSchema<ModelConfig>::Binding(member, std::move(descriptor)).fields.front();
    field.format = [format = field.format](const ModelConfig& config, const ParameterDescriptor& option) {
        return config.inlineModel ? "" : format(config, option);
    };
    return field;
}

std::vector<ModelConfigField> createSourceOptionFields() {
    return {
        createSourceOptionField(&ModelConfig::extendsDictionary,
                                {.name = "extend",
                                 .label = "Extend WordNet",
                                 .help = "Add the taxonomy to WordNet instead of replacing it"}),
        createSourceOptionField(&ModelConfig::language,
                                {.name = "language",
                                 .valueName = "TAG",
                                 .label = "Language",
                                 .help = "The language of the taxonomy's labels, such as de"}),
        createSourceOptionField(&ModelConfig::usesCorpusPairs,
                                {.name = "corpus-pairs",
                                 .label = "Hearst pairs of the corpus",
                                 .help = "Use the Hearst pairs of the corpus as the source of instances"}),
        createSourceOptionField(&ModelConfig::acceptedLinks,
                                {.name = "link",
                                 .valueName = "LINK",
                                 .label = "Accepted links",
                                 .help = "Add a link to the source, as in \"halloumi < cheese\"",
                                 .separator = '\n',
                                 .isRepeatable = true}),
    };
}

void validateSourceOptions(const ModelConfig& config) {
    const InputPaths& paths = config.inputPaths;
    if (!paths.hasPath(getTaxonomyFormat()) && (config.extendsDictionary || !config.language.empty())) {
        throw UsageError("--{} requires --taxonomy.", config.extendsDictionary ? "extend" : "language");
    }
    const bool hasCorpus = paths.hasPath(getCorpusFormat());
    if (config.usesCorpusPairs && !hasCorpus) {
        throw UsageError("--corpus-pairs requires --corpus.");
    }
    if (const auto source = paths.findInput(InputRole::InstanceSource); source && config.usesCorpusPairs) {
        throw UsageError(
            "--{} and --corpus-pairs cannot be used together: a model has one source of instances.",
            source->format->name);
    }
    if (hasCorpus && paths.findInput(InputRole::Vectors) && !config.usesCorpusPairs) {
        throw UsageError(
            "--vectors and --corpus cannot be used together: a model has one set of vectors. With "
            "--corpus-pairs, the corpus gives only its Hearst pairs.");
    }
    if (config.inlineModel && !config.acceptedLinks.empty()) {
        throw UsageError(
            "--link cannot be used with --example or --sandbox: an inline model lists its links.");
    }
}

constexpr std::string_view petsExampleName = "pets";

bool isPetsExample(const ModelConfig& config) {
    return config.inlineModel && *config.inlineModel == InlineModel::getPetsExample();
}

ModelConfigField createExampleField() {
    return {
        .descriptor = {.name = "example",
                       .valueName = std::string(petsExampleName),
                       .label = "Example",
                       .help = "The paper's example",
                       .choices = {{.name = std::string(petsExampleName)}}},
        .parse =
            [](ModelConfig& config, std::string_view text, const ParameterDescriptor& descriptor) {
                if (text != petsExampleName) {
                    throwUnknownName("example", text, getEntryNames(descriptor.choices));
                }
                config.inlineModel = InlineModel::getPetsExample();
            },
        .format =
            [](const ModelConfig& config, const ParameterDescriptor&) {
                return std::string(isPetsExample(config) ? petsExampleName : "");
            },
    };
}

ModelConfigField createInlineModelField() {
    return {
        .descriptor = {.name = "sandbox",
                       .valueName = "JSON",
                       .label = "Inline model",
                       .help = "An inline model, as the window writes it in \"Copy as command\""},
        .parse =
            [](ModelConfig& config, std::string_view text, const ParameterDescriptor& descriptor) {
                try {
                    config.inlineModel = InlineModel::fromJson(json::parseDocument(text));
                } catch (const Error& error) {
                    throw UsageError("--{}: expected an inline model in JSON. {}", descriptor.name,
                                     error.what());
                }
            },
        .format =
            [](const ModelConfig& config, const ParameterDescriptor&) {
                if (!config.inlineModel || isPetsExample(config)) {
                    return std::string();
                }
                return QJsonDocument(config.inlineModel->toJson())
                    .toJson(QJsonDocument::Compact)
                    .toStdString();
            },
        .member = &ModelConfig::inlineModel,
    };
}

} // namespace

WordLink ParameterCodec<WordLink>::parse(std::string_view text, const ParameterDescriptor& descriptor) {
    // A normalized word may contain <, but no space.
    const std::size_t index = text.contains(" < ") ? text.find(" < ") + 1 : text.find('<');
    if (index != std::string_view::npos) {
        WordLink link{normalizeLemma(text.substr(0, index)), normalizeLemma(text.substr(index + 1))};
        const bool isChain = link.hypernym.contains(text.contains(" < ") ? "_<_" : "<");
        if (!link.hyponym.empty() && !link.hypernym.empty() && link.hyponym != link.hypernym && !isChain) {
            return link;
        }
    }
    throw UsageError("--{}: expected two different words, as in “halloumi < cheese”, found “{}”.",
                     descriptor.name, text);
}

std::string ParameterCodec<WordLink>::format(const WordLink& link,
                                             const ParameterDescriptor& /*descriptor*/) {
    return link.hyponym + " < " + link.hypernym;
}

const ParameterSchema<ModelConfig>& ModelConfig::getSchema() {
    static const ParameterSchema<ModelConfig> schema{
        {createInputPathFields()},
        {createSourceOptionFields()},
        {&ModelConfig::minCount,
         {.name = "min-count",
          .valueName = "N",
          .label = "Minimum count",
          .help = "How often a noun must occur as an argument",
          .minimum = 1}},
        // In this order, --sandbox overrides --example.
        {std::vector{createExampleField(), createInlineModelField()}},
        {&ModelConfig::ignoresInstanceLinks,
         {.name = "no-instances",
          .label = "Ignore instance links",
          .help = "Do not follow WordNet's instance links, such as from city to Paris"}},
        {&ModelConfig::usesCountWeights,
         {.name = "count-weights",
          .label = "Count weights",
          .help = "Weight each instance by its count, or by its weight in a taxonomy"}},
        {&ModelConfig::usesUnitVectors,
         {.name = "unit-vectors", .label = "Unit vectors", .help = "Scale every vector to length 1"}},
        {&ModelConfig::randomSeed,
         {.name = "random-vectors",
          .valueName = "SEED",
          .label = "Random vectors",
          .help = "Replace the vectors by random ones, as a control",
          .minimum = 0}},
    };
    return schema;
}

void ModelConfig::validate() const {
    std::map<InputRole, InputFormatPtr> formatByRole;
    for (const auto& [format, path] : inputPaths.getInputs()) {
        if (inlineModel) {
            throw UsageError("--{} cannot be used with --example or --sandbox: an inline model has no files.",
                             format->name);
        }
        if (const auto [entry, isNew] = formatByRole.emplace(format->role, format); !isNew) {
            throw UsageError("--{} and --{} cannot be used together: a model has one source of each kind.",
                             entry->second->name, format->name);
        }
    }
    validateSourceOptions(*this);
}

const ParameterDescriptor& getPathDescriptor(const InputFormat& format) {
    for (const ModelConfigField& field : ModelConfig::getSchema().getFields()) {
        if (field.descriptor.name == format.name) {
            return field.descriptor;
        }
    }
    throw std::logic_error(std::format("The input format “{}” is not registered.", format.name));
}

ModelConfig setInputFile(ModelConfig config, const InputFormat& format, const std::string& path) {
    config.inlineModel.reset();
    config.inputPaths.removeInputs(format.role);
    // A dictionary that is loaded explicitly becomes the source of instances.
    const bool isNewDictionary = format.role == InputRole::Dictionary && !path.empty();
    if ((isNewDictionary && !config.extendsDictionary) || format.role == InputRole::InstanceSource ||
        (format.role == InputRole::Corpus && path.empty() && config.usesCorpusPairs)) {
        config.inputPaths.removeInputs(InputRole::InstanceSource);
        config.extendsDictionary = config.extendsDictionary && format == getTaxonomyFormat() && !path.empty();
        config.language.clear();
        config.usesCorpusPairs = false;
        config.acceptedLinks.clear();
    }
    config.inputPaths.setPath(format, path);
    if (config.inputPaths.findInput(InputRole::Vectors) && config.inputPaths.findInput(InputRole::Corpus) &&
        !config.usesCorpusPairs) {
        config.inputPaths.removeInputs(format.role == InputRole::Corpus ? InputRole::Vectors
                                                                        : InputRole::Corpus);
    }
    return config;
}

} // namespace loewner
