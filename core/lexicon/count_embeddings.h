#pragma once

// The paper's count model: positive PMI, reduced to 300 dimensions (docs/method.md).

#include "core/base/task_context.h"
#include "core/lexicon/embeddings.h"

#include <Eigen/SparseCore>

namespace loewner {

using SparseFloatMatrix = Eigen::SparseMatrix<float, Eigen::RowMajor>;

struct CooccurrenceCounts {
    std::vector<std::string> words;
    /// Contexts × words: selects the words that are also contexts.
    SparseFloatMatrix contextSelector;
    /// Words × contexts.
    SparseFloatMatrix counts;
};

/// Repeated entries count once.
SparseFloatMatrix buildIndicatorMatrix(Eigen::Index rowCount, Eigen::Index columnCount,
                                       const std::vector<Eigen::Triplet<float>>& entries);

/// Adds a unit vector for each word that has a context of positive PMI, which may be none. Overwrites the
/// counts. `stage` is the name in progress reports.
void addCountVectors(CooccurrenceCounts& cooccurrences, std::string_view stage, EmbeddingsWriter& writer,
                     const TaskContext& context);

} // namespace loewner
