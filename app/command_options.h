#pragma once

// The options of the commands, in the form that the parser, the manual page and the completion share.

#include "app/command.h"

namespace loewner {

struct CommandOption {
    const ParameterDescriptor* descriptor = nullptr;
    /// "-o", "--output"
    std::vector<std::string> flags;
    /// With the choices and the default, and without a final full stop.
    std::string help;
};

/// Those of ModelConfig, CompositionOptions and CommonOptions.
ParameterDescriptors getCommonDescriptors();

/// `descriptors` without those whose name occurs in `excluded`.
ParameterDescriptors excludeDescriptors(ParameterDescriptors descriptors,
                                        const ParameterDescriptors& excluded);

/// The common options, apart from those that `command` replaces. `command` may be null.
std::vector<CommandOption> getCommonOptions(const Command* command = nullptr);
/// The options that `command` declares.
std::vector<CommandOption> getCommandOptions(const Command& command);

/// The list of the first argument's choices that ends the command's help. It may be empty.
std::string formatArgumentChoices(const Command& command);

} // namespace loewner
