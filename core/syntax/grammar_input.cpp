#include "core/syntax/grammar_input.h"

#include "core/base/text.h"

#include <algorithm>

namespace loewner {
namespace {

/// Builds the input from left to right. An empty word omits its token.
class GrammarInputBuilder {
public:
    GrammarInputBuilder(const Model& model, std::span<const Token> tokens, InputVariant variant)
        : dictionary_(model.getDictionary()), tokens_(tokens), variant_(variant), words_(tokens.size()),
          fixedPartsOfSpeech_(tokens.size(), PartOfSpeech::Any) {}

    GrammarInput build() {
        for (std::size_t index = 0; index < tokens_.size(); ++index) {
            words_[index] =
                tokens_[index].isContentWord() ? chooseContentWord(index) : chooseFunctionWord(index);
        }
        rewriteParticiples(tokens_, words_, fixedPartsOfSpeech_);
        GrammarInput input;
        const auto append = [&](std::string word, int tokenIndex) {
            input.words.push_back(std::move(word));
            input.tokenIndices.push_back(tokenIndex);
        };
        if (variant_ == InputVariant::NounPhrase) {
            append("they", -1);
            append("resemble", -1);
        }
        for (std::size_t index = 0; index < tokens_.size(); ++index) {
            if (!words_[index].empty()) {
                append(words_[index], static_cast<int>(index));
            }
        }
        if (variant_ != InputVariant::NounPhrase && isQuestion(tokens_)) {
            append("?", -1);
        }
        input.fixedPartsOfSpeech = fixedPartsOfSpeech_;
        return input;
    }

private:
    const Token& getToken(std::size_t index) const { return getTokenOrBoundary(tokens_, index); }

    /// Whether the token can start the rest of a noun phrase after its determiner.
    bool startsNominal(std::size_t index) const {
        const Token& token = getToken(index);
        const PartOfSpeech pos = token.getLikeliestPos();
        const auto isLikely = [&](PartOfSpeech candidate) {
            return token.getAnalysis(candidate) && token.getAnalysis(candidate)->cost < 3.5;
        };
        return token.is(FunctionKind::Numeral) ||
               (token.isContentWord() && (pos == PartOfSpeech::Any || isLikely(PartOfSpeech::Noun) ||
                                          isLikely(PartOfSpeech::Adjective) ||
                                          (token.hasInflection(PartOfSpeech::Verb, Inflection::Past) &&
                                           getToken(index + 1).isContentWord())));
    }

    /// The determiner before `index`, if only omitted tokens and, optionally, adjectives lie between.
    std::optional<std::size_t> findDeterminer(std::size_t index, bool skipsAdjectives = true) const {
        while (index-- > 0) {
            if (isInWordList(words_[index], "the its 's")) {
                return index;
            }
            const bool isOmitted = words_[index].empty() && !tokens_[index].is(FunctionKind::Punctuation);
            if (!isOmitted && !(skipsAdjectives && words_[index] == "tiny")) {
                break;
            }
        }
        return std::nullopt;
    }

    bool followsDeterminer(std::size_t index) const { return findDeterminer(index, false).has_value(); }

    /// For a noun without a plural suffix: "two sheep", "all dog.n.01".
    bool hasPluralDeterminer(std::size_t index) const {
        const std::optional<std::size_t> determinerIndex = findDeterminer(index);
        if (!determinerIndex) {
            return false;
        }
        const Token& determiner = tokens_[*determinerIndex];
        const Token& next = getToken(index + 1);
        const bool isPlural = determiner.is(FunctionKind::Numeral)
                                  ? determiner.function.lemma != "1"
                                  : isInWordList(determiner.function.lemma,
                                                 "all both few a_few many most several these those") ||
                                        (tokens_[index].selectsSenses() &&
                                         isInWordList(determiner.text, "no some") && next.isContentWord());
        const bool isModifier =
            next.isContentWord() &&
            (isPluralNoun(next) || next.taggedPos == PartOfSpeech::Noun ||
             (next.getAnalysis(PartOfSpeech::Noun) && !next.getAnalysis(PartOfSpeech::Verb)));
        return isPlural && !isModifier && !isInWordList(next.text, "is was has does");
    }

    LexicographerFile getNounClass(const Token& token) const {
        const std::optional<WordAnalysis>& noun = token.getAnalysis(PartOfSpeech::Noun);
        const std::vector<Sense> senses = dictionary_.getSenses(noun ? noun->lemma : "", PartOfSpeech::Noun);
        return senses.empty() ? LexicographerFile::None : dictionary_.getLexicographerFile(senses[0].synset);
    }

