#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/lexicon.h"

namespace loewner {

/// `source` with the parts of speech that the file covers replaced, through the disk cache. A verb's
/// instances become the nouns that are its subject, or its object, at least `minCount` times; an adjective's
/// become the nouns that it modifies. See readArgumentCounts for the file formats.
Lexicon loadArguments(const Lexicon& source, const std::string& path, int minCount,
                      const TaskContext& context = {});

} // namespace loewner
