#include "app/command_line_parser.h"

#include "app/command_options.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/evaluation/evaluation_plan.h"

#include <CLI/CLI.hpp>

namespace loewner {
namespace {

struct OptionOccurrences {
    /// The command's descriptor, if it replaces a common one.
    const ParameterDescriptor* descriptor = nullptr;
    std::vector<std::string> values;
};

/// By option name. An option may occur both before and after the command's name.
using OptionOccurrenceMap = std::map<std::string, OptionOccurrences>;

void addParserOptions(CLI::App& parser, const std::vector<CommandOption>& options, const std::string& group,
                      OptionOccurrenceMap& occurrencesByName) {
    for (const CommandOption& option : options) {
        OptionOccurrences& occurrences = occurrencesByName[option.descriptor->name];
        occurrences.descriptor = option.descriptor;
        const auto addValue = [&occurrences](const std::string& value) {
            if (value.empty()) {
                throw UsageError("--{} needs a value.", occurrences.descriptor->name);
            }
            occurrences.values.push_back(value);
        };
        const std::string flags = joinStrings(option.flags, ",");
        if (option.descriptor->isFlag()) {
            parser.add_flag_callback(flags, [addValue] { addValue("true"); }, option.help)->group(group);
        } else {
            parser.add_option(flags, option.help)
                ->type_name(option.descriptor->valueName)
                ->take_all()
                ->each(addValue)
                ->group(group);
        }
    }
}

/// A repeatable option keeps every value, and any other option its last.
ParameterValues collectParameterValues(const OptionOccurrenceMap& occurrencesByName) {
    ParameterValues parameters;
    for (const auto& [name, occurrences] : occurrencesByName) {
        const auto& [descriptor, values] = occurrences;
        if (descriptor->isRepeatable) {
            parameters.setText(name, joinStrings(values, {&descriptor->separator, 1}));
        } else if (values.size() > 1 && name == getDescriptor(&VectorFileOptions::paths).name) {
            // A user who has seen it repeated would expect every file to be used.
            throw UsageError("Only evaluate takes --{} more than once.", name);
        } else if (!values.empty()) {
            parameters.setText(name, values.back());
        }
    }
    return parameters;
}

void validateArgumentCount(const Command& command, std::size_t argumentCount) {
    const auto& [syntax, minCount, maxCount] = command.arguments;
    if (argumentCount < minCount || argumentCount > maxCount) {
        throw UsageError("{}: expected {}, found {}. Put a phrase of several words in quotes.", command.name,
                         syntax.empty() ? "no arguments" : syntax, formatCount(argumentCount, "argument"));
    }
}

/// The window takes at most one project file. Any other argument is reported as an unknown command.
void validateWindowArguments(const std::vector<std::string>& arguments) {
    if (arguments.size() > 1 || (arguments.size() == 1 && !arguments[0].ends_with(".loewner"))) {
        throwUnknownName("command", arguments[0], Command::getRegistry().getNames());
    }
}

} // namespace

std::optional<ParsedCommandLine> parseCommandLine(int argc, char** argv) {
    ParsedCommandLine result;
    std::vector<std::string>& arguments = result.invocation.arguments;
    OptionOccurrenceMap occurrencesByName;

    CLI::App parser(
        "Loewner: words as positive operators. With no command, or with a project, it opens the window.",
        "loewner");
    parser.set_version_flag("--version", "Loewner " LOEWNER_VERSION);
    parser.require_subcommand(0, 1);
    parser.add_option("PROJECT", arguments, "A .loewner file to open");
    addParserOptions(parser, getCommonOptions(), "Common options", occurrencesByName);
    for (const CommandPtr& command : Command::getRegistry().getEntries()) {
        CLI::App* commandParser = parser.add_subcommand(command->name, command->summary);
        // Only the selected command builds its schemas and options.
        commandParser->preparse_callback([&, command, commandParser](std::size_t) {
            result.command = command;
            commandParser->footer(formatArgumentChoices(*command));
            commandParser->add_option("ARGUMENTS", arguments, command->arguments.syntax)->type_name("");
            addParserOptions(*commandParser, getCommandOptions(*command), "Options", occurrencesByName);
            addParserOptions(*commandParser, getCommonOptions(command.get()), "Common options",
                             occurrencesByName);
        });
    }
    try {
        parser.parse(argc, argv);
    } catch (const CLI::Success& request) {
        parser.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw UsageError("{}. See --help.", error.what());
    }

    result.invocation.parameters = collectParameterValues(occurrencesByName);
    // Rejects an unknown measure, even if the command uses none.
    result.invocation.parameters.parse<CommonOptions>();
    if (result.command) {
        validateArgumentCount(*result.command, arguments.size());
    } else {
        validateWindowArguments(arguments);
    }
    return result;
}

} // namespace loewner
