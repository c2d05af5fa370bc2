#pragma once

#include "core/base/task_context.h"
#include "core/semantics/word_judge.h"

namespace loewner {

struct ProverOptions {
    /// If there is no proof, searches for the attempt with the fewest invalid steps.
    bool explainsFailure = true;
};

/// A proof that `premise` entails `conclusion`, or that it entails its negation. Otherwise an attempt that
/// has an invalid step, or no steps.
Proof findProof(const Model& model, const SyntaxTree& premise, const SyntaxTree& conclusion,
                const WordComparer& comparer, ProverOptions options = {}, const TaskContext& context = {});

} // namespace loewner
