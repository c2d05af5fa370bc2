#pragma once

// The labels and the table of a drawn proof.

#include "core/analysis/inference.h"
#include "core/formats/result_table.h"

namespace loewner {

inline constexpr std::string_view polarityKey =
    "A word marked ↑ may become more general, one marked ↓ more specific, and one marked = only a synonym.";

/// "Entailment", "Contradiction", "No proof: the dashed step fails"
std::string formatProofTitle(const InferenceResult& result);

/// "⊑ 0.98", "⋣ 0.12", "drop". The symbol is read from the premise to the conclusion.
std::string formatStepLabel(const ProofStep& step, InferenceRelation goal);

/// What may replace the word of `node`.
std::string formatPolarity(const SyntaxNode& node, Polarity polarity);

/// One row for each step that changes something.
ResultTable buildProofTable(const InferenceResult& result);

} // namespace loewner
