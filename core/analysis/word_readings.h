#pragma once

#include "core/syntax/phrase.h"

namespace loewner {

/// If both phrases are typed words whose likeliest base forms are unrelated, replaces them with base forms of
/// which the lexicon lists one under the other. "glasses" is then the plural of glass beside "container", but
/// the lemma glasses beside "optical instrument".
void selectRelatedBaseForms(const Model& model, Phrase& first, Phrase& second);

} // namespace loewner
