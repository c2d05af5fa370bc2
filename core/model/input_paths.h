#pragma once

#include "core/formats/input_format.h"

#include <map>

namespace loewner {

struct ModelInput {
    InputFormatPtr format;
    std::string path;
};

/// The path of each input format in use. An empty path means that the format is not in use.
class InputPaths {
public:
    InputPaths() = default;
    /// `{{getVectorsFormat(), "glove.txt"}, {getTaxonomyFormat(), "food.tsv"}}`
    InputPaths(std::initializer_list<std::pair<const InputFormat&, std::string>> paths);

    std::string getPath(const InputFormat& format) const;
    bool hasPath(const InputFormat& format) const { return pathByFormatName_.contains(format.name); }
    void setPath(const InputFormat& format, std::string path);

    /// In order of registration.
    std::vector<ModelInput> getInputs() const;
    std::optional<ModelInput> findInput(InputRole role) const;
    void removeInputs(InputRole role);

    bool operator==(const InputPaths&) const = default;

private:
    std::map<std::string, std::string> pathByFormatName_;
};

} // namespace loewner
