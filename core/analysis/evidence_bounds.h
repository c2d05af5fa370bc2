#pragma once

#include "core/base/task_context.h"
#include "core/model/term.h"

namespace loewner {

/// By SynsetId: an upper bound on Evidence::logit between `word` and that sense, through any of its lemmas.
/// `word` is A if `searchesAbove`, and otherwise B. It takes one pass over the lexicon's vectors. The model's
/// EvidenceSpace must be available.
std::vector<double> computeLogitBounds(const Model& model, const Term& word, bool searchesAbove,
                                       const TaskContext& context = {});

} // namespace loewner
