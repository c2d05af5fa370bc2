#include "core/base/parameter_descriptor.h"

#include <algorithm>
#include <ranges>

namespace loewner {

ParameterDescriptors mergeDescriptors(std::initializer_list<ParameterDescriptors> lists) {
    ParameterDescriptors merged;
    for (const ParameterDescriptor* descriptor : lists | std::views::join) {
        if (!std::ranges::contains(merged, descriptor->name, &ParameterDescriptor::name)) {
            merged.push_back(descriptor);
        }
    }
    return merged;
}

} // namespace loewner
