#include "core/lexicon/lexicon.h"

#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace loewner {

char getPosLetter(PartOfSpeech pos) {
    return std::string_view("nvarn")[std::to_underlying(pos)];
}

std::optional<PartOfSpeech> parsePosLetter(std::string_view letter) {
    for (const PartOfSpeech pos : partsOfSpeech) {
        if (letter.size() == 1 && letter[0] == getPosLetter(pos)) {
            return pos;
        }
    }
    return std::nullopt;
}

std::string_view getPosName(PartOfSpeech pos) {
    return std::array{"noun", "verb", "adjective", "adverb", "word"}[std::to_underlying(pos)];
}

Lexicon::Lexicon(MappedArrayFile storage)
    : storage_(std::move(storage)), isClosedWorld_(storage_.getValue<bool>("isClosedWorld")),
      hasNoisyLinks_(storage_.getValue<bool>("hasNoisyLinks")), maxDepth_(storage_.getValue<int>("maxDepth")),
      lemmas_(storage_, "lemmas"), senses_(storage_, "senses"),
      frequencyScores_(storage_.getArray<float>("frequencyScores")),
      posBySynset_(storage_.getArray<PartOfSpeech>("posBySynset")), titles_(storage_, "titles"),
      spellings_(storage_, "spellings"),
      lexicographerFiles_(storage_.getArray<LexicographerFile>("lexicographerFiles")),
      identifiers_(storage_, "identifiers"), glosses_(storage_, "glosses"),
      lemmasBySynset_(storage_, "lemmasBySynset"), children_(storage_, "children"),
      parents_(storage_, "parents"), relations_(storage_, "relations"), arguments_(storage_, "arguments"),
      irregularForms_(storage_, "irregularForms"), irregularBases_(storage_, "irregularBases") {}

bool Lexicon::takesArguments(PartOfSpeech pos) const {
    return std::ranges::contains(storage_.getArray<PartOfSpeech>("argumentPos"), pos);
}

std::vector<Sense> Lexicon::getSenses(std::string_view lemma, PartOfSpeech pos) const {
    std::vector<Sense> senses;
    if (const std::optional<LemmaId> lemmaId = findLemma(lemma)) {
        for (const Sense& sense : getSenses(*lemmaId)) {
            if (areCompatible(pos, posBySynset_[sense.synset])) {
                senses.push_back(sense);
            }
        }
    }
    return senses;
}

std::vector<std::string_view> Lexicon::getSpellings(SynsetId synset) const {
    return splitText(toStringView(spellings_[synset]), {&spellingSeparator, 1});
}

std::string_view Lexicon::getDefinition(SynsetId synset) const {
    const std::string_view gloss = getGloss(synset);
    return gloss.substr(0, gloss.find("; \""));
}

std::vector<std::string_view> Lexicon::getIrregularBases(std::string_view form, PartOfSpeech pos) const {
    const std::optional<std::uint32_t> index = irregularForms_.find(getPosLetter(pos) + std::string(form));
    return splitText(index ? toStringView(irregularBases_[*index]) : "", " ");
}

} // namespace loewner
