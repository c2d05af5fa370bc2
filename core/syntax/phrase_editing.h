#pragma once

// Each function returns the text of `phrase` after one edit, with its inflections and articles adjusted.

#include "core/syntax/phrase.h"

namespace loewner {

/// "a dog barks" → "an animal barks"; "all dogs bark" → "all mice bark"
std::string replaceWord(const Model& model, const Phrase& phrase, NodeId id, const Term& term);

/// Exchanges the terms of two nodes that have one.
std::string swapWords(const Model& model, const Phrase& phrase, NodeId first, NodeId second);

/// Replaces the noun's determiner and numeral with `determiner`, which may be empty: "every", "at least
/// three". The noun and its verb take the number that it requires.
std::string setDeterminer(const Model& model, const Phrase& phrase, NodeId noun, std::string_view determiner);

/// Adds or removes "not" for a verb, and "non-" for any other word.
std::string toggleNegation(const Model& model, const Phrase& phrase, NodeId id);

/// Sets the node's `@rule`, or removes it if `ruleName` is empty.
std::string setWordRule(const Model& model, const Phrase& phrase, NodeId id, std::string_view ruleName);

/// Adds `text` to the phrase that `id` heads. One word goes before a noun or an adjective ("small"); anything
/// else goes after the phrase ("that bark", "in the park", "loudly").
std::string addModifier(const Model& model, const Phrase& phrase, NodeId id, std::string_view text);

/// Inserts `text` before the node `position`, or at the end if that is the node count.
std::string insertText(const Model& model, const Phrase& phrase, NodeId position, std::string_view text);

/// Removes the phrase that `id` heads, with a preposition or conjunction that it leaves incomplete. For the
/// root, it keeps only the first argument. Nullopt if nothing would remain.
std::optional<std::string> removePhrase(const Model& model, const Phrase& phrase, NodeId id);

} // namespace loewner
