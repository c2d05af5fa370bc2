#pragma once

// Sets of lemmas, for searches of the whole lexicon.

#include "core/lexicon/lexicon.h"

namespace loewner {

/// By LemmaId: the lemma's most frequent sense in a set of synsets, or nullopt if it has none there.
using SenseByLemma = std::vector<std::optional<Sense>>;

/// The lemmas that the lexicon lists above or below `senses`.
SenseByLemma findLinkedLemmas(const Lexicon& lexicon, std::span<const SynsetId> senses, bool searchesAbove);

} // namespace loewner
