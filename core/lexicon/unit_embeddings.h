#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/embeddings.h"

namespace loewner {

/// The vectors of `original` that findRow can return, scaled to length 1. A zero vector is unchanged.
Embeddings createUnitEmbeddings(const Embeddings& original, const TaskContext& context = {});

} // namespace loewner
