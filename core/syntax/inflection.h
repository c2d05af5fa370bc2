#pragma once

#include "core/lexicon/lexicon.h"

namespace loewner {

enum class WordForm { Base, Plural, ThirdPerson, Past, PastParticiple, PresentParticiple };

/// "mice", "birds_of_prey", "gave_up". `dictionary` supplies the irregular forms.
std::string inflectLemma(const Lexicon& dictionary, std::string_view lemma, WordForm form);

} // namespace loewner
