#include "app/bash_completion.h"
#include "app/command.h"
#include "app/manual_page.h"
#include "app/terminal.h"
#include "core/base/output_file.h"

namespace loewner {
namespace {

struct GeneratedFile {
    std::string_view name;
    std::string_view help;
    std::string (*generate)();
};

constexpr std::array generatedFiles{
    GeneratedFile{"man", "The manual page, in roff", generateManualPage},
    GeneratedFile{"bash", "The completion script for bash", generateBashCompletion},
};

ArgumentChoices getGeneratedFileChoices() {
    ArgumentChoices result{.heading = "Files"};
    for (const GeneratedFile& file : generatedFiles) {
        result.choices.push_back({.name = std::string(file.name), .help = std::string(file.help)});
    }
    return result;
}

void runGenerateCommand(Invocation& invocation) {
    const std::string text =
        findEntryByName(generatedFiles, invocation.arguments[0], "generated file").generate();
    if (invocation.hasOutputPath()) {
        writeFile(invocation.getOutputPath(), text);
    } else {
        printOutput(text);
    }
}

} // namespace

Command createGenerateCommand() {
    return {.name = "generate",
            .arguments = {"man|bash", 1, 1},
            .summary = "Print the manual page or the shell completion",
            .outputHelp = "Write to this file instead",
            .getFirstArgumentChoices = getGeneratedFileChoices,
            .run = runGenerateCommand};
}

} // namespace loewner