    /// Such nouns take no complements, and are not adverbials.
    bool isConcreteNoun(const Token& token) const {
        using enum LexicographerFile;
        return std::ranges::contains(std::array{NounTops, NounAnimal, NounArtifact, NounBody, NounFood,
                                                NounGroup, NounObject, NounPerson, NounPlant, NounSubstance},
                                     getNounClass(token));
    }

    /// "every day" and "two weeks" can be adverbials, for which the library needs the real words.
    bool isTimeNoun(const Token& token) const {
        constexpr auto nounTime = static_cast<LexicographerFile>(28);
        return getNounClass(token) == nounTime || token.word == "time" || token.word == "times";
    }

    std::string chooseDeterminer(std::size_t index) const {
        const Token& token = tokens_[index];
        const bool isSpelledOut = !token.text.contains('_');
        if (followsDeterminer(index) && startsNominal(index + 1) && token.text != "most") {
            return "";
        }
        const bool precedesTimeNoun =
            isTimeNoun(getToken(index + 1)) ||
            ((getToken(index + 1).getLikeliestPos() == PartOfSpeech::Adjective || token.text == "every") &&
             isTimeNoun(getToken(index + 2)));
        if (precedesTimeNoun && token.function.lemma != "a" && token.text != "no") {
            return token.is(FunctionKind::Numeral) ? (token.function.lemma == "1" ? "one" : "two")
                   : isSpelledOut                  ? token.text
                                                   : "some";
        }
        if (isInWordList(token.text, "all both half") &&
            (isInWordList(getToken(index + 1).text, "the these those") ||
             getToken(index + 1).is(FunctionKind::Possessive))) {
            return "";
        }
        const bool isFloating =
            isInWordList(token.text, "all both each") && getToken(index - 1).is(FunctionKind::Pronoun);
        const bool isCorrelative = isInWordList(token.text, "either neither both") &&
                                   std::ranges::any_of(tokens_.subspan(index), [&](const Token& later) {
                                       return later.text == (token.text == "both"     ? "and"
                                                             : token.text == "either" ? "or"
                                                                                      : "nor") &&
                                              (token.text != "both" || &later == &getToken(index + 2));
                                   });
        if (isFloating || isCorrelative) {
            return "";
        }
        const bool isDegree =
            isInWordList(token.text, "most much many enough") &&
            (followsDeterminer(index) || isInWordList(getToken(index - 1).text, "so too how as very"));
        if (token.is(FunctionKind::Determiner) || (startsNominal(index + 1) && !isDegree)) {
            return "the";
        }
        if (getToken(index + 1).text == "of" || !isSpelledOut) {
            return "some";
        }
        return !token.is(FunctionKind::Numeral) ? token.text : token.function.lemma == "1" ? "one" : "two";
    }

    /// Either comma of "a dog, which is big, barks".
    bool delimitsRelativeClause(std::size_t index) const {
        const auto opensClause = [&](std::size_t comma) {
            return isInWordList(getToken(comma + 1).text, "which who that") &&
                   getToken(comma + 2).surfaceForm != "'s";
        };
        std::size_t previousComma = index - 1;
        while (!getToken(previousComma).is(FunctionKind::Punctuation)) {
            --previousComma;
        }
        return opensClause(index) || (previousComma < index && opensClause(previousComma));
    }

    /// "that" before a singular noun or its adjective, where no noun precedes it.
    bool isDemonstrative(std::size_t index) const {
        const Token& next = getToken(index + 1);
        const Token& previous = getToken(index - 1);
        const bool startsPhrase =
            index == 0 || previous.is(FunctionKind::Preposition) ||
            (previous.getLikeliestPos() == PartOfSpeech::Verb && (index + 3 >= tokens_.size()) &&
             index + 2 < tokens_.size() && next.getLikeliestPos() == PartOfSpeech::Adjective);
        return tokens_[index].text == "that" && startsPhrase && next.isContentWord() && !isPluralNoun(next) &&
               next.getLikeliestPos() != PartOfSpeech::Verb && startsNominal(index + 1);
    }

