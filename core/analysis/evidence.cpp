#include "core/analysis/evidence.h"

#include "core/algebra/solvers.h"
#include "core/lexicon/traversal.h"
#include "core/model/evidence_space.h"
#include "core/model/model.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace loewner {
namespace {

constexpr int maxPlacementDepth = 20;
constexpr std::size_t minInformativeMemberCount = 4;

/// WordNet files a genus or a feather with the organisms, although it lists them under "group" and "body
/// part".
LexicographerFile findKindFile(const Lexicon& lexicon, SynsetId sense) {
    using enum LexicographerFile;
    const LexicographerFile file = lexicon.getLexicographerFile(sense);
    if (file != NounAnimal && file != NounPlant) {
        return file;
    }
    for (int depth = 0; depth < maxPlacementDepth && lexicon.getLexicographerFile(sense) == file &&
                        !lexicon.getParents(sense).empty();
         ++depth) {
        sense = lexicon.getParents(sense).front().target;
    }
    const LexicographerFile outerFile = lexicon.getLexicographerFile(sense);
    return outerFile == NounGroup || outerFile == NounBody ? outerFile : file;
}

/// The closeness of EvidenceFeatures.
double computeCloseness(const Lexicon& lexicon, std::span<const SynsetId> ancestorsA, SynsetId senseB) {
    constexpr double maxSmallSubtreeSize = 1000;
    const std::vector<SynsetId> nearAncestorsB = findAncestors(lexicon, {&senseB, 1}, 2);
    const auto common = std::ranges::find_first_of(nearAncestorsB, ancestorsA);
    if (common == nearAncestorsB.end() ||
        lexicon.getLexicographerFile(*common) == LexicographerFile::NounTops) {
        return 0;
    }
    const auto subtreeSize = static_cast<double>(findDescendants(lexicon, {&*common, 1}, true).size());
    return std::max(0.0, std::log(maxSmallSubtreeSize / subtreeSize));
}

/// Summarizes each sense once, however many pairs it is in.
class EvidenceCollector {
public:
    EvidenceCollector(const Model& model, const Term& a, const Term& b)
        : lexicon_(model.getLexicon()), space_(model.getEvidenceSpace()), b_(b),
          wordVectorA_(space_.computeWordVector(a.getLemma())),
          wordVectorB_(space_.computeWordVector(b.getLemma())) {
        if (const std::size_t separatorIndex = b.getLemma().rfind('_'); separatorIndex != std::string::npos) {
            headSenses_ = Term{{{b.getLemma().substr(separatorIndex + 1)}}}.findSynsets(lexicon_);
        }
    }

    Evidence computeEvidence(std::optional<SynsetId> senseA, std::optional<SynsetId> senseB,
                             const RatedSensePair& rating = {}) {
        const Hyponym& hyponym = getHyponym(senseA);
        const Category& category = getCategory(senseB);
        const double scale = space_.getCosineScale();
        EvidenceFeatures features{.isPlaced = hyponym.file != LexicographerFile::None && senseB,
                                  .memberCount = std::max<std::size_t>(1, category.members.size())};
        if (senseB && features.isPlaced) {
            features.contextCosine = scale * hyponym.context.dot(category.centroid);
            features.fileFraction = space_.computeFileFraction(category.members, hyponym.file);
            features.sharesFile = hyponym.file == findPlacementFile(lexicon_, *senseB);
            features.generality =
                computeSenseGenerality(lexicon_, *senseB, features.memberCount) - hyponym.generality;
            features.isUnderHead =
                std::ranges::find_first_of(hyponym.ancestors, headSenses_) != hyponym.ancestors.end();
            features.nameCosine = scale * wordVectorA_.dot(wordVectorB_);
            features.closeness = computeCloseness(lexicon_, hyponym.ancestors, *senseB);
            features.frequencyA = rating.getFrequencyA();
            features.frequencyB = rating.b.frequency;
        } else {
            features.wordCosine = scale * wordVectorA_.dot(category.centroid);
            features.nearestCosine =
                category.members.empty()
                    ? features.wordCosine
                    : scale * space_.computeCosines(category.members, wordVectorA_).maxCoeff();
        }
        const bool hasVectors =
            !category.centroid.isZero() && !(features.isPlaced ? hyponym.context : wordVectorA_).isZero();
        const std::size_t childCount = senseB ? lexicon_.getChildren(*senseB).size() : 0;
        const bool isLargerCategory = features.isPlaced
                                          ? childCount >= 1 && features.generality > 0
                                          : childCount >= 2 && features.memberCount > hyponym.memberCount;
        const PartOfSpeech pos = senseB ? lexicon_.getPartOfSpeech(*senseB) : PartOfSpeech::Any;
        const bool isUninformative =
            pos == PartOfSpeech::Adjective || pos == PartOfSpeech::Adverb ||
            (features.sharesFile && features.memberCount < minInformativeMemberCount);
        return {.senseA = senseA,
                .senseB = senseB,
                .features = features,
                .logit = computeEvidenceLogit(features),
                .hasVectors = hasVectors,
                .allowsProbably = hasVectors && isLargerCategory &&
                                  rating.getFrequencyA() >= RatedSense::minOrdinaryFrequency,
                .allowsNo = !(rating.isOrdinary() && isUninformative)};
    }

private:
    struct Hyponym {
        LexicographerFile file = LexicographerFile::None;
        std::size_t memberCount = 1;
        double generality = 0;
        std::vector<SynsetId> ancestors;
        /// A unit vector, or zero.
        Eigen::VectorXf context;
    };

