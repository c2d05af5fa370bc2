#include "core/analysis/exclusions.h"

#include "core/analysis/hypernym_path.h"
#include "core/lexicon/traversal.h"

#include <algorithm>

namespace loewner {
namespace {

/// `lemmas` are those of `term`. A word is an instance of itself even if the lexicon does not contain it.
bool isTermInstance(const Lexicon& lexicon, const Term& term, std::span<const LemmaId> lemmas,
                    const std::string& word) {
    const std::optional<LemmaId> lemma = lexicon.findLemma(word);
    return !std::ranges::contains(term.excludedInstances, word) &&
           (std::ranges::contains(term.selectors, word, &SenseSelector::lemma) ||
            (lemma && std::ranges::binary_search(lemmas, *lemma)));
}

} // namespace

std::vector<LemmaId> collectRemainingLemmas(const Lexicon& lexicon, const Term& term) {
    const bool isAdjective = std::ranges::all_of(term.selectors, [](const SenseSelector& selector) {
        return selector.pos == PartOfSpeech::Adjective;
    });
    std::vector<LemmaId> lemmas =
        collectLemmas(lexicon, findDescendants(lexicon, term.findSynsets(lexicon), isAdjective));
    for (const std::string& word : term.excludedInstances) {
        std::erase(lemmas, lexicon.findLemma(word));
    }
    return lemmas;
}

ExclusionConflict findExclusionConflict(const Lexicon& lexicon, const Term& a, const Term& b, bool isListed) {
    if (b.excludedInstances.empty()) {
        return {};
    }
    const std::vector<LemmaId> lemmasA = collectRemainingLemmas(lexicon, a);
    std::vector<std::string> instances;
    for (const std::string& word : b.excludedInstances) {
        if (isTermInstance(lexicon, a, lemmasA, word) && !std::ranges::contains(instances, word)) {
            instances.push_back(word);
        }
    }
    const auto isConflicting = [&](const SenseSelector& selector) {
        return std::ranges::contains(instances, selector.lemma);
    };
    if (std::ranges::all_of(a.selectors, isConflicting)) {
        return {std::move(instances), 0};
    }
    if (isListed && !instances.empty()) {
        const Term wholeB{.selectors = b.selectors};
        const std::vector<LemmaId> lemmasB = collectRemainingLemmas(lexicon, wholeB);
        std::erase_if(instances, [&](const std::string& word) {
            return !isTermInstance(lexicon, wholeB, lemmasB, word);
        });
    }
    if (instances.empty()) {
        return {};
    }
    const std::size_t instanceCount =
        lemmasA.size() + std::ranges::count_if(a.selectors, [&](const SenseSelector& selector) {
            return !lexicon.findLemma(selector.lemma);
        });
    const double excludedFraction =
        static_cast<double>(instances.size()) / static_cast<double>(instanceCount);
    return {std::move(instances), 1 - excludedFraction};
}

bool isSubsetAfterExclusions(const Lexicon& lexicon, const Term& a, const Term& b) {
    if (a.excludedInstances.empty()) {
        return false;
    }
    const std::vector<LemmaId> lemmasA = collectRemainingLemmas(lexicon, a);
    const std::vector<LemmaId> lemmasB = collectRemainingLemmas(lexicon, b);
    const auto isExcludedOrInB = [&](const SenseSelector& selector) {
        return std::ranges::contains(a.excludedInstances, selector.lemma) ||
               isTermInstance(lexicon, b, lemmasB, selector.lemma);
    };
    return std::ranges::includes(lemmasB, lemmasA) && std::ranges::all_of(a.selectors, isExcludedOrInB);
}

bool isListedUnder(const Lexicon& lexicon, const Term& a, const Term& b) {
    return a == b || isSubsetAfterExclusions(lexicon, a, b) ||
           (findHypernymPath(lexicon, a, b) && findExclusionConflict(lexicon, a, b, true).instances.empty());
}

} // namespace loewner
