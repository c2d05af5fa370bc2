#include "app/command.h"
#include "app/terminal.h"
#include "core/report/profile_report.h"
#include "core/syntax/parser.h"

namespace loewner {
namespace {

void runSpectrumCommand(Invocation& invocation) {
    constexpr std::size_t maxEigenvectorCount = 12;
    const auto composition = invocation.parameters.parse<CompositionOptions>();
    const ModelPtr model = invocation.loadModel();
    const OperatorProfile profile =
        buildProfile(*model, parsePhrase(*model, invocation.arguments[0]), composition);
    if (invocation.isJsonRequested()) {
        printJson(profileToJson(profile));
    } else {
        printOutput(
            formatProfile(*model, profile, findLeadingEigenvectors(*model, profile, maxEigenvectorCount)));
    }
}

} // namespace

Command createSpectrumCommand() {
    return {.name = "spectrum",
            .arguments = {"PHRASE", 1, 1},
            .summary = "Print the eigenvalues of a word or a phrase",
            .run = runSpectrumCommand};
}

} // namespace loewner
