#pragma once

// What "not a dog" suggests: the instances of the word's near context, less its own.

#include "core/semantics/meaning.h"

namespace loewner {

/// The alternatives to `negated.terms`, weighted by plausibility from 0 to 1. Returns nullopt if there are
/// none. The formula is in docs/method.md.
std::optional<WeightedInstances> findAlternatives(const Model& model, const WeightedInstances& negated,
                                                  const TaskContext& context = {});

} // namespace loewner
