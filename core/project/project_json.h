#pragma once

// The JSON form of a project, as docs/projects.md specifies it. Paths are not converted.

#include "core/base/json.h"
#include "core/project/project.h"

namespace loewner {

/// Throws an Error that names the invalid key, or the unsupported format version.
Project deserializeProject(const json::Reader& document);

QJsonObject serializeProject(const Project& project);

} // namespace loewner
