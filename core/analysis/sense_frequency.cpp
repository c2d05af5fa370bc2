#include "core/analysis/sense_frequency.h"

#include "core/base/text.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace loewner {
namespace {

constexpr std::ptrdiff_t minEstablishedChildCount = 3;

/// The senses of one lemma in one part of speech.
class SenseRater {
public:
    SenseRater(const Lexicon& lexicon, std::string_view lemma, std::span<const Sense> senses)
        : lexicon_(lexicon), lemma_(lemma), senses_(senses) {}

    std::vector<RatedSense> computeRatings() const {
        constexpr double markedSenseFactor = 0.2;
        std::vector<RatedSense> ratings;
        for (const Sense& sense : senses_) {
            // Add-one smoothing. A synset's first lemma is its usual name, so another one is less likely.
            ratings.push_back({sense.synset, sense.count + (isFirstLemma(sense) ? 1 : 0.5)});
        }
        normalizeFrequencies(ratings);
        for (auto&& [sense, rating] : std::views::zip(senses_, ratings)) {
            rating.frequency *= isFigurative(sense) || isRareProperName(sense) || isOvershadowed(sense)
                                    ? markedSenseFactor
                                    : 1;
        }
        normalizeFrequencies(ratings);
        const SynsetId usualSense = std::ranges::max(ratings, {}, &RatedSense::frequency).synset;
        for (auto&& [sense, rating] : std::views::zip(senses_, ratings)) {
            if (isEstablished(sense) || isRegularExtension(sense, usualSense)) {
                rating.frequency = std::max(rating.frequency, RatedSense::minOrdinaryFrequency);
            }
        }
        return ratings;
    }

private:
    static void normalizeFrequencies(std::span<RatedSense> ratings) {
        const double maxFrequency = std::ranges::max(ratings, {}, &RatedSense::frequency).frequency;
        for (RatedSense& rating : ratings) {
            rating.frequency /= maxFrequency;
        }
    }

    bool isFirstLemma(const Sense& sense) const {
        return lexicon_.getLemma(lexicon_.getLemmas(sense.synset).front()) == lemma_;
    }

    /// An individual whose name is written with a capital. Without instance links, it has no parent.
    bool isProperName(const Sense& sense) const {
        const std::span<const Link> parents = lexicon_.getParents(sense.synset);
        return (parents.empty() || std::ranges::contains(parents, LinkKind::Instance, &Link::kind)) &&
               !isLowerCase(sense);
    }

    bool isLowerCase(const Sense& sense) const {
        return std::ranges::contains(lexicon_.getSpellings(sense.synset), lemma_);
    }

    bool isRareProperName(const Sense& sense) const {
        return sense.count == 0 && isProperName(sense) &&
               std::ranges::any_of(senses_, [&](const Sense& other) { return isLowerCase(other); });
    }

    /// A seldom tagged, hardly subdivided kind of person that is named after an animal, a plant or a food.
    bool isFigurative(const Sense& sense) const {
        using enum LexicographerFile;
        const auto isLiteral = [&](const Sense& other) {
            const LexicographerFile file = lexicon_.getLexicographerFile(other.synset);
            return (file == NounAnimal || file == NounPlant || file == NounFood) && isFirstLemma(other);
        };
        return lexicon_.getLexicographerFile(sense.synset) == NounPerson && sense.count <= 2 &&
               std::ssize(lexicon_.getChildren(sense.synset)) < minEstablishedChildCount &&
               std::ranges::any_of(senses_, isLiteral);
    }

    /// A noun category with several kinds under it, whose name is or ends with this word: "palm" as a tree,
    /// "instrument" as a musical one. It may be untagged, unless the word is very frequent: "person" in
    /// grammar.
    bool isEstablished(const Sense& sense) const {
        constexpr std::uint32_t minFrequentWordCount = 200;
        const std::string_view name = lexicon_.getLemma(lexicon_.getLemmas(sense.synset).front());
        return lexicon_.getPartOfSpeech(sense.synset) == PartOfSpeech::Noun &&
               (name == lemma_ || name.substr(name.rfind('_') + 1) == lemma_) &&
               (sense.count > 0 ||
                std::ranges::max(senses_, {}, &Sense::count).count < minFrequentWordCount) &&
               std::ranges::count(lexicon_.getChildren(sense.synset), LinkKind::Hyponym, &Link::kind) >=
                   minEstablishedChildCount;
    }

