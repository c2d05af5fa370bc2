#include "ui/figures/export_command.h"

#include "core/base/text.h"
#include "ui/figures/figure_registry.h"

#include <QRegularExpression>

#include <algorithm>
#include <format>

namespace loewner {
namespace {

std::string quoteShellArgument(const std::string& argument) {
    static const QRegularExpression safePattern(R"(\A[A-Za-z0-9_.,/@+=:-]+\z)");
    QString text = QString::fromStdString(argument);
    return safePattern.match(text).hasMatch() ? argument
                                              : "'" + text.replace("'", "'\\''").toStdString() + "'";
}

/// The descriptor tells a set flag from an option whose value is the word "true".
std::string formatExportOption(const std::string& name, const std::string& text) {
    static const ParameterDescriptors descriptors =
        mergeDescriptors({getDescriptors<ModelConfig>(), getFigureDescriptors()});
    const auto match = std::ranges::find(descriptors, name, &ParameterDescriptor::name);
    const bool isSetFlag = match != descriptors.end() && (*match)->isFlag() && text == "true";
    return isSetFlag ? "--" + name : std::format("--{}={}", name, quoteShellArgument(text));
}

} // namespace

std::string formatExportCommand(const FigureSpec& spec, const ParameterValues& pageParameters,
                                const std::string& outputPath) {
    std::vector<std::string> options{"-o", quoteShellArgument(outputPath)};
    const ParameterValues parameters =
        ParameterValues::serialize(spec.modelConfig).merge(spec.parameters).merge(pageParameters);
    for (const auto& [name, text] : parameters.getEntries()) {
        options.push_back(formatExportOption(name, text));
    }
    std::vector<std::string> arguments(spec.arguments.size());
    std::ranges::transform(spec.arguments, arguments.begin(), quoteShellArgument);

    std::vector<std::string> tokens{"loewner", "export", spec.kind};
    // An argument that starts with a dash would parse as an option, unless it follows "--".
    if (std::ranges::any_of(spec.arguments, [](const std::string& text) { return text.starts_with('-'); })) {
        tokens.append_range(options);
        tokens.emplace_back("--");
        tokens.append_range(arguments);
    } else {
        tokens.append_range(arguments);
        tokens.append_range(options);
    }
    return joinStrings(tokens, " ");
}

} // namespace loewner
