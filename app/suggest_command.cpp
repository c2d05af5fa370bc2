#include "app/command.h"
#include "app/terminal.h"
#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/formats/table_format.h"
#include "core/report/link_export.h"
#include "core/report/suggestion_report.h"

namespace loewner {
namespace {

struct SuggestCommandOptions {
    SuggestOptions suggestion;
    bool listsAcceptedLinks = false;
    std::optional<int> validationSeed;

    static const ParameterSchema<SuggestCommandOptions>& getSchema() {
        static const ParameterSchema<SuggestCommandOptions> schema{
            {&SuggestCommandOptions::suggestion},
            {&SuggestCommandOptions::listsAcceptedLinks,
             {.name = "accepted", .help = "Write the links of --link to the file of -o instead"}},
            {&SuggestCommandOptions::validationSeed,
             {.name = "validate",
              .valueName = "SEED",
              .help = "Remove a fifth of the leaves, and report how often their parents are suggested",
              .minimum = 0}},
        };
        return schema;
    }
};

void writeLinks(const Lexicon& lexicon, std::span<const ExportedLink> links, const ResultTable& table,
                const std::string& path) {
    if (isSkosPath(path)) {
        writeFile(path, formatLinksAsSkos(lexicon, links));
    } else {
        writeTable(table, path);
    }
}

void runLinkValidation(Invocation& invocation, const std::string& rootTerm, int seed) {
    const TaskContext context = createTerminalContext();
    const LinkValidation validation =
        validateSuggestions(holdOutLeaves(*invocation.loadModel(), rootTerm, seed, context), context);
    if (invocation.hasOutputPath()) {
        writeTable(buildValidationTable(validation), invocation.getOutputPath());
    }
    if (invocation.isJsonRequested()) {
        printJson(validationToJson(validation));
    } else {
        printOutput(formatTableAsText(buildValidationTable(validation)));
    }
}

void runSuggestCommand(Invocation& invocation) {
    const auto options = invocation.parameters.parse<SuggestCommandOptions>();
    if (std::ranges::count(std::array{options.listsAcceptedLinks, options.validationSeed.has_value(),
                                      !invocation.arguments.empty()},
                           true) > 1) {
        throw UsageError("Pass only one of --accepted, --validate and terms.");
    }
    if (options.validationSeed) {
        runLinkValidation(invocation, options.suggestion.rootTerm, *options.validationSeed);
        return;
    }
    const ModelPtr model = invocation.loadModel();
    const Lexicon& lexicon = model->getLexicon();
    if (options.listsAcceptedLinks) {
        const std::vector<ExportedLink> links = listAcceptedLinks(lexicon);
        writeLinks(lexicon, links, buildLinkTable(links), invocation.getOutputPath());
        return;
    }
    const LinkSuggestions suggestions =
        suggestLinks(model, invocation.arguments, options.suggestion, createTerminalContext());
    const ResultTable table = buildSuggestionTable(lexicon, suggestions.links);
    printDiagnostic(formatSuggestionCoverage(suggestions));
    if (invocation.hasOutputPath()) {
        writeLinks(lexicon, toExportedLinks(suggestions.links), table, invocation.getOutputPath());
    }
    if (invocation.isJsonRequested()) {
        printJson(suggestionsToJson(lexicon, suggestions));
    } else if (!invocation.hasOutputPath()) {
        printOutput(formatTableAsText(table));
    }
}

} // namespace

Command createSuggestCommand() {
    return {.name = "suggest",
            .arguments = {"[TERM…]", 0, ArgumentSpec::unlimitedCount},
            .summary =
                "List the likeliest missing links of a taxonomy, or the likeliest parents of new terms",
            .getDescriptors = getDescriptors<SuggestCommandOptions>,
            .outputHelp = "Write the links to a .csv, .md or .tex file, or as SKOS to a .ttl file, instead",
            .validateOutputSuffix = [](const std::string& path) { isSkosPath(path); },
            .run = runSuggestCommand};
}

} // namespace loewner