    /// An untagged sense beside an established one in the same file: "dolphin" as a fish.
    bool isOvershadowed(const Sense& sense) const {
        return sense.count == 0 && !isEstablished(sense) &&
               std::ranges::any_of(senses_, [&](const Sense& other) {
                   return lexicon_.getLexicographerFile(other.synset) ==
                              lexicon_.getLexicographerFile(sense.synset) &&
                          isEstablished(other);
               });
    }

    /// Regular polysemy: a text and its copy, an organism and its flesh or material. Among many senses, two
    /// such files are more often a coincidence.
    bool isRegularExtension(const Sense& sense, SynsetId usualSense) const {
        using enum LexicographerFile;
        constexpr LexicographerFile nounCommunication{10};
        constexpr std::size_t maxSenseCount = 4;
        constexpr std::array<std::array<LexicographerFile, 2>, 4> relatedFiles{
            {{nounCommunication, NounArtifact},
             {NounAnimal, NounFood},
             {NounPlant, NounFood},
             {NounPlant, NounSubstance}}};
        const std::array files{lexicon_.getLexicographerFile(sense.synset),
                               lexicon_.getLexicographerFile(usualSense)};
        const auto matchesFiles = [&](const auto& pair) { return std::ranges::is_permutation(pair, files); };
        return senses_.size() <= maxSenseCount && isFirstLemma(sense) && !isProperName(sense) &&
               std::ranges::any_of(relatedFiles, matchesFiles);
    }

    const Lexicon& lexicon_;
    std::string_view lemma_;
    std::span<const Sense> senses_;
};

/// Indexed by PartOfSpeech: 1 plus the tagged occurrences of `term`.
std::array<double, 5> countOccurrencesByPos(const Lexicon& lexicon, const Term& term) {
    std::array<double, 5> counts{1, 1, 1, 1, 1};
    for (const SenseSelector& selector : term.selectors) {
        for (const Sense& sense : selector.findSenses(lexicon)) {
            counts[std::to_underlying(lexicon.getPartOfSpeech(sense.synset))] += sense.count;
        }
    }
    return counts;
}

} // namespace

std::vector<RatedSense> rateSenses(const Lexicon& lexicon, const Term& term) {
    const auto haveSamePos = [&](const Sense& first, const Sense& second) {
        return lexicon.getPartOfSpeech(first.synset) == lexicon.getPartOfSpeech(second.synset);
    };
    std::vector<RatedSense> ratings;
    for (const SenseSelector& selector : term.selectors) {
        const std::vector<Sense> senses = selector.findSenses(lexicon);
        for (const auto group : senses | std::views::chunk_by(haveSamePos)) {
            ratings.append_range(SenseRater(lexicon, selector.lemma, group).computeRatings());
        }
    }
    return ratings;
}

std::vector<RatedSensePair> rateSensePairs(const Lexicon& lexicon, const Term& a, const Term& b) {
    const std::array<double, 5> countsA = countOccurrencesByPos(lexicon, a);
    const std::array<double, 5> countsB = countOccurrencesByPos(lexicon, b);
    const std::vector<RatedSense> sensesB = rateSenses(lexicon, b);
    std::vector<RatedSensePair> pairs;
    double maxPosWeight = 0;
    for (const RatedSense& senseA : rateSenses(lexicon, a)) {
        const PartOfSpeech posA = lexicon.getPartOfSpeech(senseA.synset);
        for (const RatedSense& senseB : sensesB) {
            if (const PartOfSpeech posB = lexicon.getPartOfSpeech(senseB.synset); areCompatible(posA, posB)) {
                pairs.push_back(
                    {senseA, senseB, countsA[std::to_underlying(posA)] * countsB[std::to_underlying(posB)]});
                maxPosWeight = std::max(maxPosWeight, pairs.back().posFrequency);
            }
        }
    }
    for (RatedSensePair& pair : pairs) {
        // "A kind of" invites the reading as nouns: "scarlet" and "red" are more often adjectives.
        const bool isNoun = lexicon.getPartOfSpeech(pair.a.synset) == PartOfSpeech::Noun;
        pair.posFrequency =
            std::max(pair.posFrequency / maxPosWeight, isNoun ? RatedSense::minOrdinaryFrequency : 0);
    }
    std::ranges::stable_sort(pairs, std::greater(), &RatedSensePair::getFrequency);
    return pairs;
}

} // namespace loewner
