#include "core/analysis/name_index.h"

#include "core/base/text.h"
#include "core/lexicon/morphology.h"
#include "core/model/term.h"

#include <algorithm>

namespace loewner {

NameIndex::NameIndex(const Lexicon& lexicon, std::span<const SynsetId> synsets, const Lexicon& dictionary,
                     const TaskContext& context)
    : dictionary_(dictionary), headWords_(lexicon.getSynsetCount()) {
    for (const SynsetId synset : synsets) {
        context.throwIfCancelled();
        for (const LemmaId lemma : lexicon.getLemmas(synset)) {
            const std::vector<std::string> words =
                splitWords(splitSenseSuffix(std::string(lexicon.getLemma(lemma))).lemma);
            if (words.empty()) {
                continue;
            }
            synsetsByKey_[joinStrings(words, " ")].push_back(synset);
            if (headWords_[synset].empty()) {
                headWords_[synset] = findHeadPhrase(words).back();
            }
        }
    }
}

std::vector<std::string> NameIndex::splitWords(std::string_view text) const {
    const std::string normalizedText = normalizeLemma(text);
    std::vector<std::string> words;
    for (const std::string_view word : splitText(normalizedText, "_-,.;:()/\"")) {
        const std::vector<BaseForm> forms =
            word.ends_with('s') || !dictionary_.findLemma(word)
                ? findBaseForms(dictionary_, dictionary_, word, PartOfSpeech::Noun)
                : std::vector<BaseForm>();
        // The plural of a word that the dictionary lacks is regular.
        const bool isUnknownPlural = forms.empty() && word.size() > 3 && word.ends_with('s');
        words.emplace_back(forms.empty() ? word.substr(0, word.size() - (isUnknownPlural ? 1 : 0))
                                         : std::string_view(forms.front().lemma));
    }
    return words;
}

std::span<const SynsetId> NameIndex::findSynsets(std::span<const std::string> words) const {
    const auto entry = synsetsByKey_.find(joinStrings(words, " "));
    return entry == synsetsByKey_.end() ? std::span<const SynsetId>() : entry->second;
}

std::span<const std::string> NameIndex::findHeadPhrase(std::span<const std::string> words) {
    const auto firstContentWord = std::ranges::find_if_not(words, isFunctionWord);
    return {words.begin(), std::ranges::find_if(firstContentWord, words.end(), isFunctionWord)};
}

} // namespace loewner
