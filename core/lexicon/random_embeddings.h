#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/embeddings.h"

namespace loewner {

/// The experimental control: the words and dimension count of `original`, with independent Gaussian vectors
/// whose expected squared norm is 1. Uses the disk cache.
Embeddings createRandomEmbeddings(const Embeddings& original, std::uint32_t seed,
                                  const TaskContext& context = {});

} // namespace loewner
