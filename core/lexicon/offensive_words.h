#pragma once

// Slurs and obscenities, as far as the lexicon marks them. They remain instances, and can be typed, but the
// program does not choose one as a label.

#include "core/lexicon/lexicon.h"

namespace loewner {

/// Whether `lemma` is marked as offensive in `synset`, or would be read so: it is the first lemma of an
/// offensive synset, and no inoffensive sense of it is tagged more than once.
bool isOffensiveLemma(const Lexicon& lexicon, LemmaId lemma, SynsetId synset);

} // namespace loewner
