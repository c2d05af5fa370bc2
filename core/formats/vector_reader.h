#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/embeddings.h"

namespace loewner {

/// Streams a vector file to `writer`, in the layout of Embeddings. Text is parsed in parallel.
void readVectors(const std::string& path, MappedArrayWriter& writer, const TaskContext& context = {});

/// Whether the file has only numbers. See vector_word_list.h.
bool requiresWordList(const std::string& path, const TaskContext& context);

} // namespace loewner
