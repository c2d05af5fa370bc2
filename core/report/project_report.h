#pragma once

#include "core/project/data_files.h"

namespace loewner {

/// "data/v.txt is missing", or "data/v.txt has changed since the project was saved".
std::string formatStaleFile(const StaleFile& file);

} // namespace loewner
