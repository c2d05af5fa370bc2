#pragma once

#include "core/base/task_context.h"
#include "core/catalogue/catalogue.h"

namespace loewner {

/// Downloads `file` into `directory`, unless it is already there, and returns its path. The data is written
/// to NAME.part, from which a later call resumes, and is renamed once its checksum is verified.
/// This is the program's only use of the network.
std::string downloadFile(const RemoteFile& file, const std::string& directory,
                         const TaskContext& context = {});

} // namespace loewner
