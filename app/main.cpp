#include "app/command_line_parser.h"
#include "app/command_options.h"
#include "app/terminal.h"
#include "app/window.h"
#include "core/base/error.h"
#include "core/base/output_guard.h"
#include "core/report/word_error_report.h"

#include <QApplication>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <ranges>

namespace loewner {
namespace {

constexpr int inputErrorExitStatus = 1;
constexpr int usageErrorExitStatus = 2;

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

/// Rejects an invalid -o before the command starts.
void validateOutput(const Command& command, const Invocation& invocation) {
    if (!invocation.hasOutputPath() ||
        (command.hasOutputDirectory && command.hasOutputDirectory(invocation))) {
        return;
    }
    const std::string outputPath = invocation.getOutputPath();
    if (command.validateOutputSuffix) {
        command.validateOutputSuffix(outputPath);
    }
    declareOutputFile(outputPath);
    // The readers declare their inputs too, but possibly after slow work.
    std::vector<CommandOption> options = getCommonOptions(&command);
    options.append_range(getCommandOptions(command));
    for (const CommandOption& option : options) {
        const ParameterDescriptor& descriptor = *option.descriptor;
        if (descriptor.isPath && &descriptor != &getDescriptor(&OutputOptions::path) &&
            invocation.parameters.has(descriptor)) {
            const std::string text = invocation.parameters.getText(descriptor);
            for (const auto path :
                 std::views::split(text, descriptor.isRepeatable ? descriptor.separator : '\0')) {
                declareInputFile(std::ranges::to<std::string>(path));
            }
        }
    }
}

/// Returns the exit status.
int runProgram(int argc, char** argv) {
    std::optional<ParsedCommandLine> commandLine = parseCommandLine(argc, argv);
    if (!commandLine) {
        return 0;
    }
    auto& [command, invocation] = *commandLine;
    // Qt receives only the program name, so that it interprets none of the options.
    int qtArgumentCount = 1;
    if (!command) {
        if (!hasDisplay()) {
            throw Error("There is no display for the window. Start it from a desktop, or see --help for the "
                        "commands.");
        }
        const QApplication application(qtArgumentCount, argv);
        return runWindow(invocation);
    }
    std::unique_ptr<QCoreApplication> application;
    if (command->usesWidgets) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("QT_LOGGING_RULES", "default.warning=false");
        application = std::make_unique<QApplication>(qtArgumentCount, argv);
    } else {
        application = std::make_unique<QCoreApplication>(qtArgumentCount, argv);
    }
    validateOutput(*command, invocation);
    try {
        command->run(invocation);
    } catch (const WordError& error) {
        throw appendReadReports(error, invocation.readReports);
    }
    std::ranges::for_each(invocation.readReports, printDiagnostic);
    return 0;
}

} // namespace
} // namespace loewner

int main(int argc, char** argv) {
    using namespace loewner;
    // A write beyond RLIMIT_FSIZE then fails with EFBIG instead of terminating the process.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return runProgram(argc, argv);
    } catch (const std::exception& error) {
        // Unlike std::print, std::cerr does not throw if the write fails.
        std::cerr << "loewner: " << getErrorMessage(error) << '\n';
        return dynamic_cast<const UsageError*>(&error) ? usageErrorExitStatus : inputErrorExitStatus;
    }
}
