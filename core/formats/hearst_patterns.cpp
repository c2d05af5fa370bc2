#include "core/formats/hearst_patterns.h"

#include "core/base/text.h"
#include "core/lexicon/morphology.h"

#include <algorithm>

namespace loewner {
namespace {

/// What the patterns need to know about a token, whatever its context.
struct PatternWord {
    enum Category { Other, Determiner, Modifier, Noun };

    /// Normalized.
    std::string text;
    Category category = Other;
    /// Empty unless it can be a noun.
    std::string lemma;
    bool isPlural = false;
    bool isCapitalized = false;
};

bool isAnyOf(const PatternWord& word, std::initializer_list<std::string_view> texts) {
    return std::ranges::contains(texts, word.text);
}

PatternWord analyzePatternWord(const std::string& token, const Lexicon& dictionary) {
    // The minimum fraction of a word's tagged occurrences in which it is a noun.
    constexpr double minNounFraction = 0.25;
    PatternWord word{.text = normalizeLemma(token),
                     .isCapitalized = QString::fromStdString(token).front().isUpper()};
    if (isAnyOf(word, {"a", "an", "the", "our", "their", "its", "his", "her", "my", "your"})) {
        word.category = PatternWord::Determiner;
        return word;
    }
    if (isFunctionWord(word.text) || word.text.find_first_not_of("0123456789,-_'") == std::string::npos) {
        return word;
    }
    const std::vector<BaseForm> forms = findBaseForms(dictionary, dictionary, word.text, PartOfSpeech::Any);
    double totalFrequency = 0;
    double nounFrequency = 0;
    for (const BaseForm& form : forms) {
        totalFrequency += form.frequency;
        nounFrequency += form.pos == PartOfSpeech::Noun ? form.frequency : 0;
    }
    if (const auto noun = std::ranges::find(forms, PartOfSpeech::Noun, &BaseForm::pos); noun != forms.end()) {
        word.lemma = noun->lemma;
        word.isPlural = noun->inflection == Inflection::Plural;
    } else if (forms.empty()) {
        // The terms of a domain are mostly nouns that the dictionary lacks.
        word.lemma = word.text;
        word.isPlural = word.text.ends_with('s');
    }
    const bool isPossessive = word.text.ends_with("'s");
    if (!isPossessive && (word.isPlural || nounFrequency >= minNounFraction * totalFrequency)) {
        word.category = PatternWord::Noun;
    } else if (isPossessive || std::ranges::contains(forms, PartOfSpeech::Adjective, &BaseForm::pos)) {
        word.category = PatternWord::Modifier;
    }
    return word;
}

/// Matches the patterns in one sentence. An index may be outside it.
class HearstMatcher {
public:
    HearstMatcher(std::span<const PatternWord> wordByToken, std::span<const TokenId> sentence,
                  const Lexicon& dictionary, HearstCounts& counts)
        : wordByToken_(wordByToken), sentence_(sentence), dictionary_(dictionary), counts_(counts) {}

    void matchPatterns() {
        for (int index = 0; index < std::ssize(sentence_); ++index) {
            const PatternWord& word = getWord(index);
            if (word.text == "such" && getWord(index + 1).text == "as") {
                addPairs(matchListForward(index + 2), matchHypernymBefore(index));
            } else if (word.text == "such") {
                // such Y as X
                const std::optional<NounPhrase> hypernym = matchPhraseForward(index + 1);
                if (hypernym && getWord(hypernym->end).text == "as") {
                    addPairs(matchListForward(hypernym->end + 1), hypernym);
                }
            } else if (isAnyOf(word, {"including", "especially", "particularly", "notably"})) {
                addPairs(matchListForward(index + 1), requirePlural(matchHypernymBefore(index)));
            } else if (word.text == "other" && isAnyOf(getWord(index - 1), {"and", "or"})) {
                addPairs(matchListBackward(skipCommaBefore(index - 1)), matchPhraseForward(index + 1));
            } else if (isAnyOf(word, {"kind", "type", "sort", "form", "species"}) &&
                       getWord(index + 1).text == "of" && getWord(index - 1).text == "a" &&
                       isAnyOf(getWord(index - 2), {"is", "are"})) {
                if (const std::optional<NounPhrase> hyponym = matchPhraseBackward(index - 2)) {
                    addPairs({*hyponym}, matchPhraseForward(index + 2));
                }
            }
        }
    }

private:
    /// Determiners, modifiers and nouns, of which the last is a noun.
    struct NounPhrase {
        int begin = 0;
        int end = 0;
    };

    const PatternWord& getWord(int index) const {
        return index >= 0 && index < std::ssize(sentence_) ? wordByToken_[sentence_[index]] : boundary_;
    }

    /// "bear" is usually a verb, but not after "polar".
    bool isNoun(int index) const {
        const PatternWord& word = getWord(index);
        return word.category == PatternWord::Noun ||
               (!word.lemma.empty() && dictionary_.findLemma(getWord(index - 1).text + '_' + word.lemma));
    }

