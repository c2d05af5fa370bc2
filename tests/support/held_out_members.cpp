#include "tests/support/held_out_members.h"

#include "core/base/random.h"
#include "core/formats/taxonomy.h"
#include "core/lexicon/traversal.h"
#include "core/model/operator_builder.h"

#include <algorithm>
#include <format>
#include <numeric>
#include <ranges>

namespace loewner {
namespace {

bool isNounWithVector(LemmaId lemma) {
    const Lexicon& wordnet = getDefaultModel()->getLexicon();
    return getDefaultModel()->getOperatorBuilder()->findRow(lemma) &&
           !wordnet.getSenses(wordnet.getLemma(lemma), PartOfSpeech::Noun).empty();
}

/// The sorted members of random noun categories.
std::vector<std::vector<LemmaId>> drawCategories(HeldOutMembers::Size size, std::size_t categoryCount,
                                                 std::uint32_t parity, Random& random) {
    const Lexicon& wordnet = getDefaultModel()->getLexicon();
    const auto [minSize, maxSize] =
        size == HeldOutMembers::Size::Small ? std::pair(12UZ, 100UZ) : std::pair(100UZ, 3000UZ);
    std::vector<SynsetId> synsets(wordnet.getSynsetCount());
    std::ranges::iota(synsets, 0);
    random.shuffle(synsets);
    std::vector<std::vector<LemmaId>> categories;
    for (const SynsetId synset : synsets) {
        if (categories.size() == categoryCount || synset % 2 != parity ||
            wordnet.getPartOfSpeech(synset) != PartOfSpeech::Noun || wordnet.getChildren(synset).size() < 3) {
            continue;
        }
        const std::vector<SynsetId> descendants = findDescendants(wordnet, {&synset, 1}, false);
        std::vector<LemmaId> members = collectLemmas(wordnet, std::span(descendants).subspan(1));
        std::erase_if(members, std::not_fn(isNounWithVector));
        if (members.size() >= minSize && members.size() <= maxSize) {
            categories.push_back(std::move(members));
        }
    }
    return categories;
}

} // namespace

HeldOutMembers::HeldOutMembers(Size size, std::size_t categoryCount, std::uint32_t seed,
                               const TemporaryDirectory& directory) {
    constexpr std::size_t maxMemberCaseCount = 10;
    constexpr std::size_t falseCaseCount = 25;
    const Lexicon& wordnet = getDefaultModel()->getLexicon();
    Random random(seed);
    const std::vector<std::vector<LemmaId>> categories =
        drawCategories(size, categoryCount, seed % 2, random);
    const auto addCase = [&](LemmaId word, std::size_t categoryIndex, Case::Kind kind) {
        cases.push_back({{{{std::string(wordnet.getLemma(word))}}},
                         {{{std::format("category{}", categoryIndex)}}},
                         kind,
                         categoryIndex});
    };

    std::string taxonomy = "hyponym\thypernym\n";
    std::vector<LemmaId> removedMembers;
    for (std::size_t categoryIndex = 0; categoryIndex < categories.size(); ++categoryIndex) {
        std::vector<LemmaId> members = categories[categoryIndex];
        random.shuffle(members);
        const std::size_t keptCount = size == Size::Small ? 8 : members.size() * 4 / 5;
        taxonomy += std::format("category{}\troot0\n", categoryIndex);
        for (const LemmaId member : members | std::views::take(keptCount)) {
            taxonomy += std::format("{}\tcategory{}\n", wordnet.getLemma(member), categoryIndex);
        }
        for (const LemmaId member :
             members | std::views::drop(keptCount) | std::views::take(maxMemberCaseCount)) {
            addCase(member, categoryIndex, Case::Kind::Member);
            removedMembers.push_back(member);
            taxonomy +=
                removedMembers.size() % 2 == 0 ? std::format("{}\troot0\n", wordnet.getLemma(member)) : "";
        }
    }
    for (std::size_t categoryIndex = 0; categoryIndex < categories.size(); ++categoryIndex) {
        const auto isMember = [&](LemmaId word) {
            return std::ranges::binary_search(categories[categoryIndex], word);
        };
        for (std::size_t caseCount = 0; caseCount < falseCaseCount;) {
            if (const auto noun = static_cast<LemmaId>(random.drawIndex(wordnet.getLemmaCount()));
                isNounWithVector(noun) && !isMember(noun)) {
                addCase(noun, categoryIndex, Case::Kind::RandomNoun);
                ++caseCount;
                if (const LemmaId other = random.drawElement(removedMembers); !isMember(other)) {
                    addCase(other, categoryIndex, Case::Kind::MemberOfOtherCategory);
                }
            }
        }
    }
    const std::string fileName = std::format("held-out-{}-{}.tsv", std::to_underlying(size), seed);
    config = {.inputPaths = {{getTaxonomyFormat(), directory.writeFile(fileName, taxonomy)}}};
}

} // namespace loewner
