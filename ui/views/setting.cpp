#include "ui/views/setting.h"

#include <algorithm>

namespace loewner {

std::vector<ParameterChoice> getChoicesWithDefaultFirst(const Setting& setting) {
    std::vector<ParameterChoice> choices = setting.descriptor->choices;
    std::ranges::stable_partition(choices, [&](const ParameterChoice& choice) {
        return choice.name == setting.descriptor->defaultText;
    });
    return choices;
}

const ParameterSchema<PageSettings>& PageSettings::getSchema() {
    static const ParameterSchema<PageSettings> schema{
        {&PageSettings::pageKey, {.name = "page", .valueName = "KEY", .label = "Page"}},
    };
    return schema;
}

} // namespace loewner
