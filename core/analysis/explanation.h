#pragma once

// Why the order holds or fails.

#include "core/analysis/attribution.h"
#include "core/analysis/comparison.h"
#include "core/analysis/eigenvector_labels.h"
#include "core/analysis/size_effect.h"

namespace loewner {

/// The slower analyses that follow comparePhrases. Each is also available separately.
struct ComparisonExplanation {
    std::optional<SizeEffect> sizeEffect;
    /// For the three lowest negative eigenvalues of B − A, ascending.
    std::vector<LabeledEigenvector> violatingEigenvectors;
    std::vector<ViolationAttribution> attributions;
};

ComparisonExplanation explainComparison(const PhraseComparison& comparison, const ComparisonResult& result,
                                        const TaskContext& context = {});

/// The eigenvectors of the negative eigenvalues of B − A, ascending, after the `skipCount` lowest.
std::vector<LabeledEigenvector> findViolatingEigenvectors(const PhraseComparison& comparison,
                                                          std::size_t skipCount, std::size_t maxCount);

/// The eigenvector at `eigenvalueIndex` in the descending spectrum of B − A if that eigenvalue is negative,
/// otherwise that of the lowest. Returns nullopt if no eigenvalue is negative.
std::optional<LabeledEigenvector> findViolatingEigenvector(const PhraseComparison& comparison,
                                                           std::optional<std::size_t> eigenvalueIndex);

struct ComparisonMatrices {
    DenseSquareMatrix a;
    DenseSquareMatrix b;
    /// B − A
    DenseSquareMatrix difference;
    /// E, the negative part of B − A with its sign changed
    DenseSquareMatrix error;
};

ComparisonMatrices computeComparisonMatrices(const PhraseComparison& comparison);

} // namespace loewner
