#pragma once

#include "core/lexicon/embeddings.h"
#include "core/lexicon/lexicon.h"

#include <compare>

namespace loewner {

/// One summand p vvᵀ of a word's operator. Lists of instances are sorted by row.
struct Instance {
    EmbeddingRow row = 0;
    float weight = 1;

    auto operator<=>(const Instance&) const = default;
};

struct WordInstances {
    std::vector<Instance> instances;
    /// The lemmas that have no vector and are excluded from `instances`.
    std::vector<LemmaId> lemmasWithoutVector;
};

/// The instances of `first` whose rows are in `second`.
std::vector<Instance> intersectInstances(std::span<const Instance> first, std::span<const Instance> second);
/// The instances of `first`, and those of `second` whose rows are not in `first`.
std::vector<Instance> uniteInstances(std::span<const Instance> first, std::span<const Instance> second);
/// The instances of `first` whose rows are not in `second`.
std::vector<Instance> subtractInstances(std::span<const Instance> first, std::span<const Instance> second);

} // namespace loewner
