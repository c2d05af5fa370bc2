#include "core/analysis/opposition.h"

#include "core/analysis/link_obstacles.h"

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

/// Whether the senses are in different files of concrete things. A person may be called an animal.
bool areDifferentBasicKinds(const Lexicon& lexicon, const RatedSensePair& pair) {
    using enum LexicographerFile;
    constexpr std::array basicFiles{NounAnimal, NounPerson, NounPlant, NounArtifact, NounBody};
    const auto findFile = [&](SynsetId sense) {
        // "animal" itself is in NounTops, and most of its children are in NounAnimal.
        const std::span<const Link> children = lexicon.getChildren(sense);
        const auto getChildFile = [&](const Link& link) { return lexicon.getLexicographerFile(link.target); };
        const auto isMajority = [&](LexicographerFile file) {
            return 2 * std::ranges::count(children, file, getChildFile) > std::ssize(children);
        };
        const LexicographerFile ownFile = lexicon.getLexicographerFile(sense);
        const auto majorityFile = std::ranges::find_if(basicFiles, isMajority);
        return ownFile == NounTops && majorityFile != basicFiles.end() ? *majorityFile : ownFile;
    };
    const std::array files{findFile(pair.a.synset), findFile(pair.b.synset)};
    return files[0] != files[1] && files != std::array{NounPerson, NounAnimal} &&
           files != std::array{NounAnimal, NounPerson} && std::ranges::contains(basicFiles, files[0]) &&
           std::ranges::contains(basicFiles, files[1]);
}

} // namespace

Opposition findOpposition(const Lexicon& lexicon, const Term& a, const Term& b) {
    const std::optional<WordRelation> forward = lookUpWordRelation(lexicon, a, b);
    const std::optional<WordRelation> backward = lookUpWordRelation(lexicon, b, a);
    const auto hasReason = [&](WordRelation::Reason reason) {
        return forward && backward && forward->reason == reason && backward->reason == reason;
    };
    if (hasReason(WordRelation::Reason::Antonym)) {
        return Opposition::Antonyms;
    }
    // One person has many roles, and one action many descriptions.
    const auto isExclusive = [&](SynsetId sense) {
        return areCompatible(lexicon.getPartOfSpeech(sense), PartOfSpeech::Noun) &&
               lexicon.getLexicographerFile(sense) != LexicographerFile::NounPerson;
    };
    if (hasReason(WordRelation::Reason::DisjointTaxa) ||
        (hasReason(WordRelation::Reason::Sibling) && isExclusive(forward->pathA.front()))) {
        return Opposition::DisjointKinds;
    }
    const std::vector<RatedSensePair> pairs = rateSensePairs(lexicon, a, b);
    const bool isListed =
        (forward && forward->answer == Answer::Yes) || (backward && backward->answer == Answer::Yes);
    return !isListed && !pairs.empty() && areDifferentBasicKinds(lexicon, pairs.front())
               ? Opposition::DisjointKinds
               : Opposition::None;
}

} // namespace loewner
