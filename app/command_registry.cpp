#include "app/command.h"

namespace loewner {

// Each is defined in NAME_command.cpp.
Command createSpectrumCommand();
Command createMembersCommand();
Command createCompareCommand();
Command createRankCommand();
Command createSuggestCommand();
Command createScoreCommand();
Command createEvaluateCommand();
Command createReproduceCommand();
Command createExportCommand();
Command createOperatorCommand();
Command createVectorsCommand();
Command createDataCommand();
Command createGenerateCommand();

const Registry<Command>& Command::getRegistry() {
    static const Registry<Command> registry(
        "command",
        {createSpectrumCommand(), createMembersCommand(), createCompareCommand(), createRankCommand(),
         createSuggestCommand(), createScoreCommand(), createEvaluateCommand(), createReproduceCommand(),
         createExportCommand(), createOperatorCommand(), createVectorsCommand(), createDataCommand(),
         createGenerateCommand()});
    return registry;
}

} // namespace loewner
