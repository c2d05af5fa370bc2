#include "app/command.h"
#include "app/terminal.h"
#include "core/formats/table_format.h"
#include "core/report/reproduction_report.h"

namespace loewner {
namespace {

void runReproduceCommand(Invocation& invocation) {
    requireFirstPower({.power = invocation.parameters.get(&CompositionOptions::power)}, "A published table");
    auto options = invocation.parameters.parse<ReproductionOptions>();
    options.table = PublishedTable::getRegistry().get(invocation.arguments[0]);
    const ReproductionResult result =
        reproduceTable(invocation.loadModel(), options, createTerminalContext());
    if (invocation.hasOutputPath()) {
        writeTable(buildReproductionTable(result), invocation.getOutputPath());
    }
    if (invocation.isJsonRequested()) {
        printJson(buildReproductionJson(result));
    } else {
        printOutput(formatTableAsText(buildReproductionTable(result)));
    }
}

} // namespace

Command createReproduceCommand() {
    return {.name = "reproduce",
            .arguments = {"TABLE", 1, 1},
            .summary = "Recompute a table of the paper or the talk, beside the published values",
            .getDescriptors =
                [] { return ParameterDescriptors{&getDescriptor(&ReproductionOptions::dataDirectory)}; },
            .outputHelp = "Also write the table to a .csv, .md or .tex file",
            .validateOutputSuffix = [](const std::string& path) { getTableFormat(path); },
            .getFirstArgumentChoices =
                [] { return ArgumentChoices{"Tables", getParameterChoices<PublishedTablePtr>()}; },
            .run = runReproduceCommand};
}

} // namespace loewner
