#pragma once

#include "core/evaluation/dataset.h"

namespace loewner {

/// Samples word pairs from the model's hierarchy: up to `truePairCount` listed pairs, and reversed, sibling
/// and unrelated negatives.
DatasetPtr generatePracticeDataset(const Model& model, std::size_t truePairCount, std::uint32_t seed);

} // namespace loewner
