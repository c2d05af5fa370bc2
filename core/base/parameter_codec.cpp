#include "core/base/parameter_codec.h"

#include "core/base/error.h"

namespace loewner {

bool parseFlagParameter(std::string_view text, const ParameterDescriptor& descriptor) {
    if (text != "true" && text != "false") {
        throw UsageError("--{}: expected true or false, found “{}”.", descriptor.name, text);
    }
    return text == "true";
}

double parseNumberParameter(std::string_view text, const ParameterDescriptor& descriptor, bool isInteger,
                            double typeMinimum, double typeMaximum) {
    const double minimum = std::max(descriptor.minimum, typeMinimum);
    const double maximum = std::min(descriptor.maximum, typeMaximum);
    const std::optional<double> value = parseNumber<double>(text);
    if (value && *value >= minimum && *value <= maximum && (!isInteger || *value == std::floor(*value))) {
        return *value;
    }
    const std::string bounds =
        maximum < std::numeric_limits<double>::max()
            ? std::format(" from {} to {}", formatExactNumber(minimum), formatExactNumber(maximum))
        : minimum > std::numeric_limits<double>::lowest() ? " of at least " + formatExactNumber(minimum)
                                                          : "";
    throw UsageError("--{}: expected {}{}, found “{}”.", descriptor.name,
                     isInteger ? "an integer" : "a number", bounds, text);
}

std::vector<std::string_view> splitListParameter(std::string_view text, const ParameterDescriptor& descriptor,
                                                 std::optional<std::size_t> expectedCount) {
    std::vector<std::string_view> elements = splitText(text, {&descriptor.separator, 1});
    std::ranges::transform(elements, elements.begin(), trimWhitespace);
    std::erase(elements, std::string_view());
    if (expectedCount && elements.size() != *expectedCount) {
        throw UsageError("--{}: expected {}, found “{}”.", descriptor.name, descriptor.valueName, text);
    }
    return elements;
}

} // namespace loewner
