#include "app/command.h"
#include "app/terminal.h"
#include "core/report/comparison_report.h"

namespace loewner {
namespace {

void runCompareCommand(Invocation& invocation) {
    const auto composition = invocation.parameters.parse<CompositionOptions>();
    const ModelPtr model = invocation.loadModel();
    const std::vector<std::string>& arguments = invocation.arguments;
    const auto [textA, textB] =
        arguments.size() == 1 ? splitClaim(*model, arguments[0]) : std::array{arguments[0], arguments[1]};
    const auto [premise, conclusion] = parsePhrasePair(*model, textA, textB);
    const ComparisonAnswer answer = decideAnswer(*model, premise, conclusion);
    std::optional<PhraseComparison> comparison;
    std::optional<ComparisonResult> usedSenses;
    if (answer.hasOperators) {
        comparison.emplace(*model, premise, conclusion, composition);
        usedSenses = compareUsedSenses(*model, answer, composition);
    }
    const ComparisonResult result = comparison ? comparePhrases(*comparison, answer)
                                               : compareWithoutOperators(*model, answer, composition);
    if (invocation.isJsonRequested()) {
        printJson(comparisonToJson(*model, result, usedSenses));
    } else {
        printOutput(formatComparison(
            *model, result, comparison ? explainComparison(*comparison, result) : ComparisonExplanation(),
            usedSenses));
    }
}

} // namespace

Command createCompareCommand() {
    return {.name = "compare",
            .arguments = {"PHRASE [PHRASE]", 1, 2},
            .summary = "Decide whether the first phrase entails the second, or answer one question, and "
                       "explain the result",
            .run = runCompareCommand};
}

} // namespace loewner
