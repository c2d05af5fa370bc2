#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/embeddings.h"
#include "core/lexicon/lexicon.h"

namespace loewner {

struct CompletedEmbeddings {
    Embeddings embeddings;
    /// How many lemmas have their vector from each origin, as a sentence.
    std::string summary;
};

/// `embeddings` with a row appended for each lemma of `terms` that has none, built from the vectors of its
/// parts, synonyms and definition (docs/ontologies.md). `dictionary` supplies base forms. Uses the disk
/// cache.
CompletedEmbeddings completeEmbeddings(const Embeddings& embeddings, const Lexicon& terms,
                                       const Lexicon& dictionary, const TaskContext& context);

} // namespace loewner
