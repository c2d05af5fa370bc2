#include "core/model/term.h"

#include "core/base/text.h"
#include "core/lexicon/morphology.h"

#include <algorithm>
#include <format>

namespace loewner {

std::string SenseSelector::formatText() const {
    return lemma + (pos == PartOfSpeech::Any ? "" : std::format(".{}", getPosLetter(pos))) +
           (senseNumber == 0 ? "" : std::format(".{:02}", senseNumber));
}

std::vector<Sense> SenseSelector::findSenses(const Lexicon& lexicon) const {
    std::vector<Sense> senses = lexicon.getSenses(lemma, pos);
    if (senseNumber == 0) {
        return senses;
    }
    return senseNumber <= std::ssize(senses) ? std::vector{senses[senseNumber - 1]} : std::vector<Sense>();
}

std::string Term::formatText() const {
    std::vector<std::string> selectorTexts;
    std::ranges::transform(selectors, std::back_inserter(selectorTexts), &SenseSelector::formatText);
    return joinStrings(selectorTexts, "+") +
           (excludedInstances.empty() ? "" : "~" + joinStrings(excludedInstances, "~"));
}

std::string Term::formatLabel() const {
    constexpr std::size_t maxListedSenseCount = 3;
    constexpr std::size_t maxListedExclusionCount = 2;
    std::vector<std::string> words;
    std::vector<std::string> senses;
    for (const SenseSelector& selector : selectors) {
        if (words.empty() || words.back() != formatLemma(selector.lemma)) {
            words.push_back(formatLemma(selector.lemma));
        }
        if (selector.senseNumber > 0) {
            senses.push_back(std::format("{}{}", getPosLetter(selector.pos), selector.senseNumber));
        }
    }
    std::string label = joinStrings(words, " + ");
    if (words.size() == 1 && !senses.empty()) {
        label +=
            std::format(" ({})", senses.size() > maxListedSenseCount ? formatCount(senses.size(), "sense")
                                                                     : joinStrings(senses, ", "));
    }
    if (!excludedInstances.empty()) {
        label += " without " + (excludedInstances.size() > maxListedExclusionCount
                                    ? formatCount(excludedInstances.size(), "instance")
                                    : formatLemma(formatList(excludedInstances)));
    }
    return label;
}

std::vector<SynsetId> Term::findSynsets(const Lexicon& lexicon) const {
    std::vector<SynsetId> synsets;
    for (const SenseSelector& selector : selectors) {
        for (const Sense& sense : selector.findSenses(lexicon)) {
            synsets.push_back(sense.synset);
        }
    }
    return synsets;
}

Term Term::setInstanceIncluded(const std::string& instance, bool isIncluded) const {
    Term copy = *this;
    std::erase(copy.excludedInstances, instance);
    if (!isIncluded) {
        copy.excludedInstances.push_back(instance);
    }
    return copy;
}

Term createUnambiguousTerm(const Lexicon& lexicon, std::string_view lemma) {
    const std::vector<BaseForm> baseForms = findBaseForms(lexicon, lexicon, lemma, PartOfSpeech::Any);
    const auto ownForm = std::ranges::find(baseForms, lemma, &BaseForm::lemma);
    const bool needsTag = ownForm != baseForms.begin() && ownForm != baseForms.end();
    return {{{std::string(lemma), needsTag ? ownForm->pos : PartOfSpeech::Any}}};
}

SenseSelector createSelector(const Lexicon& lexicon, SynsetId synset, std::string_view lemma) {
    SenseSelector selector{
        .lemma = std::string(lemma.empty() ? lexicon.getLemma(lexicon.getLemmas(synset).front()) : lemma),
        .pos = lexicon.getPartOfSpeech(synset)};
    const std::vector<Sense> senses = selector.findSenses(lexicon);
    if (senses.size() > 1) {
        selector.senseNumber =
            static_cast<int>(std::ranges::find(senses, synset, &Sense::synset) - senses.begin()) + 1;
    }
    return selector;
}

Term simplifyTerm(const Lexicon& lexicon, const Term& term) {
    const std::vector<SynsetId> synsets = term.findSynsets(lexicon);
    const PartOfSpeech widestPos = createUnambiguousTerm(lexicon, term.getLemma()).getPartOfSpeech();
    for (const PartOfSpeech pos :
         {widestPos, PartOfSpeech::Noun, PartOfSpeech::Verb, PartOfSpeech::Adjective, PartOfSpeech::Adverb}) {
        Term candidate{{{term.getLemma(), pos}}, term.excludedInstances};
        if (std::ranges::is_permutation(candidate.findSynsets(lexicon), synsets)) {
            return candidate;
        }
    }
    return term;
}

} // namespace loewner
