#include "app/command.h"
#include "app/terminal.h"
#include "core/base/error.h"
#include "core/formats/table_format.h"
#include "core/report/evaluation_report.h"
#include "core/report/inference_evaluation_report.h"

namespace loewner {
namespace {

struct EvaluateCommandOptions {
    /// The controls double the run time, and a script that reads one value does not need them.
    bool includesControlsInJson = false;

    static const ParameterSchema<EvaluateCommandOptions>& getSchema() {
        static const ParameterSchema<EvaluateCommandOptions> schema{
            {&EvaluateCommandOptions::includesControlsInJson,
             {.name = "controls",
              .help = "Run the look-up baseline and the random-vector control with --json too"}},
        };
        return schema;
    }
};

ParameterDescriptors getEvaluateDescriptors() {
    ParameterDescriptors descriptors =
        getDescriptors<VectorFileOptions, DatasetOptions, EvaluationOptions, EvaluateCommandOptions>();
    // The paths are positional arguments.
    std::erase(descriptors, &getDescriptor(&DatasetOptions::path));
    return descriptors;
}

void runInferenceEvaluation(Invocation& invocation) {
    const ParameterValues& parameters = invocation.parameters;
    const auto options = parameters.parse<EvaluationOptions>();
    for (const ParameterDescriptor* descriptor : getDescriptors<EvaluationOptions>()) {
        if (descriptor != &getDescriptor(&EvaluationOptions::seed) &&
            descriptor != &getDescriptor(&EvaluationOptions::excludesControls) &&
            parameters.has(*descriptor)) {
            throw UsageError("--{} does not apply to the task nli, whose proofs compare words alone.",
                             descriptor->name);
        }
    }
    const TaskContext context = createTerminalContext();
    auto datasetOptions = parameters.parse<DatasetOptions>();
    std::vector<InferenceDataset> datasets;
    for (const std::string& path : std::span(invocation.arguments).subspan(1)) {
        datasetOptions.path = path;
        datasets.push_back(readInferenceDataset(datasetOptions, context));
    }
    const ModelPtr model = invocation.loadModel();
    std::vector<InferenceEvaluation> evaluations;
    evaluations.reserve(datasets.size());
    for (InferenceDataset& dataset : datasets) {
        evaluations.push_back(evaluateInference(*model, std::move(dataset), options.seed, context));
    }
    if (invocation.hasOutputPath()) {
        writeTable(buildInferenceTable(evaluations), invocation.getOutputPath());
    }
    if (invocation.isJsonRequested()) {
        printDiagnostic(formatInferenceCoverage(evaluations.front()));
        printJson(buildInferenceJson(evaluations));
    } else {
        printOutput(formatTableAsText(buildInferenceTable(evaluations)));
    }
}

void runEvaluateCommand(Invocation& invocation) {
    const ParameterValues& parameters = invocation.parameters;
    const ProtocolPtr protocol = getProtocol(invocation.arguments[0]);
    if (protocol->preprocessing == Preprocessing::Sentences) {
        runInferenceEvaluation(invocation);
        return;
    }
    auto datasetOptions = parameters.parse<DatasetOptions>();
    std::vector<DatasetPtr> datasets;
    for (const std::string& path : std::span(invocation.arguments).subspan(1)) {
        datasetOptions.path = path;
        datasets.push_back(readDataset(protocol, datasetOptions, createTerminalContext()));
    }
    auto options = parameters.parse<EvaluationOptions>();
    if (invocation.isJsonRequested() && !parameters.get(&EvaluateCommandOptions::includesControlsInJson)) {
        options.excludesControls = true;
    }

    const std::vector<EvaluationResult> results = runEvaluation(
        buildEvaluationPlan(std::move(datasets), parameters, options), nullptr, createTerminalContext());
    if (!results.front().value) {
        throw Error("{}", formatEvaluationFailure(results.front()));
    }
    if (invocation.hasOutputPath()) {
        writeTable(buildEvaluationTable(results), invocation.getOutputPath());
    }
    if (invocation.isJsonRequested()) {
        printDiagnostic(formatCoverage(results.front()));
        printJson(buildEvaluationJson(results));
    } else {
        printOutput(formatTableAsText(buildEvaluationTable(results)));
    }
}

} // namespace

Command createEvaluateCommand() {
    return {.name = "evaluate",
            .arguments = {"TASK FILE…", 2, ArgumentSpec::unlimitedCount},
            .summary = "Evaluate measures, rules and models on test sets",
            .getDescriptors = getEvaluateDescriptors,
            .outputHelp = "Also write the table to a .csv, .md or .tex file",
            .validateOutputSuffix = [](const std::string& path) { getTableFormat(path); },
            .getFirstArgumentChoices =
                [] { return ArgumentChoices{"Tasks", getParameterChoices<ProtocolPtr>()}; },
            .run = runEvaluateCommand};
}

} // namespace loewner
