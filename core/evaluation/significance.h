#pragma once

// computePValueAbove is the paper's significance test: Student's t-test on the first 100 bootstrap
// replicates, with Bonferroni's correction for `testCount` tests. It overstates significance, so it is used
// only to reproduce the published tables.

#include "core/evaluation/evaluation.h"

namespace loewner {

/// One-sided: is the statistic of `result` above `referenceValue`?
double computePValueAbove(const EvaluationResult& result, double referenceValue, std::size_t testCount);

/// One-sided and paired. Both results must be of the same data set.
double computePValueAbove(const EvaluationResult& result, const EvaluationResult& reference,
                          std::size_t testCount);

struct PairedDifference {
    /// The 95% interval of the result's statistic minus the reference's.
    std::optional<Interval> interval;
    /// From a two-sided z-test with the paired bootstrap standard error, with Holm's correction for the
    /// comparisons on the data set. Empty if either statistic is undefined.
    std::optional<double> pValue;
};

/// Compares each result with the first result on its data set. The entry of that reference is empty.
std::vector<std::optional<PairedDifference>> compareResults(std::span<const EvaluationResult> results);

} // namespace loewner
