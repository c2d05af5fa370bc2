#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/lexicon.h"

namespace loewner {

/// Set at build time by LOEWNER_WORDNET.
extern const std::string_view systemWordNetDirectory;

/// Loads Princeton's database files from a directory or an archive, through the disk cache. Unless
/// `followsInstanceLinks` is set, Paris is not a descendant of city.
Lexicon loadWordNet(const std::string& path, bool followsInstanceLinks, const TaskContext& context = {});

} // namespace loewner
