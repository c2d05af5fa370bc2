#include "app/invocation.h"

#include "app/terminal.h"
#include "core/base/error.h"
#include "core/report/model_report.h"

namespace loewner {

const ParameterSchema<CommonOptions>& CommonOptions::getSchema() {
    static const ParameterSchema<CommonOptions> schema{
        {&CommonOptions::measures,
         {.name = "measure", .valueName = "NAME", .help = "The measure, for the commands that use one"}},
        {&CommonOptions::printsJson, {.name = "json", .help = "Print JSON, with full precision"}},
    };
    return schema;
}

const ParameterSchema<OutputOptions>& OutputOptions::getSchema() {
    static const ParameterSchema<OutputOptions> schema{
        {&OutputOptions::path, {.name = "output", .valueName = "FILE", .isPath = true}},
    };
    return schema;
}

bool Invocation::isJsonRequested() const {
    return parameters.get(&CommonOptions::printsJson);
}

bool Invocation::hasOutputPath() const {
    return parameters.has(getDescriptor(&OutputOptions::path));
}

std::string Invocation::getOutputPath() const {
    if (!hasOutputPath()) {
        throw UsageError("The output path is missing: pass -o FILE.");
    }
    return parameters.get(&OutputOptions::path);
}

ModelPtr Invocation::loadModel() {
    ModelPtr model = loewner::loadModel(parameters.parse<ModelConfig>(), createTerminalContext());
    readReports.append_range(formatReadReports(*model));
    return model;
}

} // namespace loewner