    using Category = EvidenceSpace::MemberSummary;

    const Hyponym& getHyponym(std::optional<SynsetId> sense) {
        const auto [entry, isNew] = hyponyms_.try_emplace(sense);
        if (isNew && sense) {
            const std::size_t memberCount = space_.summarizeMembers(*sense).members.size();
            entry->second = {.file = findPlacementFile(lexicon_, *sense),
                             .memberCount = memberCount,
                             .generality = computeSenseGenerality(lexicon_, *sense, memberCount),
                             .ancestors = findAncestors(lexicon_, {&*sense, 1}),
                             .context = space_.computeSum(space_.collectContext(*sense)).normalized()};
        }
        return entry->second;
    }

    const Category& getCategory(std::optional<SynsetId> sense) {
        const auto [entry, isNew] = categories_.try_emplace(sense);
        Category& category = entry->second;
        if (isNew && sense) {
            category = space_.summarizeMembers(*sense, b_.excludedInstances);
        } else if (isNew) {
            category.centroid = wordVectorB_;
        }
        return category;
    }

    const Lexicon& lexicon_;
    const EvidenceSpace& space_;
    const Term& b_;
    Eigen::VectorXf wordVectorA_;
    Eigen::VectorXf wordVectorB_;
    std::vector<SynsetId> headSenses_;
    std::map<std::optional<SynsetId>, Hyponym> hyponyms_;
    std::map<std::optional<SynsetId>, Category> categories_;
};

/// A word that is not in the lexicon has one absent sense.
std::vector<std::optional<SynsetId>> listOptionalSenses(const Lexicon& lexicon, const Term& term) {
    std::vector<std::optional<SynsetId>> senses(std::from_range, term.findSynsets(lexicon));
    senses.resize(std::max<std::size_t>(1, senses.size()));
    return senses;
}

} // namespace

std::vector<Evidence> collectEvidence(const Model& model, const Term& a, const Term& b) {
    const Lexicon& lexicon = model.getLexicon();
    EvidenceCollector collector(model, a, b);
    std::vector<Evidence> evidence;
    const std::vector<std::optional<SynsetId>> sensesA = listOptionalSenses(lexicon, a);
    const std::vector<std::optional<SynsetId>> sensesB = listOptionalSenses(lexicon, b);
    if (sensesA.front() && sensesB.front()) {
        for (const RatedSensePair& pair : rateSensePairs(lexicon, a, b)) {
            evidence.push_back(collector.computeEvidence(pair.a.synset, pair.b.synset, pair));
        }
        return evidence;
    }
    for (const std::optional<SynsetId> senseA : sensesA) {
        for (const std::optional<SynsetId> senseB : sensesB) {
            evidence.push_back(collector.computeEvidence(senseA, senseB));
        }
    }
    return evidence;
}

std::optional<Evidence> findBestEvidence(const Model& model, const Term& a, const Term& b) {
    const std::vector<Evidence> evidence = collectEvidence(model, a, b);
    if (evidence.empty()) {
        return std::nullopt;
    }
    Evidence best = std::ranges::max(evidence, {}, &Evidence::logit);
    best.allowsNo = std::ranges::all_of(evidence, &Evidence::allowsNo);
    return best;
}

std::vector<LemmaId> findNearestMembers(const Model& model, std::string_view word, SynsetId category,
                                        std::size_t maxCount) {
    const EvidenceSpace& space = model.getEvidenceSpace();
    std::vector<WeightedLemma> members = space.collectMembers(category);
    std::erase_if(members, [&](const WeightedLemma& member) {
        return model.getLexicon().getLemma(member.lemma) == word ||
               std::ranges::contains(model.getLexicon().getLemmas(category), member.lemma);
    });
    const Vector cosines = space.computeCosines(members, space.computeWordVector(word)).cast<double>();
    std::vector<LemmaId> nearest;
    for (const Index index : findLargestIndices(cosines, maxCount)) {
        nearest.push_back(members[index].lemma);
    }
    return nearest;
}

LexicographerFile findPlacementFile(const Lexicon& lexicon, SynsetId sense) {
    // Many verbs and adjectives correctly have no links, but every noun should have one.
    const bool isIsolatedNoun = lexicon.getPartOfSpeech(sense) == PartOfSpeech::Noun &&
                                lexicon.getParents(sense).empty() && lexicon.getChildren(sense).empty();
    if (!lexicon.isClosedWorld() || isIsolatedNoun) {
        return LexicographerFile::None;
    }
    for (int depth = 0; depth < maxPlacementDepth && !lexicon.getParents(sense).empty() &&
                        lexicon.getLexicographerFile(sense) == LexicographerFile::None;
         ++depth) {
        sense = lexicon.getParents(sense).front().target;
    }
    return findKindFile(lexicon, sense);
}

double computeSenseGenerality(const Lexicon& lexicon, SynsetId sense, std::size_t memberCount) {
    int depth = 0;
    // Depth is informative only in a complete hierarchy.
    for (; lexicon.isClosedWorld() && depth < maxPlacementDepth && !lexicon.getParents(sense).empty();
         ++depth) {
        sense = lexicon.getParents(sense).front().target;
    }
    return std::log(std::max<std::size_t>(1, memberCount)) - depth / 2.0;
}

} // namespace loewner
