#pragma once

#include <limits>
#include <string>
#include <vector>

namespace loewner {

struct ParameterChoice {
    /// The serialized value.
    std::string name;
    /// The text in the window. If empty, `name` is shown.
    std::string label;
    std::string help;
};

/// The one description of a parameter, from which its command-line option, project-file key, help text and
/// control are generated.
struct ParameterDescriptor {
    /// The option without its dashes, and the JSON key.
    std::string name;
    /// The placeholder in help text: "FILE". Empty for a flag.
    std::string valueName;
    /// The control's name in the window.
    std::string label;
    std::string help;
    /// Inclusive bounds of a number.
    double minimum = std::numeric_limits<double>::lowest();
    double maximum = std::numeric_limits<double>::max();
    /// Between the elements of a list, in serialized form.
    char separator = ',';
    /// Whether each occurrence of the option appends a list element.
    bool isRepeatable = false;
    /// Whether the value is the path of a file or directory.
    bool isPath = false;

    /// If left empty, ParameterSchema fills it for enumerations and registry entries.
    std::vector<ParameterChoice> choices;
    /// ParameterSchema fills it from the member's default value.
    std::string defaultText;

    bool isFlag() const { return valueName.empty(); }
};

/// Descriptors have static storage duration.
using ParameterDescriptors = std::vector<const ParameterDescriptor*>;

/// Concatenates the lists, keeping the first descriptor of each name.
ParameterDescriptors mergeDescriptors(std::initializer_list<ParameterDescriptors> lists);

} // namespace loewner
