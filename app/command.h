#pragma once

#include "app/invocation.h"
#include "core/base/registry.h"

namespace loewner {

/// The positional arguments of a command.
struct ArgumentSpec {
    static constexpr std::size_t unlimitedCount = SIZE_MAX;

    /// For help text: "TASK FILE…".
    std::string syntax;
    std::size_t minCount = 0;
    std::size_t maxCount = 0;
};

/// The valid values of a positional argument.
struct ArgumentChoices {
    /// In help text: "Tasks".
    std::string heading;
    std::vector<ParameterChoice> choices;
};

/// One entry generates the command's parser, help, manual section and shell completion. The functions are
/// called only for the command in use, so other commands cost no start-up time.
struct Command {
    std::string name;
    ArgumentSpec arguments;
    std::string summary;
    /// Optional. Each replaces the common option of the same name.
    ParameterDescriptors (*getDescriptors)() = nullptr;
    /// The help of -o. If empty, the command does not have that option.
    std::string outputHelp;
    /// Optional. Throws if the command has no format for the suffix of -o.
    void (*validateOutputSuffix)(const std::string& path) = nullptr;
    /// Optional. Whether -o names a directory. `run` then calls declareOutputFile for each file in it.
    bool (*hasOutputDirectory)(const Invocation&) = nullptr;
    /// Optional.
    ArgumentChoices (*getFirstArgumentChoices)() = nullptr;
    /// Whether it needs a QApplication. That runs offscreen.
    bool usesWidgets = false;
    void (*run)(Invocation&) = nullptr;

    static const Registry<Command>& getRegistry();
};

using CommandPtr = std::shared_ptr<const Command>;

} // namespace loewner
