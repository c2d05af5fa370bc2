#pragma once

// Vectors and Hearst pairs from plain text. Both loaders use the disk cache; see CorpusReader for `path`.

#include "core/base/task_context.h"
#include "core/lexicon/embeddings.h"
#include "core/lexicon/lexicon.h"

namespace loewner {

Embeddings loadCorpusEmbeddings(const std::string& path, const Lexicon& dictionary,
                                const TaskContext& context = {});

/// A lexicon like that of loadHearst. It keeps the pairs whose PMI is 0, as all are in a text with one
/// hypernym.
Lexicon loadCorpusPairs(const std::string& path, const Lexicon& dictionary, const TaskContext& context = {});

} // namespace loewner
