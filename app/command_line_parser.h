#pragma once

#include "app/command.h"

#include <optional>

namespace loewner {

struct ParsedCommandLine {
    /// Null selects the window.
    CommandPtr command;
    Invocation invocation;
};

/// For --help and --version, prints the text and returns nullopt. Throws a UsageError for an unknown command,
/// option or measure, and for an invalid argument count.
std::optional<ParsedCommandLine> parseCommandLine(int argc, char** argv);

} // namespace loewner
