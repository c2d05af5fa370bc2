#include "core/evaluation/evaluation_plan.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/evaluation/practice_dataset.h"

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

constexpr std::string_view definitionVectorsName = "definitions";

/// An empty path selects the definition vectors.
std::vector<std::string> selectVectorPaths(const ParameterValues& modelParameters, bool includesDefaults) {
    std::vector<std::string> paths = modelParameters.parse<VectorFileOptions>().paths;
    if (paths.empty() || includesDefaults) {
        paths.emplace_back();
    }
    std::ranges::replace(paths, definitionVectorsName, "");
    return paths;
}

/// The sources of instances for which `modelParameters` has a path.
std::vector<InputFormatPtr> findConfiguredSources(const ParameterValues& modelParameters) {
    std::vector<InputFormatPtr> sources = InputFormat::getRegistry().getEntries();
    std::erase_if(sources, [&](const InputFormatPtr& format) {
        return format->role != InputRole::InstanceSource || !modelParameters.has(getPathDescriptor(*format));
    });
    return sources;
}

/// A copy of `modelParameters` for each selected source, without the paths of the other sources.
std::vector<ParameterValues> expandSources(const ParameterValues& modelParameters,
                                           const EvaluationOptions& options) {
    const std::vector<InputFormatPtr> configuredSources = findConfiguredSources(modelParameters);
    const std::string& defaultSourceName = getWordNetFormat().name;
    std::vector<std::string> sourceNames = options.sourceNames;
    if (options.includesDefaults) {
        sourceNames = {defaultSourceName};
        if (!configuredSources.empty()) {
            sourceNames.insert(sourceNames.begin(), configuredSources.front()->name);
        }
    }
    if (sourceNames.empty()) {
        return {modelParameters};
    }
    std::vector<ParameterValues> expansions;
    for (const std::string& name : sourceNames) {
        if (name != defaultSourceName &&
            !std::ranges::contains(configuredSources, name, &InputFormat::name)) {
            throw UsageError("--source: expected {}, or a source whose option gives a file, found “{}”.",
                             defaultSourceName, name);
        }
        ParameterValues& parameters = expansions.emplace_back(modelParameters);
        for (const InputFormatPtr& source : configuredSources) {
            if (source->name != name) {
                parameters.setText(getPathDescriptor(*source).name, "");
            }
        }
        if (!parameters.has(getPathDescriptor(getTaxonomyFormat()))) {
            parameters.setText(getDescriptor(&ModelConfig::extendsDictionary).name, "");
            parameters.setText(getDescriptor(&ModelConfig::language).name, "");
        }
    }
    return expansions;
}

std::vector<ModelConfig> expandModelConfigs(const ParameterValues& modelParameters,
                                            const EvaluationOptions& options) {
    std::vector<ModelConfig> configs;
    const std::vector<std::string> vectorPaths = selectVectorPaths(modelParameters, options.includesDefaults);
    for (const std::string& vectorsPath : vectorPaths) {
        for (ParameterValues& parameters : expandSources(modelParameters, options)) {
            parameters.setText(getPathDescriptor(getVectorsFormat()).name, vectorsPath);
            // The corpus supplies the vectors only of the configuration that has no vector file.
            if (vectorPaths.size() > 1 && !vectorsPath.empty() &&
                !parameters.get(&ModelConfig::usesCorpusPairs)) {
                parameters.setText(getPathDescriptor(getCorpusFormat()).name, "");
            }
            configs.push_back(parameters.parse<ModelConfig>());
        }
    }
    return configs;
}

std::vector<CompositionOptions> expandCompositions(const EvaluationOptions& options) {
    const CompositionOptions defaults;
    const std::vector<RulePtr> rules =
        options.ruleList.rules.empty() ? std::vector{defaults.rule} : options.ruleList.rules;
    const std::vector<ScalingPtr> scalings =
        options.scalings.empty() ? std::vector{defaults.scaling} : options.scalings;
    const std::vector<int> powers = options.powers.empty() ? std::vector{defaults.power} : options.powers;
    std::vector<CompositionOptions> compositions;
    for (const RulePtr& rule : rules) {
        for (const ScalingPtr& scaling : scalings) {
            for (const int power : powers) {
                compositions.push_back({rule, scaling, power});
            }
        }
    }
    return compositions;
}

std::vector<ParameterChoice> getProtocolChoices() {
    std::vector<ParameterChoice> choices;
    for (const ProtocolPtr& protocol : Protocol::getRegistry().getEntries()) {
        choices.push_back({.name = protocol->name, .label = protocol->title});
    }
    return choices;
}

} // namespace

std::vector<ParameterChoice> ParameterCodec<RuleList>::getChoices() {
    return getParameterChoices<RulePtr>();
}

RuleList ParameterCodec<RuleList>::parse(std::string_view text, const ParameterDescriptor& descriptor) {
    return {text == "all" ? getRules() : ParameterCodec<std::vector<RulePtr>>::parse(text, descriptor)};
}

std::string ParameterCodec<RuleList>::format(const RuleList& list, const ParameterDescriptor& descriptor) {
    return ParameterCodec<std::vector<RulePtr>>::format(list.rules, descriptor);
}

