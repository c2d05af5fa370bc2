#include "app/bash_completion.h"

#include "app/command_options.h"
#include "core/base/text.h"

#include <format>

namespace loewner {

std::string generateBashCompletion() {
    // Only the flags that take a value.
    std::map<std::string, std::string> choicesByFlag;
    // Returns the flags, each after a space.
    const auto registerFlags = [&](const std::vector<CommandOption>& options) {
        std::string flagList;
        for (const CommandOption& option : options) {
            for (const std::string& flag : option.flags) {
                flagList += " " + flag;
                if (!option.descriptor->isFlag()) {
                    choicesByFlag[flag] = joinStrings(getEntryNames(option.descriptor->choices), " ");
                }
            }
        }
        return flagList;
    };

    const Registry<Command>& commands = Command::getRegistry();
    std::string commandCases;
    for (const CommandPtr& command : commands.getEntries()) {
        std::vector<CommandOption> options = getCommandOptions(*command);
        // A flag that is also a common one would be offered twice.
        std::erase_if(options, [](const CommandOption& option) {
            return excludeDescriptors({option.descriptor}, getCommonDescriptors()).empty();
        });
        const ArgumentChoices firstArgument =
            command->getFirstArgumentChoices ? command->getFirstArgumentChoices() : ArgumentChoices();
        commandCases +=
            std::format("    {}) flags+='{}' first='{}' ;;\n", command->name, registerFlags(options),
                        joinStrings(getEntryNames(firstArgument.choices), " "));
    }
    const std::string commonFlags = registerFlags(getCommonOptions());
    std::string flagCases;
    for (const auto& [flag, choices] : choicesByFlag) {
        flagCases += std::format("    {}) words='{}' ;;\n", flag, choices);
    }
    return std::format(R"sh(# If no word matches, bash completes file names.
_loewner() {{
    local flags='--help{}' first='' words=''
    case ${{COMP_WORDS[1]}} in
{}    esac
    ((COMP_CWORD == 1)) && words='{}'
    ((COMP_CWORD == 2)) && words=$first
    [[ $2 == -* ]] && words=$flags
    case $3 in
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _loewner loewner
)sh",
                       commonFlags, commandCases, joinStrings(commands.getNames(), " "), flagCases);
}

} // namespace loewner
