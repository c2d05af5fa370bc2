#pragma once

#include "core/model/model.h"
#include "core/project/project.h"

namespace loewner {

/// Renders a lesson as an A4 PDF, with two steps on a page where they fit. `loadedModel` may be null, and is
/// reused for the steps that have its configuration.
std::string renderHandoutPdf(const Project& lesson, const ModelPtr& loadedModel,
                             const TaskContext& context = {});

} // namespace loewner
