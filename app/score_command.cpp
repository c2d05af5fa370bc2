#include "app/command.h"
#include "app/terminal.h"
#include "core/base/output_guard.h"
#include "core/formats/table_format.h"
#include "core/report/scored_table_report.h"

namespace loewner {
namespace {

void runScoreCommand(Invocation& invocation) {
    const auto options = invocation.parameters.parse<ScoreOptions>();
    // Loading the model can be slow.
    declareInputFile(invocation.arguments[0]);
    const ModelPtr model = invocation.loadModel();
    const TaskContext context = createTerminalContext();
    ScoredTable result = scoreTable(*model, invocation.arguments[0], options, context);
    // With --measure, the table gains exactly the requested columns.
    if (invocation.isJsonRequested() || options.measures.empty()) {
        result.answers = answerPairs(*model, result.pairs, context);
    }
    printDiagnostic(formatCoverage(result));
    if (invocation.hasOutputPath()) {
        writeTable(buildScoreTable(result), invocation.getOutputPath());
    }
    if (invocation.isJsonRequested()) {
        printJson(buildScoreJson(result));
    } else if (!invocation.hasOutputPath()) {
        printOutput(formatTableAsCsv(buildScoreTable(result)));
    }
}

} // namespace

Command createScoreCommand() {
    return {.name = "score",
            .arguments = {"FILE", 1, 1},
            .summary = "Append a column for each measure to a table of pairs, and print it as CSV",
            .getDescriptors = getDescriptors<ScoreOptions>,
            .outputHelp = "Write the table to a .csv, .md or .tex file instead",
            .validateOutputSuffix = [](const std::string& path) { getTableFormat(path); },
            .run = runScoreCommand};
}

} // namespace loewner
