#include "core/base/parameter_values.h"

namespace loewner {

ParameterValues ParameterValues::merge(const ParameterValues& overrides) const {
    ParameterValues merged = overrides;
    merged.entries_.insert(entries_.begin(), entries_.end());
    return merged;
}

ParameterValues ParameterValues::select(const ParameterDescriptors& descriptors) const {
    ParameterValues selection;
    for (const ParameterDescriptor* descriptor : descriptors) {
        selection.setText(descriptor->name, getText(*descriptor));
    }
    return selection;
}

std::string ParameterValues::getText(const ParameterDescriptor& descriptor) const {
    const auto entry = entries_.find(descriptor.name);
    return entry == entries_.end() ? "" : entry->second;
}

void ParameterValues::setText(const std::string& name, std::string text) {
    if (text.empty()) {
        entries_.erase(name);
    } else {
        entries_[name] = std::move(text);
    }
}

} // namespace loewner
