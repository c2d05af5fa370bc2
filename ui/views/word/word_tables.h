#pragma once

// The rows of the tables in the Word view.

#include "core/analysis/eigenvector_labels.h"
#include "ui/widgets/result_table_data.h"

namespace loewner {

/// Each row refers to the instance with the largest loading.
ResultTableData buildEigenvectorRows(std::span<const LabeledEigenvector> eigenvectors, double trace);

/// Every sense of the term's lemmas. Those that the term selects are checked.
ResultTableData buildSenseRows(const Lexicon& lexicon, const Term& term);

/// The excluded instances, unchecked, and then the others by descending frequency.
ResultTableData buildInstanceRows(const Model& model, const WordOperator& word);

ResultTableData buildMissingVectorRows(const Model& model, const WordOperator& word);

} // namespace loewner
