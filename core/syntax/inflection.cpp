#include "core/syntax/inflection.h"

#include "core/base/text.h"
#include "core/syntax/function_words.h"

#include <algorithm>

namespace loewner {
namespace {

std::vector<std::string_view> findIrregularForms(const Lexicon& dictionary, std::string_view lemma,
                                                 PartOfSpeech pos) {
    const StringTable taggedForms(dictionary.getStorage(), "irregularForms");
    std::vector<std::string_view> forms;
    for (std::size_t index = 0; index < taggedForms.size(); ++index) {
        // Each form follows the letter of its part of speech.
        const std::string_view form = taggedForms[index].substr(1);
        if (taggedForms[index].front() == getPosLetter(pos) && form != lemma &&
            std::ranges::contains(dictionary.getIrregularBases(form, pos), lemma)) {
            forms.push_back(form);
        }
    }
    return forms;
}

bool endsInConsonantAndY(std::string_view word) {
    return word.size() > 1 && word.back() == 'y' &&
           !std::string_view("aeiou").contains(word[word.size() - 2]);
}

std::string appendSuffixS(std::string word) {
    if (endsInConsonantAndY(word)) {
        return word.replace(word.size() - 1, 1, "ies");
    }
    const bool isSibilant = std::ranges::any_of(std::array{"s", "x", "z", "ch", "sh"},
                                                [&](const char* ending) { return word.ends_with(ending); });
    return word + (isSibilant ? "es" : "s");
}

std::string inflectNoun(const Lexicon& dictionary, std::string word) {
    // The dictionary also lists rare plurals (brethren, camerae), so a familiar one must be no longer than a
    // regular plural could be, and not Latin.
    for (const std::string_view form : findIrregularForms(dictionary, word, PartOfSpeech::Noun)) {
        if (!form.ends_with("ae") && (form.size() <= word.size() + 2 || form.starts_with(word)) &&
            (!form.ends_with("ren") || form.starts_with(word)) && form.front() == word.front()) {
            return std::string(form);
        }
    }
    const bool isCompoundOfMan = word.ends_with("man") && !word.ends_with("human");
    return isCompoundOfMan ? word.replace(word.size() - 2, 1, "e") : appendSuffixS(word);
}

/// The dictionary does not tell a past tense from a participle, which ends in n (eaten, gone) or has u
/// (sung).
std::string inflectPast(std::string word, std::vector<std::string_view> forms, bool isParticiple) {
    const bool doublesConsonant = std::ranges::contains(forms, word + word.back() + "ing");
    std::erase_if(forms, [&](std::string_view form) {
        return form.ends_with("ing") || (form.ends_with('s') && form != "was");
    });
    if (forms.empty()) {
        // "cut" and "put" have no other form.
        return doublesConsonant            ? word
               : endsInConsonantAndY(word) ? word.replace(word.size() - 1, 1, "ied")
                                           : word + (word.ends_with('e') ? "d" : "ed");
    }
    const auto getParticipleScore = [](std::string_view form) {
        return (form.ends_with('n') || form.ends_with("ne") ? 2 : 0) + (form.contains('u') ? 1 : 0);
    };
    return std::string(isParticiple ? std::ranges::max(forms, {}, getParticipleScore)
                                    : std::ranges::min(forms, {}, getParticipleScore));
}

std::string inflectVerb(const Lexicon& dictionary, const std::string& word, WordForm form) {
    if (form == WordForm::ThirdPerson) {
        return word == "have"                                 ? "has"
               : word == "be"                                 ? "is"
               : word.ends_with('o') && !word.ends_with("oo") ? word + "es"
                                                              : appendSuffixS(word);
    }
    const std::vector<std::string_view> forms = findIrregularForms(dictionary, word, PartOfSpeech::Verb);
    if (form != WordForm::PresentParticiple) {
        return inflectPast(word, forms, form == WordForm::PastParticiple);
    }
    const auto participle =
        std::ranges::find_if(forms, [](std::string_view other) { return other.ends_with("ing"); });
    if (participle != forms.end()) {
        return std::string(*participle);
    }
    const bool hasSilentE = word.size() > 2 && word.ends_with('e') && !word.ends_with("ee");
    return word.substr(0, word.size() - (hasSilentE ? 1 : 0)) + "ing";
}

} // namespace

std::string inflectLemma(const Lexicon& dictionary, std::string_view lemma, WordForm form) {
    std::vector<std::string> words = splitText(lemma, "_") | std::ranges::to<std::vector<std::string>>();
    if (form == WordForm::Base || words.empty()) {
        return std::string(lemma);
    }
    if (form == WordForm::Plural) {
        // The head is the word before a preposition, or else the last.
        const auto preposition = std::find_if(words.begin() + 1, words.end(), [](const std::string& word) {
            return classifyFunctionWord(word).kind == FunctionKind::Preposition;
        });
        *std::prev(preposition) = inflectNoun(dictionary, *std::prev(preposition));
    } else {
        words[0] = inflectVerb(dictionary, words[0], form);
    }
    return joinStrings(words, "_");
}

} // namespace loewner
