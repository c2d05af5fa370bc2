#include "core/model/input_paths.h"

namespace loewner {

InputPaths::InputPaths(std::initializer_list<std::pair<const InputFormat&, std::string>> paths) {
    for (const auto& [format, path] : paths) {
        setPath(format, path);
    }
}

std::string InputPaths::getPath(const InputFormat& format) const {
    const auto entry = pathByFormatName_.find(format.name);
    return entry == pathByFormatName_.end() ? "" : entry->second;
}

void InputPaths::setPath(const InputFormat& format, std::string path) {
    if (path.empty()) {
        pathByFormatName_.erase(format.name);
    } else {
        pathByFormatName_[format.name] = std::move(path);
    }
}

std::vector<ModelInput> InputPaths::getInputs() const {
    std::vector<ModelInput> inputs;
    for (const InputFormatPtr& format : InputFormat::getRegistry().getEntries()) {
        if (hasPath(*format)) {
            inputs.push_back({format, getPath(*format)});
        }
    }
    return inputs;
}

std::optional<ModelInput> InputPaths::findInput(InputRole role) const {
    for (ModelInput& input : getInputs()) {
        if (input.format->role == role) {
            return std::move(input);
        }
    }
    return std::nullopt;
}

void InputPaths::removeInputs(InputRole role) {
    for (const ModelInput& input : getInputs()) {
        if (input.format->role == role) {
            pathByFormatName_.erase(input.format->name);
        }
    }
}

} // namespace loewner
