#pragma once

#include "core/formats/corpus_reader.h"
#include "core/lexicon/count_embeddings.h"
#include "core/lexicon/lexicon.h"

namespace loewner {

struct CorpusCounts {
    /// The words are in descending order of frequency.
    CooccurrenceCounts cooccurrences;
    /// Of all occurrences, including function words and rare words.
    std::size_t wordCount = 0;
    /// The number of occurrences that a word needs to have a row.
    std::size_t minOccurrenceCount = 1;
};

/// Counts the content words within five content words of each other in a sentence, by their base forms in
/// `dictionary`. It reads the corpus twice. Memory depends on the vocabulary, and not on the corpus size.
CorpusCounts countCooccurrences(CorpusReader& reader, const Lexicon& dictionary, const TaskContext& context);

} // namespace loewner
