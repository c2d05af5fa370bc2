#include "app/command_options.h"

#include "core/base/text.h"

#include <algorithm>
#include <format>

namespace loewner {
namespace {

std::string formatOptionHelp(const ParameterDescriptor& descriptor) {
    std::string help = descriptor.help;
    if (help.ends_with('.')) {
        help.pop_back();
    }
    if (!descriptor.choices.empty()) {
        help += ". Values: " + joinStrings(getEntryNames(descriptor.choices), ", ");
    }
    if (!descriptor.defaultText.empty()) {
        help += std::format(" (default: {})", descriptor.defaultText);
    }
    return help;
}

std::vector<CommandOption> createCommandOptions(const ParameterDescriptors& descriptors) {
    std::vector<CommandOption> options;
    options.reserve(descriptors.size());
    for (const ParameterDescriptor* descriptor : descriptors) {
        options.push_back({descriptor, {"--" + descriptor->name}, formatOptionHelp(*descriptor)});
    }
    return options;
}

ParameterDescriptors getDeclaredDescriptors(const Command* command) {
    return command && command->getDescriptors ? command->getDescriptors() : ParameterDescriptors();
}

} // namespace

ParameterDescriptors getCommonDescriptors() {
    return getDescriptors<ModelConfig, CompositionOptions, CommonOptions>();
}

ParameterDescriptors excludeDescriptors(ParameterDescriptors descriptors,
                                        const ParameterDescriptors& excluded) {
    std::erase_if(descriptors, [&](const ParameterDescriptor* descriptor) {
        return std::ranges::contains(excluded, descriptor->name, &ParameterDescriptor::name);
    });
    return descriptors;
}

std::vector<CommandOption> getCommonOptions(const Command* command) {
    return createCommandOptions(excludeDescriptors(getCommonDescriptors(), getDeclaredDescriptors(command)));
}

std::vector<CommandOption> getCommandOptions(const Command& command) {
    std::vector<CommandOption> options = createCommandOptions(getDeclaredDescriptors(&command));
    if (!command.outputHelp.empty()) {
        const ParameterDescriptor& output = getDescriptor(&OutputOptions::path);
        options.insert(options.begin(), {&output, {"-o", "--" + output.name}, command.outputHelp});
    }
    return options;
}

std::string formatArgumentChoices(const Command& command) {
    if (!command.getFirstArgumentChoices) {
        return "";
    }
    const auto [heading, choices] = command.getFirstArgumentChoices();
    std::string text = heading + ":";
    for (const ParameterChoice& choice : choices) {
        text += std::format("\n  {:<24}{}", choice.name, choice.help);
    }
    return text;
}

} // namespace loewner
