#pragma once

#include "core/project/figure_spec.h"

namespace loewner {

/// The `loewner export` command that reproduces a figure, quoted for a POSIX shell.
std::string formatExportCommand(const FigureSpec& spec, const ParameterValues& pageParameters,
                                const std::string& outputPath);

} // namespace loewner
