#include "core/analysis/lemma_sets.h"

#include "core/lexicon/traversal.h"

#include <algorithm>

namespace loewner {
namespace {

SenseByLemma indexSensesByLemma(const Lexicon& lexicon, std::span<const SynsetId> synsets) {
    SenseByLemma senseByLemma(lexicon.getLemmaCount());
    for (const SynsetId synset : synsets) {
        for (const LemmaId lemma : lexicon.getLemmas(synset)) {
            const std::span<const Sense> senses = lexicon.getSenses(lemma);
            const auto sense = std::ranges::find(senses, synset, &Sense::synset);
            if (sense != senses.end() &&
                (!senseByLemma[lemma] || sense->count > senseByLemma[lemma]->count)) {
                senseByLemma[lemma] = *sense;
            }
        }
    }
    return senseByLemma;
}

} // namespace

SenseByLemma findLinkedLemmas(const Lexicon& lexicon, std::span<const SynsetId> senses, bool searchesAbove) {
    return indexSensesByLemma(lexicon, searchesAbove ? findAncestors(lexicon, senses)
                                                     : findDescendants(lexicon, senses, true));
}

} // namespace loewner
