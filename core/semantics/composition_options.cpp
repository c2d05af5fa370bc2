#include "core/semantics/composition_options.h"

#include "core/base/error.h"

namespace loewner {

const ParameterSchema<CompositionOptions>& CompositionOptions::getSchema() {
    static const ParameterSchema<CompositionOptions> schema{
        {&CompositionOptions::rule,
         {.name = "compose", .valueName = "RULE", .label = "Rule", .help = "The rule of composition"}},
        {&CompositionOptions::scaling,
         {.name = "scale",
          .valueName = "MODE",
          .label = "Scaling",
          .help = "The scaling of each word's operator"}},
        {&CompositionOptions::power,
         {.name = "power",
          .valueName = "P",
          .label = "Power",
          .help = std::format("The tensor power at which words are compared, from 1 to {}", maxTensorPower),
          .minimum = 1,
          .maximum = maxTensorPower}},
    };
    return schema;
}

void requireFirstPower(const CompositionOptions& options, std::string_view subject) {
    if (options.power != 1) {
        throw UsageError("{} is available only at power 1, not at power {}.", subject, options.power);
    }
}

} // namespace loewner
