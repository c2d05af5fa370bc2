#include "core/analysis/word_relation.h"

#include "core/analysis/evidence.h"
#include "core/analysis/exclusions.h"
#include "core/analysis/hypernym_path.h"
#include "core/analysis/link_obstacles.h"
#include "core/analysis/rival_category.h"
#include "core/model/evidence_space.h"
#include "core/model/model.h"

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

/// For a model with too few vectors for the evidence model.
WordRelation classifyBySharedInstances(const Model& model, const Term& a, const Term& b) {
    const std::vector<Instance> instancesA = model.findInstances(a).instances;
    const std::vector<Instance> shared = intersectInstances(instancesA, model.findInstances(b).instances);
    if (!shared.empty() && shared.size() == instancesA.size()) {
        return {.reason = WordRelation::Reason::Subset, .usedA = a, .usedB = b};
    }
    const double sharedFraction =
        static_cast<double>(shared.size()) / std::max(1.0, static_cast<double>(instancesA.size()));
    WordRelation relation{.answer = Answer::Unknown,
                          .reason = WordRelation::Reason::NoEvidence,
                          .score = std::min(0.5, sharedFraction),
                          .usedA = a,
                          .usedB = b};
    for (const Instance& instance : shared) {
        relation.instances.emplace_back(model.getEmbeddings().getWord(instance.row));
    }
    return relation;
}

/// Updates a relation whose reason is WeakLink. A direct link adds to the evidence of B's other members.
WordRelation weighWeakLink(const Model& model, const Term& a, const Term& b, WordRelation relation) {
    const double linkLogit = relation.pathA.size() == 2 ? 2 : 0;
    const std::optional<Evidence> evidence =
        findBestEvidence(model, a, b.setInstanceIncluded(a.getLemma(), false));
    if (evidence && evidence->hasVectors) {
        const bool isProbable = evidence->allowsProbably && evidence->logit + linkLogit >= minProbableLogit;
        relation.answer = isProbable ? Answer::Probably : Answer::Unknown;
        relation.score = computeEvidenceScore(evidence->logit + linkLogit, isProbable);
    }
    return relation;
}

void setForkPaths(const Lexicon& lexicon, std::optional<SynsetId> senseA, std::optional<SynsetId> senseB,
                  WordRelation& relation) {
    if (senseA && senseB) {
        auto [pathA, pathB] = findForkPaths(lexicon, *senseA, *senseB);
        relation.pathA = std::move(pathA);
        relation.pathB = std::move(pathB);
    } else if (senseA) {
        relation.pathA.push_back(*senseA);
    } else if (senseB) {
        relation.pathB.push_back(*senseB);
    }
}

/// A missing link is evidence only if the lexicon has put A somewhere else: an open-world lexicon may lack
/// the word, or attach it to an ancestor of B.
bool isListedElsewhere(const Lexicon& lexicon, const Evidence& evidence, const WordRelation& relation) {
    if (evidence.features.isPlaced || lexicon.hasNoisyLinks() || relation.pathA.empty() ||
        relation.pathB.empty()) {
        return evidence.features.isPlaced;
    }
    // The path has A, a category that is not above B, and the common ancestor if there is one.
    const bool hasCommonAncestor = relation.pathA.back() == relation.pathB.back();
    return relation.pathA.size() >= (hasCommonAncestor ? 3U : 2U);
}

WordRelation classifyByEvidence(const Model& model, const Term& a, const Term& b, const Evidence& evidence) {
    const Lexicon& lexicon = model.getLexicon();
    WordRelation relation{.answer = Answer::Unknown, .reason = WordRelation::Reason::Evidence};
    setForkPaths(lexicon, evidence.senseA, evidence.senseB, relation);
    if (!evidence.hasVectors) {
        relation.reason = WordRelation::Reason::NoEvidence;
    } else if (evidence.allowsProbably && evidence.logit >= minProbableLogit) {
        relation.rival = evidence.features.isPlaced ? std::nullopt : findRivalCategory(model, a, evidence);
        relation.answer = relation.rival ? Answer::Unknown : Answer::Probably;
        relation.reason = relation.rival ? WordRelation::Reason::Rival : WordRelation::Reason::Evidence;
    } else if (evidence.logit < minPlausibleLogit && isListedElsewhere(lexicon, evidence, relation)) {
        // No pair of senses has support, so the answer is about the most ordinary one.
        const RatedSensePair usual = rateSensePairs(lexicon, a, b).front();
        setForkPaths(lexicon, usual.a.synset, usual.b.synset, relation);
        relation.answer = evidence.allowsNo ? Answer::No : Answer::Unknown;
        if (evidence.allowsNo &&
            findPlacementFile(lexicon, usual.a.synset) != findPlacementFile(lexicon, usual.b.synset)) {
            relation.reason = WordRelation::Reason::DifferentKinds;
        }
    }
    // People rate unrelated words below the siblings and parts that the lexicon rules out.
    const double factor = relation.answer == Answer::No ? 0.006 : 1;
    relation.score = factor * computeEvidenceScore(evidence.logit, relation.answer == Answer::Probably);
    relation.usedA = relation.pathA.empty() ? a : selectSense(lexicon, a, relation.pathA.front());
    relation.usedB = relation.pathB.empty() ? b : selectSense(lexicon, b, relation.pathB.front());
    return relation;
}

