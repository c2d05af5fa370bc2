#include "core/analysis/hypernym_path.h"

#include "core/analysis/sense_frequency.h"
#include "core/lexicon/traversal.h"

#include <algorithm>

namespace loewner {
namespace {

/// `a` has a single lemma.
std::optional<HypernymPath> findLemmaPath(const Lexicon& lexicon, const Term& a, const Term& b) {
    const std::vector<SynsetId> sensesB = b.findSynsets(lexicon);
    const std::vector<SynsetId> ancestors = findAncestors(lexicon, a.findSynsets(lexicon));
    if (std::ranges::find_first_of(ancestors, sensesB) == ancestors.end()) {
        return std::nullopt;
    }
    std::optional<HypernymPath> bestPath;
    for (const RatedSensePair& pair : rateSensePairs(lexicon, a, b)) {
        if ((bestPath && pair.getFrequencyA() <= bestPath->frequency) ||
            !std::ranges::contains(ancestors, pair.b.synset)) {
            continue;
        }
        std::vector<SynsetId> synsets = findPathToAncestor(lexicon, pair.a.synset, {&pair.b.synset, 1});
        // A near hyponym selects B's sense, as "lion" does for "cat". A synonym or a distant one does not.
        const bool selectsSense = synsets.size() > 1 && (synsets.size() <= 3 || pair.b.isOrdinary());
        const double frequency = selectsSense ? pair.getFrequencyA() : pair.getFrequency();
        if (!synsets.empty() && (!bestPath || frequency > bestPath->frequency)) {
            bestPath = {.synsets = std::move(synsets),
                        .frequency = frequency,
                        .isHypernymSenseRare = frequency < pair.getFrequencyA()};
        }
    }
    return bestPath;
}

} // namespace

std::vector<Term> splitByLemma(const Term& term) {
    std::vector<Term> parts;
    for (const SenseSelector& selector : term.selectors) {
        const auto part = std::ranges::find(parts, selector.lemma, &Term::getLemma);
        (part == parts.end() ? parts.emplace_back(Term{{}, term.excludedInstances}) : *part)
            .selectors.push_back(selector);
    }
    return parts;
}

std::optional<HypernymPath> findHypernymPath(const Lexicon& lexicon, const Term& a, const Term& b) {
    std::optional<HypernymPath> weakestPath;
    for (const Term& part : splitByLemma(a)) {
        std::optional<HypernymPath> path = findLemmaPath(lexicon, part, b);
        if (!path) {
            return std::nullopt;
        }
        if (!weakestPath || path->frequency < weakestPath->frequency) {
            weakestPath = std::move(path);
        }
    }
    return weakestPath;
}

} // namespace loewner
