// The part of word_relation.h that reads the lexicon alone.

#include "core/analysis/exclusions.h"
#include "core/analysis/hypernym_path.h"
#include "core/analysis/link_obstacles.h"
#include "core/analysis/word_relation.h"

#include <algorithm>

namespace loewner {
namespace {

/// In a noisy lexicon, a link must be direct, frequent, and frequent among the links of its hyponym.
bool isReliablePath(const Lexicon& lexicon, std::span<const SynsetId> path) {
    constexpr float minCount = 5;
    constexpr float minRelativeCount = 0.05F;
    if (!lexicon.hasNoisyLinks() || path.size() == 1) {
        return true;
    }
    const auto findCount = [&](SynsetId hyponym, SynsetId hypernym) {
        const std::span<const Link> parents = lexicon.getParents(hyponym);
        const auto link = std::ranges::find(parents, hypernym, &Link::target);
        return link == parents.end() ? 0 : link->weight;
    };
    const float count = findCount(path.front(), path.back());
    return count >= minCount && count > findCount(path.back(), path.front()) &&
           count >= minRelativeCount *
                        std::ranges::max(lexicon.getParents(path.front()), {}, &Link::weight).weight;
}

WordRelation describeListedLink(const Lexicon& lexicon, const HypernymPath& path, bool isSameLemma = false) {
    WordRelation relation{
        .reason = WordRelation::Reason::Listed, .pathA = path.synsets, .pathB = {path.synsets.back()}};
    if (path.frequency < RatedSense::minOrdinaryFrequency) {
        relation.answer = Answer::Depends;
        relation.reason = WordRelation::Reason::RareSense;
        relation.score = 0.5;
        relation.isHypernymSenseRare = path.isHypernymSenseRare;
    } else if (!isReliablePath(lexicon, path.synsets)) {
        relation.answer = Answer::Unknown;
        relation.reason = WordRelation::Reason::WeakLink;
        relation.score = 0.4;
    } else if (path.synsets.size() == 1) {
        relation.reason = WordRelation::Reason::Synonym;
        relation.score = isSameLemma ? 1 : 0.95;
    } else if (std::ranges::contains(lexicon.getParents(path.synsets.front()), LinkKind::Instance,
                                     &Link::kind)) {
        relation.reason = WordRelation::Reason::InstanceOf;
    }
    return relation;
}

/// The order is that of people's ratings in HyperLex's train fold.
double getMaxObstacleScore(WordRelation::Reason reason) {
    return reason == WordRelation::Reason::Antonym ? 0.0002 : 0.024;
}

/// `a` has a single lemma.
std::optional<WordRelation> lookUpLemmaRelation(const Lexicon& lexicon, const Term& a, const Term& b) {
    const std::optional<HypernymPath> path = findHypernymPath(lexicon, a, b);
    std::optional<WordRelation> listed = path.transform([&](const HypernymPath& found) {
        return describeListedLink(lexicon, found,
                                  std::ranges::contains(b.selectors, a.getLemma(), &SenseSelector::lemma));
    });
    if ((!listed || listed->answer != Answer::Yes) && isSubsetAfterExclusions(lexicon, a, b)) {
        return WordRelation{.reason = WordRelation::Reason::Subset};
    }
    if (ExclusionConflict conflict = findExclusionConflict(lexicon, a, b, path.has_value());
        path && !conflict.instances.empty()) {
        return WordRelation{.answer = Answer::No,
                            .reason = WordRelation::Reason::Excluded,
                            .score = 0.5 * conflict.remainingFraction,
                            .instances = std::move(conflict.instances)};
    }
    if (listed && listed->reason != WordRelation::Reason::WeakLink) {
        return listed;
    }
    std::optional<LinkObstacle> obstacle;
    if (const std::optional<HypernymPath> reverse = findHypernymPath(lexicon, b, a);
        reverse && describeListedLink(lexicon, *reverse).answer == Answer::Yes) {
        obstacle = {WordRelation::Reason::ReverseLink, {reverse->synsets.back()}, reverse->synsets};
    } else if (!a.findSynsets(lexicon).empty() && !b.findSynsets(lexicon).empty() &&
               rateSensePairs(lexicon, a, b).empty()) {
        return WordRelation{
            .answer = Answer::No, .reason = WordRelation::Reason::DifferentPartsOfSpeech, .score = 0};
    } else {
        obstacle = findLinkObstacle(lexicon, a, b);
    }
    if (!obstacle) {
        return listed;
    }
    return WordRelation{.answer = Answer::No,
                        .reason = obstacle->reason,
                        .score = getMaxObstacleScore(obstacle->reason),
                        .pathA = std::move(obstacle->pathA),
                        .pathB = std::move(obstacle->pathB)};
}

} // namespace

Term selectSense(const Lexicon& lexicon, const Term& term, SynsetId synset) {
    Term selected{.excludedInstances = term.excludedInstances};
    for (const Term& part : splitByLemma(term)) {
        if (const std::vector<SynsetId> senses = part.findSynsets(lexicon);
            senses.size() > 1 && std::ranges::contains(senses, synset)) {
            selected.selectors.push_back(createSelector(lexicon, synset, part.getLemma()));
        } else {
            selected.selectors.append_range(part.selectors);
        }
    }
    return selected;
}

std::optional<WordRelation> lookUpWordRelation(const Lexicon& lexicon, const Term& a, const Term& b) {
    if (a == b) {
        return WordRelation{.usedA = a, .usedB = b};
    }
    std::optional<WordRelation> weakest;
    bool isDecided = true;
    for (const Term& part : splitByLemma(a)) {
        std::optional<WordRelation> relation = lookUpLemmaRelation(lexicon, part, b);
        isDecided = isDecided && relation;
        if (relation && (!weakest || relation->score < weakest->score)) {
            weakest = std::move(relation);
        }
    }
    if (!weakest || (!isDecided && weakest->answer != Answer::No)) {
        return std::nullopt;
    }
    weakest->usedA = weakest->pathA.empty() ? a : selectSense(lexicon, a, weakest->pathA.front());
    weakest->usedB = weakest->pathB.empty() ? b : selectSense(lexicon, b, weakest->pathB.front());
    return weakest;
}

} // namespace loewner
