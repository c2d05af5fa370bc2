#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/embeddings.h"
#include "core/lexicon/lexicon.h"

namespace loewner {

/// The normalized runs of letters, without the shortest.
std::vector<std::string> splitDefinitionWords(std::string_view definition);

/// The paper's count model applied to the lemmas and glosses of a wordnet. Uses the disk cache.
Embeddings loadDefinitionEmbeddings(const Lexicon& wordnet, const TaskContext& context = {});

} // namespace loewner
