#pragma once

#include "core/model/term.h"

namespace loewner {

/// The label of `term`, with the spelling that it has in the first synset of `path`: "Paris".
std::string formatSpelledLabel(const Lexicon& lexicon, const Term& term, std::span<const SynsetId> path);

/// Whether a link of this path of parent links is not the source's own.
bool hasAddedLink(const Lexicon& lexicon, std::span<const SynsetId> path);

/// "dog → domestic animal → animal", for a path of parent links whose ends are written as `firstName` and
/// `lastName`. An empty name is the synset's title. If a link is not the source's own, each names its origin.
std::string formatParentPath(const Lexicon& lexicon, std::span<const SynsetId> path,
                             std::string_view firstName, std::string_view lastName = "");

} // namespace loewner
