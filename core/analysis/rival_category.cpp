#include "core/analysis/rival_category.h"

#include "core/analysis/evidence_bounds.h"
#include "core/lexicon/traversal.h"
#include "core/model/evidence_space.h"
#include "core/model/model.h"

#include <algorithm>

namespace loewner {
namespace {

/// The synsets with at least two children and a bound above `minLogit`, by descending bound.
std::vector<SynsetId> sortCategoriesByBound(const Lexicon& lexicon, std::span<const double> logitBounds,
                                            double minLogit) {
    std::vector<SynsetId> categories;
    for (SynsetId synset = 0; synset < logitBounds.size(); ++synset) {
        if (logitBounds[synset] > minLogit && lexicon.getChildren(synset).size() >= 2) {
            categories.push_back(synset);
        }
    }
    std::ranges::stable_sort(categories, std::greater(),
                             [&](SynsetId synset) { return logitBounds[synset]; });
    return categories;
}

} // namespace

std::optional<SynsetId> findRivalCategory(const Model& model, const Term& word, const Evidence& evidence) {
    constexpr double minLogitLead = 0.5;
    constexpr double maxSharedFraction = 0.1;
    const Lexicon& lexicon = model.getLexicon();
    const EvidenceSpace& space = model.getEvidenceSpace();
    const SynsetId category = evidence.senseB.value();
    const std::vector<WeightedLemma> members = space.collectMembers(category);
    std::vector<SynsetId> skipped = findAncestors(lexicon, {&category, 1});
    skipped.append_range(findDescendants(lexicon, word.findSynsets(lexicon), true));
    std::ranges::sort(skipped);

    const double minLogit = evidence.logit + minLogitLead;
    for (const SynsetId candidate :
         sortCategoriesByBound(lexicon, computeLogitBounds(model, word, true), minLogit)) {
        // A category that lists the word must earn it by its other members.
        const Term others{{createSelector(lexicon, candidate)}, {word.getLemma()}};
        if (std::ranges::binary_search(skipped, candidate) ||
            findBestEvidence(model, word, others).value_or(Evidence{}).logit <= minLogit) {
            continue;
        }
        const std::vector<WeightedLemma> candidateMembers = space.collectMembers(candidate);
        const auto sharedCount = std::ranges::count_if(candidateMembers, [&](const WeightedLemma& member) {
            return std::ranges::binary_search(members, member.lemma, {}, &WeightedLemma::lemma);
        });
        // The strongest category decides: one that overlaps B supports it.
        const auto smallerSize = static_cast<double>(std::min(members.size(), candidateMembers.size()));
        return static_cast<double>(sharedCount) <= maxSharedFraction * smallerSize ? std::optional(candidate)
                                                                                   : std::nullopt;
    }
    return std::nullopt;
}

} // namespace loewner