const ParameterSchema<EvaluationOptions>& EvaluationOptions::getSchema() {
    static const ParameterSchema<EvaluationOptions> schema{
        {&EvaluationOptions::measures,
         {.name = "measure",
          .valueName = "LIST",
          .label = "Measures",
          .help = "The measures to evaluate, by default that of the task"}},
        {&EvaluationOptions::ruleList,
         {.name = "compose",
          .valueName = "LIST",
          .label = "Rules",
          .help =
              "The composition rules to evaluate, or all; by default " + CompositionOptions().rule->name}},
        {&EvaluationOptions::scalings,
         {.name = "scale",
          .valueName = "LIST",
          .label = "Scalings",
          .help = "The scalings to evaluate, by default " + CompositionOptions().scaling->name}},
        {&EvaluationOptions::powers,
         {.name = "power",
          .valueName = "LIST",
          .label = "Powers",
          .help = "The tensor powers to evaluate, by default 1",
          .minimum = 1,
          .maximum = maxTensorPower}},
        {&EvaluationOptions::sourceNames,
         {.name = "source",
          .valueName = "LIST",
          .label = "Sources",
          .help = "The sources of instances to evaluate, by option name, as in wordnet,hearst"}},
        {&EvaluationOptions::includesDefaults,
         {.name = "with-defaults",
          .label = "With defaults",
          .help = "Also evaluate the definition vectors and WordNet"}},
        {&EvaluationOptions::seed,
         {.name = "seed",
          .valueName = "N",
          .label = "Seed",
          .help = "The seed of the splits, the resamples and the random-vector control",
          .minimum = 0,
          .maximum = std::numeric_limits<int>::max()}},
        {&EvaluationOptions::excludesControls,
         {.name = "no-controls",
          .label = "No controls",
          .help = "Omit the look-up baseline and the random-vector control"}},
    };
    return schema;
}

const ParameterSchema<VectorFileOptions>& VectorFileOptions::getSchema() {
    static const ParameterSchema<VectorFileOptions> schema{
        {&VectorFileOptions::paths,
         {.name = getVectorsFormat().name,
          .valueName = "FILE",
          .label = getVectorsFormat().title,
          .help = std::format("The vectors to evaluate; it may be repeated, and “{}” selects the default",
                              definitionVectorsName),
          .separator = '\n',
          .isRepeatable = true,
          .isPath = true}},
    };
    return schema;
}

const ParameterSchema<TestSetOptions>& TestSetOptions::getSchema() {
    static const ParameterSchema<TestSetOptions> schema{
        {&TestSetOptions::protocol,
         {.name = "task",
          .valueName = "TASK",
          .label = "Task",
          .help = "How the test set is read and scored",
          .choices = getProtocolChoices()}},
        {&TestSetOptions::dataset},
        {&TestSetOptions::evaluation},
    };
    return schema;
}

EvaluationPlan buildEvaluationPlan(std::vector<DatasetPtr> datasets, const ParameterValues& modelParameters,
                                   const EvaluationOptions& options) {
    EvaluationPlan plan{.datasets = std::move(datasets),
                        .modelConfigs = expandModelConfigs(modelParameters, options),
                        .compositions = expandCompositions(options),
                        .measures = options.measures,
                        .includesControls = !options.excludesControls,
                        .seed = options.seed};
    if (plan.measures.empty()) {
        // A task's default measure may ignore the composition, and then could not distinguish several.
        const std::string& taskMeasureName = plan.datasets.front()->protocol->defaultMeasureName;
        const bool needsOperators = plan.compositions.size() > 1 || plan.compositions.front().power > 1;
        plan.measures = {getMeasure(needsOperators ? "k_E" : taskMeasureName)};
    }
    for (const CompositionOptions& composition : plan.compositions) {
        requireAvailableAtPower(plan.measures, composition.power);
    }
    return plan;
}

EvaluationPlan buildEvaluationPlan(const Model& model, const TestSetOptions& options) {
    constexpr std::size_t practiceTruePairCount = 200;
    if (options.protocol->preprocessing == Preprocessing::Sentences) {
        throw UsageError("The task {} gives relations, not scores, so it has no curve.",
                         options.protocol->name);
    }
    const ParameterValues modelParameters = ParameterValues::serialize(model.getConfig());
    if (!options.dataset.path.empty()) {
        return buildEvaluationPlan({readDataset(options.protocol, options.dataset, {getCurrentStopToken()})},
                                   modelParameters, options.evaluation);
    }
    if (options.protocol->preprocessing != Preprocessing::Parsed) {
        throw UsageError("The task {} needs a file.", options.protocol->name);
    }
    EvaluationOptions evaluation = options.evaluation;
    if (evaluation.measures.empty()) {
        // The task's default measure reads the links from which the labels are generated.
        evaluation.measures = {getMeasure("k_E")};
        if (!model.getConfig().inlineModel &&
            std::ranges::all_of(evaluation.powers, [](int power) { return power == 1; })) {
            evaluation.measures.push_back(getMeasure("fit"));
        }
    }
    return buildEvaluationPlan({generatePracticeDataset(model, practiceTruePairCount, evaluation.seed)},
                               modelParameters, evaluation);
}

} // namespace loewner
