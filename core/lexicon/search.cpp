#include "core/lexicon/search.h"

#include "core/base/text.h"
#include "core/lexicon/morphology.h"

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

struct SpellingCandidate {
    int distance;
    LemmaId lemma;
};

std::vector<LemmaId> selectBestSpellings(const Lexicon& lexicon, std::vector<SpellingCandidate> candidates,
                                         std::size_t maxCount) {
    const auto count = static_cast<std::ptrdiff_t>(std::min(maxCount, candidates.size()));
    std::ranges::partial_sort(candidates, candidates.begin() + count, {}, [&](const auto& candidate) {
        return std::tuple(candidate.distance, -lexicon.getFrequencyScore(candidate.lemma), candidate.lemma);
    });
    return candidates | std::views::take(count) | std::views::transform(&SpellingCandidate::lemma) |
           std::ranges::to<std::vector>();
}

/// The optimal-string-alignment distance: insertions, deletions, substitutions and adjacent transpositions.
/// If it exceeds `maxDistance`, the result is some value that does too.
int computeEditDistance(std::string_view a, std::string_view b, int maxDistance) {
    const auto [mismatchInA, mismatchInB] = std::ranges::mismatch(a, b);
    a = {mismatchInA, a.end()};
    b = {mismatchInB, b.end()};
    const int lengthDifference = static_cast<int>(std::abs(std::ssize(a) - std::ssize(b)));
    if (a.empty() || b.empty() || lengthDifference > maxDistance) {
        return lengthDifference;
    }
    if (maxDistance == 0) {
        return 1;
    }
    int suffixDistance = std::min({computeEditDistance(a.substr(1), b, maxDistance - 1),
                                   computeEditDistance(a, b.substr(1), maxDistance - 1),
                                   computeEditDistance(a.substr(1), b.substr(1), maxDistance - 1)});
    if (a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0]) {
        suffixDistance =
            std::min(suffixDistance, computeEditDistance(a.substr(2), b.substr(2), maxDistance - 1));
    }
    return 1 + suffixDistance;
}

} // namespace

std::vector<LemmaId> findCompletions(const Lexicon& lexicon, std::string_view text, std::size_t maxCount) {
    const std::string prefix = normalizeLemma(text);
    const std::vector<BaseForm> baseForms = findBaseForms(lexicon, lexicon, prefix, PartOfSpeech::Any);
    const std::string unaccentedPrefix = removeAccents(prefix);
    std::vector<SpellingCandidate> candidates;
    for (LemmaId lemma = 0; lemma < lexicon.getLemmaCount(); ++lemma) {
        const std::string_view spelling = lexicon.getLemma(lemma);
        const auto baseForm = std::ranges::find(baseForms, spelling, &BaseForm::lemma);
        if (baseForm != baseForms.end() || spelling.starts_with(prefix) ||
            spelling.starts_with(unaccentedPrefix)) {
            candidates.push_back({static_cast<int>(baseForm - baseForms.begin()), lemma});
        }
    }
    return selectBestSpellings(lexicon, std::move(candidates), maxCount);
}

std::vector<LemmaId> findSimilarSpellings(const Lexicon& lexicon, std::string_view text,
                                          std::size_t maxCount) {
    const std::string word = normalizeLemma(text);
    const int maxDistance = word.size() > 4 ? 2 : 1;
    std::vector<SpellingCandidate> candidates;
    for (LemmaId lemma = 0; lemma < lexicon.getLemmaCount(); ++lemma) {
        const int distance = computeEditDistance(word, lexicon.getLemma(lemma), maxDistance);
        if (distance <= maxDistance) {
            candidates.push_back({distance, lemma});
        }
    }
    return selectBestSpellings(lexicon, std::move(candidates), maxCount);
}

} // namespace loewner