    std::string chooseFunctionWord(std::size_t index) {
        const Token& token = tokens_[index];
        switch (token.function.kind) {
        case FunctionKind::Determiner:
        case FunctionKind::Quantifier:
        case FunctionKind::Numeral:
            return chooseDeterminer(index);
        case FunctionKind::Adverbial:
        case FunctionKind::Bound:
        case FunctionKind::Negation:
            return "";
        case FunctionKind::Possessive:
            return token.text == "her" || !startsNominal(index + 1) ? token.text : "its";
        case FunctionKind::Pronoun:
            return token.text == "i"                  ? "I"
                   : token.function.lemma == "person" ? "someone"
                   : token.function.lemma == "thing"  ? "something"
                   : token.text.contains('_')         ? "them"
                                                      : token.text;
        case FunctionKind::RelativePronoun:
            return isDemonstrative(index) ? "the" : token.text;
        case FunctionKind::Preposition:
            return token.text.contains('_') || isInWordList(token.text, "atop amid via") ? "beside"
                                                                                         : token.text;
        case FunctionKind::Conjunction:
            // The library's "not … but" needs the omitted "not".
            return token.text == "nor" ? "or"
                   : token.text == "but" && std::ranges::contains(tokens_.first(index), "not", &Token::text)
                       ? "and"
                       : token.function.lemma;
        case FunctionKind::Subordinator:
            return token.text == "lest" ? "unless" : token.function.lemma;
        case FunctionKind::Punctuation:
            return token.text == "'s" ? "'s"
                   : token.text == "?" || variant_ == InputVariant::Generic ||
                           delimitsRelativeClause(index) || getToken(index - 1).text == ","
                       ? ""
                   : token.text == "." || token.text == ";" ? ";"
                                                            : ",";
        case FunctionKind::Modal:
            return followsDeterminer(index) ? chooseProxy(index, PartOfSpeech::Noun) : token.text;
        case FunctionKind::Auxiliary:
            // The past tense needs no agreement.
            return token.function.lemma == "do" && !getToken(index - 1).is(FunctionKind::Punctuation) &&
                           getToken(index + 1).text == "not"
                       ? "did"
                       : token.text;
        default:
            return token.text;
        }
    }

    std::string chooseProxy(std::size_t index, PartOfSpeech pos) {
        const Token& token = tokens_[index];
        fixedPartsOfSpeech_[index] = pos;
        const Inflection inflection =
            token.getAnalysis(pos) ? token.getAnalysis(pos)->inflection : Inflection::None;
        switch (pos) {
        case PartOfSpeech::Verb:
            return inflection == Inflection::ThirdPerson         ? "explores"
                   : inflection == Inflection::Past              ? "explored"
                   : inflection == Inflection::PresentParticiple ? "exploring"
                                                                 : "explore";
        case PartOfSpeech::Adjective:
            return "tiny";
        case PartOfSpeech::Adverb:
            return "slowly";
        default:
            // The library lists "salad" as both a count noun and a mass noun, which doubles the linkages.
            return isPluralNoun(token) || hasPluralDeterminer(index) ? "tulips"
                   : findDeterminer(index)                           ? "tulip"
                                                                     : "salad";
        }
    }

    static bool isPluralNoun(const Token& token) {
        return token.hasInflection(PartOfSpeech::Noun, Inflection::Plural) ||
               (!token.getAnalysis(PartOfSpeech::Noun) && token.word.ends_with('s'));
    }

    /// The part of speech that the neighbouring words make most likely.
    PartOfSpeech guessPos(std::size_t index) const {
        const Token& token = tokens_[index];
        const Token& previous = getToken(index - 1);
        const auto has = [&](PartOfSpeech pos) { return token.getAnalysis(pos).has_value(); };
        if (token.taggedPos != PartOfSpeech::Any) {
            return token.taggedPos;
        }
        if (findDeterminer(index)) {
            const bool isModifier = startsNominal(index + 1) && token.getLikeliestPos() != PartOfSpeech::Noun;
            return token.getLikeliestPos() == PartOfSpeech::Adverb && isModifier ? PartOfSpeech::Adverb
                   : has(PartOfSpeech::Adjective) && isModifier                  ? PartOfSpeech::Adjective
                                                                                 : PartOfSpeech::Noun;
        }
        const bool expectsVerb = previous.is(FunctionKind::Modal) || previous.is(FunctionKind::Negation) ||
                                 isInWordList(previous.text, "i he she we they who") ||
                                 (index > 0 && words_[index - 1] == "tulips");
        return expectsVerb && has(PartOfSpeech::Verb)         ? PartOfSpeech::Verb
               : token.getLikeliestPos() == PartOfSpeech::Any ? PartOfSpeech::Noun
                                                              : token.getLikeliestPos();
    }