    bool isInPhrase(int index) const {
        return getWord(index).category == PatternWord::Modifier || isNoun(index);
    }

    int skipCommaBefore(int index) const { return getWord(index - 1).text == "," ? index - 1 : index; }

    std::optional<NounPhrase> matchPhraseForward(int begin) const {
        std::optional<NounPhrase> phrase;
        int index = begin + (getWord(begin).category == PatternWord::Determiner ? 1 : 0);
        // A plural ends the phrase, and so does a modifier after a noun.
        for (; isInPhrase(index) && !(phrase && getWord(index - 1).isPlural); ++index) {
            if (isNoun(index)) {
                phrase = {begin, index + 1};
            } else if (phrase) {
                break;
            }
        }
        return phrase;
    }

    std::optional<NounPhrase> matchPhraseBackward(int end) const {
        if (!isNoun(end - 1)) {
            return std::nullopt;
        }
        int begin = end - 1;
        while (isInPhrase(begin - 1)) {
            --begin;
        }
        return NounPhrase{begin - (getWord(begin - 1).category == PatternWord::Determiner ? 1 : 0), end};
    }

    std::optional<NounPhrase> matchHypernymBefore(int index) const {
        return matchPhraseBackward(skipCommaBefore(index));
    }

    std::optional<NounPhrase> requirePlural(std::optional<NounPhrase> phrase) const {
        return phrase && getWord(phrase->end - 1).isPlural ? phrase : std::nullopt;
    }

    /// "X, X and X". The phrase after a conjunction is the last.
    std::vector<NounPhrase> matchListForward(int index) const {
        std::vector<NounPhrase> phrases;
        bool isLast = false;
        while (const std::optional<NounPhrase> phrase = matchPhraseForward(index)) {
            // "the building of roads" names no kind of thing.
            if (getWord(phrase->end).text == "of") {
                break;
            }
            phrases.push_back(*phrase);
            index = phrase->end + (getWord(phrase->end).text == "," ? 1 : 0);
            const bool hasConjunction = isAnyOf(getWord(index), {"and", "or"});
            if (isLast || (index == phrase->end && !hasConjunction)) {
                break;
            }
            isLast = hasConjunction;
            index += hasConjunction ? 1 : 0;
        }
        return phrases;
    }

    /// "X, X, X" before `end`.
    std::vector<NounPhrase> matchListBackward(int end) const {
        std::vector<NounPhrase> phrases;
        while (const std::optional<NounPhrase> phrase = matchPhraseBackward(end)) {
            phrases.push_back(*phrase);
            if (getWord(phrase->begin - 1).text != ",") {
                break;
            }
            end = phrase->begin - 1;
        }
        return phrases;
    }

    /// The longest ending of the phrase that is a compound of the dictionary or a capitalized name, or else
    /// its last noun.
    std::string findLemma(const NounPhrase& phrase) const {
        constexpr int maxCompoundWordCount = 4;
        const PatternWord& head = getWord(phrase.end - 1);
        std::string lemma = head.lemma;
        std::string prefix;
        bool isName = head.isCapitalized;
        for (int index = phrase.end - 2;
             index >= std::max(phrase.begin, phrase.end - maxCompoundWordCount) && isInPhrase(index);
             --index) {
            prefix.insert(0, getWord(index).text + '_');
            isName = isName && getWord(index).isCapitalized && index > 0;
            if (dictionary_.findLemma(prefix + head.lemma)) {
                lemma = prefix + head.lemma;
            } else if (isName || dictionary_.findLemma(prefix + head.text)) {
                lemma = prefix + head.text;
            }
        }
        return lemma;
    }

    void addPairs(const std::vector<NounPhrase>& hyponyms, const std::optional<NounPhrase>& hypernym) {
        if (!hypernym) {
            return;
        }
        const std::string hypernymLemma = findLemma(*hypernym);
        for (const NounPhrase& hyponym : hyponyms) {
            if (const std::string lemma = findLemma(hyponym); lemma != hypernymLemma) {
                counts_.add(lemma, hypernymLemma, 1);
            }
        }
    }

    std::span<const PatternWord> wordByToken_;
    std::span<const TokenId> sentence_;
    const Lexicon& dictionary_;
    HearstCounts& counts_;
    PatternWord boundary_;
};

} // namespace

HearstCounts extractHearstPairs(CorpusReader& reader, const Lexicon& dictionary, const TaskContext& context) {
    HearstCounts counts;
    std::vector<PatternWord> wordByToken;
    const auto matchSentence = [&](std::span<const TokenId> sentence) {
        context.throwIfCancelled();
        for (const std::string& token : reader.getTokens().subspan(wordByToken.size())) {
            wordByToken.push_back(analyzePatternWord(token, dictionary));
        }
        HearstMatcher(wordByToken, sentence, dictionary, counts).matchPatterns();
    };
    reader.readSentences("Extracting Hearst pairs", matchSentence, context);
    return counts;
}

} // namespace loewner
