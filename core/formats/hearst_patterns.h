#pragma once

#include "core/formats/corpus_reader.h"
#include "core/formats/hearst.h"

namespace loewner {

/// Counts the pairs of nouns in the English patterns of Hearst (1992), such as "Y such as X" and "X and other
/// Y". `dictionary` supplies parts of speech, base forms and compounds.
HearstCounts extractHearstPairs(CorpusReader& reader, const Lexicon& dictionary, const TaskContext& context);

} // namespace loewner
