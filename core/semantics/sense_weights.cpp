#include "core/semantics/sense_weights.h"

#include "core/lexicon/traversal.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace loewner {
namespace {

double weighSenseCount(std::uint32_t count, std::uint32_t maxCount) {
    return std::sqrt((count + 1.0) / (maxCount + 1.0));
}

} // namespace

std::vector<WeightedSynset> weighSelectedSenses(const Lexicon& lexicon, std::span<const Term> terms) {
    std::vector<WeightedSynset> synsets;
    for (const SenseSelector& selector : terms | std::views::transform(&Term::selectors) | std::views::join) {
        const std::vector<Sense> senses = selector.findSenses(lexicon);
        for (const Sense& sense : senses) {
            synsets.push_back(
                {sense.synset,
                 weighSenseCount(sense.count, std::ranges::max(senses, {}, &Sense::count).count)});
        }
    }
    return synsets;
}

double computeSenseWeight(const Lexicon& lexicon, LemmaId lemma, SynsetId synset) {
    std::uint32_t count = 0;
    std::uint32_t maxCount = 0;
    for (const Sense& sense : lexicon.getSenses(lemma)) {
        if (lexicon.getPartOfSpeech(sense.synset) == lexicon.getPartOfSpeech(synset)) {
            count = sense.synset == synset ? sense.count : count;
            maxCount = std::max(maxCount, sense.count);
        }
    }
    return weighSenseCount(count, maxCount);
}

std::vector<WeightedSynset> weighDescendants(const Lexicon& lexicon, std::vector<WeightedSynset> roots) {
    std::ranges::stable_sort(roots, std::greater(), &WeightedSynset::weight);
    std::vector<WeightedSynset> descendants;
    std::vector<bool> isAdded(lexicon.getSynsetCount());
    for (const WeightedSynset& root : roots) {
        const bool isAdjective = lexicon.getPartOfSpeech(root.synset) == PartOfSpeech::Adjective;
        for (const SynsetId synset : findDescendants(lexicon, {&root.synset, 1}, isAdjective)) {
            if (!isAdded[synset]) {
                isAdded[synset] = true;
                descendants.push_back({synset, root.weight});
            }
        }
    }
    return descendants;
}

} // namespace loewner