/// A link through a rare sense may hide a probable one through an ordinary sense: "bus" is listed under
/// "vehicle" only as an old car.
WordRelation preferOrdinarySense(const Model& model, const Term& a, const Term& b, const WordRelation& rare) {
    const Lexicon& lexicon = model.getLexicon();
    for (const Evidence& evidence : collectEvidence(model, a, b)) {
        if (evidence.features.isPlaced && evidence.allowsProbably && evidence.logit >= minProbableLogit &&
            evidence.features.frequencyB >= RatedSense::minOrdinaryFrequency) {
            const WordRelation relation = classifyByEvidence(model, a, b, evidence);
            return lookUpWordRelation(lexicon, relation.usedA, relation.usedB) ? rare : relation;
        }
    }
    return rare;
}

WordRelation classifyWithoutEvidence(const Model& model, const Term& a, const Term& b,
                                     std::optional<WordRelation> listed) {
    const WordRelation shared = classifyBySharedInstances(model, a, b);
    if (listed && listed->answer == Answer::No && shared.answer != Answer::Yes) {
        listed->score = std::min(listed->score, shared.score);
        return *listed;
    }
    return listed && listed->answer != Answer::No ? *listed : shared;
}

/// `a` has a single lemma.
WordRelation classifyOneDirection(const Model& model, const Term& a, const Term& b) {
    using Reason = WordRelation::Reason;
    const Lexicon& lexicon = model.getLexicon();
    std::optional<WordRelation> listed = lookUpWordRelation(lexicon, a, b);
    if (listed && (listed->answer == Answer::Yes || listed->reason == Reason::Excluded ||
                   listed->reason == Reason::DifferentPartsOfSpeech)) {
        return *listed;
    }
    if (!model.getEvidenceSpace().isAvailable()) {
        return classifyWithoutEvidence(model, a, b, listed);
    }
    if (listed && listed->answer != Answer::No) {
        return listed->reason == Reason::WeakLink ? weighWeakLink(model, a, b, *listed)
                                                  : preferOrdinarySense(model, a, b, *listed);
    }
    const Evidence evidence = findBestEvidence(model, a, b).value_or(Evidence{});
    if (listed) {
        // The evidence orders the pairs that have the same reason.
        const double evidenceScore = 0.2 * computeEvidenceScore(evidence.logit, false);
        listed->score *= evidenceScore / (evidenceScore + listed->score);
        return *listed;
    }
    WordRelation relation = classifyByEvidence(model, a, b, evidence);
    if (ExclusionConflict conflict = findExclusionConflict(lexicon, a, b, false);
        relation.answer == Answer::Probably && !conflict.instances.empty()) {
        return {.answer = Answer::No,
                .reason = Reason::Excluded,
                .score = 0.5 * conflict.remainingFraction,
                .usedA = a,
                .usedB = b,
                .instances = std::move(conflict.instances)};
    }
    return relation;
}

double computeTermGenerality(const Model& model, const Term& term) {
    const std::vector<RatedSense> senses = rateSenses(model.getLexicon(), term);
    return senses.empty()
               ? 0
               : computeSenseGenerality(model.getLexicon(),
                                        std::ranges::max(senses, {}, &RatedSense::frequency).synset,
                                        model.findInstances(term).instances.size());
}

/// Unless a link decides the direction, the more general word gets the lower score as the hyponym.
WordRelation classifyLemmaRelation(const Model& model, const Term& a, const Term& b) {
    WordRelation relation = classifyOneDirection(model, a, b);
    const bool mayBeMutual =
        relation.reason == WordRelation::Reason::Synonym || relation.answer == Answer::Depends;
    const bool isUnlinked =
        relation.answer <= Answer::Unknown && relation.reason != WordRelation::Reason::Excluded &&
        relation.reason != WordRelation::Reason::ReverseLink && model.getEvidenceSpace().isAvailable();
    if (!(mayBeMutual || isUnlinked) || a.getLemma() == b.getLemma() || splitByLemma(b).size() > 1 ||
        computeTermGenerality(model, a) <= computeTermGenerality(model, b)) {
        return relation;
    }
    relation.score = mayBeMutual ? 0.99 * relation.score
                                 : std::min(relation.score, 0.9 * classifyOneDirection(model, b, a).score);
    return relation;
}

} // namespace

WordRelation classifyWordRelation(const Model& model, const Term& a, const Term& b) {
    const std::vector<Term> parts = splitByLemma(a);
    if (parts.size() == 1 || a == b) {
        return classifyLemmaRelation(model, a, b);
    }
    std::vector<WordRelation> relations;
    Term usedA{.excludedInstances = a.excludedInstances};
    for (const Term& part : parts) {
        usedA.selectors.append_range(
            relations.emplace_back(classifyLemmaRelation(model, part, b)).usedA.selectors);
    }
    WordRelation weakest = std::ranges::min(relations, {}, &WordRelation::score);
    weakest.usedA = std::move(usedA);
    weakest.usedB = b;
    return weakest;
}

} // namespace loewner
