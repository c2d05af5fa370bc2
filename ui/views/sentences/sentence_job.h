#pragma once

#include "ui/services/job_runner.h"
#include "ui/views/view_input.h"

namespace loewner {

/// Runs `function` only if both phrases parse. Otherwise the page keeps its last result, and the Sentences
/// view reports the error.
JobFunction skipUnlessParsed(const ViewInput& input, JobFunction function);

} // namespace loewner
