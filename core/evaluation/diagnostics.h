#pragma once

// The errors and the score distribution of one evaluation result.

#include "core/evaluation/evaluation.h"

namespace loewner {

struct PairError {
    std::size_t itemIndex = 0;
    double score = 0;
    /// In [0, 1]. For a label, the fraction of the other class that is misordered against this pair; for a
    /// rating, the distance between the quantiles of its score and its rating.
    double error = 0;
};

/// In descending order of error.
std::vector<PairError> computePairErrors(const EvaluationResult& result);

struct Histogram {
    /// The lower edge of the first bin.
    double low = 0;
    double binWidth = 1;
    /// By group name, the pair count of each bin.
    std::map<std::string, std::vector<double>> counts;
};

/// The forward scores, grouped by gold label or by relation.
Histogram computeHistogram(const EvaluationResult& result, bool groupsByRelation);

/// "true", "false" or "reversed"
std::string_view getLabelName(double gold);

} // namespace loewner