    bool isCertainNoun(std::size_t index) const {
        const Token& token = tokens_[index];
        const std::optional<WordAnalysis>& noun = token.getAnalysis(PartOfSpeech::Noun);
        const bool followsPreposition =
            getToken(index - 1).is(FunctionKind::Preposition) && getToken(index - 1).text != "to";
        return noun && (noun->cost < 1e-6 || (followsPreposition && noun->cost < 0.3) ||
                        (findDeterminer(index) && !token.getAnalysis(PartOfSpeech::Adjective) &&
                         (followsDeterminer(index) || noun->cost < 0.3)));
    }

    /// Before a noun, or for a nationality, also after the copula.
    bool isCertainAdjective(std::size_t index) const {
        const Token& token = tokens_[index];
        const std::optional<WordAnalysis>& adjective = token.getAnalysis(PartOfSpeech::Adjective);
        if (adjective && token.isCapitalized() && index > 0) {
            const Token& next = getToken(index + 1);
            return getToken(index - 1).function.lemma == "be" ||
                   (startsNominal(index + 1) && !next.isCapitalized() &&
                    next.getLikeliestPos() != PartOfSpeech::Verb &&
                    next.getLikeliestPos() != PartOfSpeech::Adverb);
        }
        // In "the poor suffer" and "an official runs" the next word is a verb.
        const std::optional<WordAnalysis>& nextNoun = getToken(index + 1).getAnalysis(PartOfSpeech::Noun);
        const bool precedesNoun = nextNoun && nextNoun->cost < 0.5 && getToken(index + 1).isContentWord();
        return adjective && adjective->inflection == Inflection::None && findDeterminer(index) &&
               startsNominal(index + 1) &&
               (adjective->cost < 1e-6 || (adjective->cost < 0.7 && precedesNoun));
    }

    std::string chooseContentWord(std::size_t index) {
        const Token& token = tokens_[index];
        const bool isPlainWord =
            token.word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos &&
            !token.word.empty() && token.word.size() < 30;
        const bool isUpperCase = std::ranges::none_of(
            token.surfaceForm, [](char letter) { return letter >= 'a' && letter <= 'z'; });
        if (isInWordList(token.word, "there here")) {
            return token.word;
        }
        if (isCertainAdjective(index) && areCompatible(token.taggedPos, PartOfSpeech::Adjective)) {
            return chooseProxy(index, PartOfSpeech::Adjective);
        }
        if (isPlainWord && token.isCapitalized() && !isUpperCase && !isPluralNoun(token)) {
            return capitalize(token.word);
        }
        if (!isPlainWord ||
            (variant_ == InputVariant::Generic && token.getLikeliestPos() != PartOfSpeech::Adverb)) {
            return chooseProxy(index, guessPos(index));
        }
        // Only the library knows which of these nouns can be plural without a suffix: people, fish.
        const bool hasHiddenNumber = !isPluralNoun(token) && !hasPluralDeterminer(index) &&
                                     (getNounClass(token) == LexicographerFile::NounGroup ||
                                      (token.word.ends_with('s') && !token.word.ends_with("ss")) ||
                                      isInWordList(getToken(index + 1).text, "are were have do"));
        const bool usesProxy = isCertainNoun(index) && areCompatible(token.taggedPos, PartOfSpeech::Noun) &&
                               (isConcreteNoun(token) || hasPluralDeterminer(index)) && !hasHiddenNumber;
        return usesProxy ? chooseProxy(index, PartOfSpeech::Noun) : token.word;
    }

    const Lexicon& dictionary_;
    std::span<const Token> tokens_;
    InputVariant variant_;
    std::vector<std::string> words_;
    std::vector<PartOfSpeech> fixedPartsOfSpeech_;
};

} // namespace

GrammarInput buildGrammarInput(const Model& model, std::span<const Token> tokens, InputVariant variant) {
    return GrammarInputBuilder(model, tokens, variant).build();
}

bool isQuestion(std::span<const Token> tokens) {
    const bool startsWithVerb =
        isInWordList(tokens[0].text, "am is are was were does did has can could should would") ||
        (tokens[0].text == "do" && tokens.size() > 2 && tokens[1].text != "not");
    return tokens.back().text == "?" || startsWithVerb;
}

} // namespace loewner
