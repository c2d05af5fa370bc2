#include "app/manual_page.h"

#include "app/command_options.h"
#include "core/base/text.h"

#include <QString>

#include <format>

namespace loewner {
namespace {

std::string escapeRoff(const std::string& text) {
    return QString::fromStdString(text).replace("\\", "\\e").replace("-", "\\-").toStdString();
}

std::string formatManualOptions(const std::vector<CommandOption>& options) {
    std::string text;
    for (const CommandOption& option : options) {
        text += std::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", escapeRoff(joinStrings(option.flags, ", ")),
                            option.descriptor->valueName, escapeRoff(option.help));
    }
    return text;
}

std::string formatManualCommand(const Command& command) {
    std::string text =
        std::format(".SS {} {}\n{}\n{}", command.name, escapeRoff(command.arguments.syntax),
                    escapeRoff(command.summary), formatManualOptions(getCommandOptions(command)));
    if (const std::string choices = formatArgumentChoices(command); !choices.empty()) {
        text += std::format(".PP\n.nf\n{}\n.fi\n", escapeRoff(choices));
    }
    return text;
}

} // namespace

std::string generateManualPage() {
    std::string commandSections;
    for (const CommandPtr& command : Command::getRegistry().getEntries()) {
        commandSections += formatManualCommand(*command);
    }
    return std::format(R"(.TH LOEWNER 1 "" "Loewner {}"
.SH NAME
loewner \- a workbench for words as positive operators
.SH SYNOPSIS
.B loewner
[\fIPROJECT\fR] [\fIOPTION\fR...]
.br
.B loewner
\fICOMMAND\fR \fIARGUMENT\fR... [\fIOPTION\fR...]
.SH DESCRIPTION
A word is a positive matrix, and "A is a kind of B" is the Löwner order, after Martha Lewis (RANLP 2019).
With no command, the window opens, and its Help menu has the whole manual.
A phrase is one argument: dog, dog.n.01, "cats chase small mice".
.SH COMMANDS
{}.SH OPTIONS
{}.SH EXIT STATUS
0 for success, 1 for invalid input, 2 for invalid usage.
.SH ENVIRONMENT
.TP
.B LOEWNER_THREADS
The number of threads. The default is the number of cores.
.SH FILES
.TP
.I ~/.cache/loewner
The cache. It is safe to delete.
.TP
.I ~/.local/share/loewner
Downloads, and autosaved copies of unsaved projects.
)",
                       LOEWNER_VERSION, commandSections, formatManualOptions(getCommonOptions()));
}

} // namespace loewner
