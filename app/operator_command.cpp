#include "app/command.h"
#include "app/terminal.h"
#include "core/analysis/profile.h"
#include "core/formats/matrix_format.h"
#include "core/report/profile_report.h"
#include "core/syntax/parser.h"

namespace loewner {
namespace {

void runOperatorCommand(Invocation& invocation) {
    const std::string path = invocation.getOutputPath();
    const auto composition = invocation.parameters.parse<CompositionOptions>();
    const ModelPtr model = invocation.loadModel();
    const auto [matrix, appliedScaling] =
        computeStandaloneMatrix(*model, parsePhrase(*model, invocation.arguments[0]), composition);
    writeMatrix(matrix, path);
    if (invocation.isJsonRequested()) {
        printJson(appliedScalingToJson(appliedScaling));
    } else if (!appliedScaling.scaling->isIdentity) {
        printDiagnostic(formatAppliedScaling(appliedScaling));
    }
}

} // namespace

Command createOperatorCommand() {
    return {.name = "operator",
            .arguments = {"PHRASE", 1, 1},
            .summary = "Write the matrix of a word or a phrase",
            .outputHelp = "A .npy or .csv file",
            .validateOutputSuffix = [](const std::string& path) { getMatrixFormat(path); },
            .run = runOperatorCommand};
}

} // namespace loewner
