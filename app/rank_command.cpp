#include "app/command.h"
#include "app/terminal.h"
#include "core/report/ranking_report.h"

namespace loewner {
namespace {

void runRankCommand(Invocation& invocation) {
    const auto options = invocation.parameters.parse<RankOptions>();
    const ModelPtr model = invocation.loadModel();
    const std::vector<RankedWord> words =
        rankWords(*model, parseTerm(*model, invocation.arguments[0]), options, createTerminalContext());
    if (invocation.isJsonRequested()) {
        printJson(rankingToJson(words, *options.measure));
    } else {
        printOutput(formatTableAsText(buildRankTable(words, *options.measure)));
    }
}

} // namespace

Command createRankCommand() {
    return {.name = "rank",
            .arguments = {"WORD", 1, 1},
            .summary = "Search the whole lexicon for the words below or above a word",
            .getDescriptors = getDescriptors<RankOptions>,
            .run = runRankCommand};
}

} // namespace loewner
