#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/lexicon.h"

namespace loewner {

/// Loads an ontology, or a table of hyponym, hypernym and optional weight, through the disk cache. The depth
/// is unlimited.
Lexicon loadTaxonomy(const std::string& path, const TaskContext& context = {});

} // namespace loewner
