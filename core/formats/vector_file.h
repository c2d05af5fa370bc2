#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/embeddings.h"

namespace loewner {

/// Loads any format of vector_layout.h, through the disk cache.
Embeddings loadEmbeddings(const std::string& path, const TaskContext& context = {});

/// Writes GloVe text that parses back to the same floats.
void writeEmbeddings(const Embeddings& embeddings, const std::string& path, const TaskContext& context = {});

} // namespace loewner
