#pragma once

// Parses English, and the phrase syntax of docs/grammar.md, into phrases. All functions are thread-safe.

#include "core/syntax/phrase.h"

namespace loewner {

/// The best readings of `text`, the most probable first. If there is none, an Error gives the word number and
/// the cause.
std::vector<Phrase> parseAll(const Model& model, std::string_view text);

/// The most probable reading.
Phrase parsePhrase(const Model& model, std::string_view text);

/// Text whose most probable reading is `phrase`, with part-of-speech tags only if they are needed.
std::string formatPhrase(const Model& model, const Phrase& phrase);

} // namespace loewner
