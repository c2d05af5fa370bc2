#pragma once

#include "core/analysis/measures.h"
#include "core/model/model.h"

namespace loewner {

/// With ModelConfig and CompositionOptions, the options that every command and the window accept.
struct CommonOptions {
    /// Only validated here. A command that uses --measure parses it into its own options.
    std::vector<MeasurePtr> measures;
    bool printsJson = false;

    static const ParameterSchema<CommonOptions>& getSchema();
};

struct OutputOptions {
    std::string path;

    static const ParameterSchema<OutputOptions>& getSchema();
};

/// The arguments and options of one run of a command.
struct Invocation {
    std::vector<std::string> arguments;
    ParameterValues parameters;
    /// Printed after the command has succeeded, or with a WordError. Any other failure prints one line.
    std::vector<std::string> readReports;

    bool isJsonRequested() const;
    bool hasOutputPath() const;
    /// The value of -o. Throws a UsageError if it is absent.
    std::string getOutputPath() const;

    /// Loads the model that `parameters` configures, and appends to `readReports`.
    ModelPtr loadModel();
};

} // namespace loewner
