#include "core/lexicon/morphology.h"

#include "core/base/text.h"

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

struct SuffixRule {
    PartOfSpeech pos;
    Inflection inflection;
    std::string_view inflectedSuffix;
    std::string_view baseSuffix;
};

constexpr auto suffixRules = [] {
    using enum PartOfSpeech;
    using enum Inflection;
    return std::to_array<SuffixRule>({
        {Noun, Plural, "s", ""},
        {Noun, Plural, "ses", "s"},
        {Noun, Plural, "ves", "f"},
        {Noun, Plural, "xes", "x"},
        {Noun, Plural, "zes", "z"},
        {Noun, Plural, "ches", "ch"},
        {Noun, Plural, "shes", "sh"},
        {Noun, Plural, "men", "man"},
        {Noun, Plural, "ies", "y"},
        {Verb, ThirdPerson, "s", ""},
        {Verb, ThirdPerson, "ies", "y"},
        {Verb, ThirdPerson, "es", ""},
        {Verb, Past, "ed", "e"},
        {Verb, Past, "ed", ""},
        {Verb, PresentParticiple, "ing", "e"},
        {Verb, PresentParticiple, "ing", ""},
        {Adjective, Degree, "er", ""},
        {Adjective, Degree, "est", ""},
        {Adjective, Degree, "er", "e"},
        {Adjective, Degree, "est", "e"},
    });
}();

constexpr std::string_view compoundSeparators = "_-";

/// A possible analysis, whose base need not be a lemma.
struct BaseFormCandidate {
    std::string base;
    Inflection inflection = Inflection::None;
    /// Multiplies the base's frequency.
    double weight = 1;
};

/// A lemma's count includes its inflected forms. One that looks like a regular plural (eggs, words) was
/// tagged for only a few of that form's occurrences, so it must be as frequent as the singular to rank first.
double getInflectionWeight(Inflection inflection, bool isIrregular) {
    switch (inflection) {
    case Inflection::None:
        return 1;
    case Inflection::Plural:
        return isIrregular ? 0.3 : 1;
    case Inflection::Degree:
        return 0.01;
    default:
        return 0.2;
    }
}

Inflection classifyIrregularForm(std::string_view word, PartOfSpeech pos) {
    if (pos != PartOfSpeech::Verb) {
        return pos == PartOfSpeech::Noun ? Inflection::Plural : Inflection::Degree;
    }
    word = word.substr(0, word.find('_'));
    if (word.ends_with("ing")) {
        return Inflection::PresentParticiple;
    }
    const bool isPresent = word == "am" || word == "are" || (word.ends_with('s') && word != "was");
    return isPresent ? Inflection::ThirdPerson : Inflection::Past;
}

/// Rejects "boss" as the plural of bos, and "shed" as the past tense of she.
bool isValidStem(std::string_view stem, const SuffixRule& rule) {
    if (rule.inflectedSuffix == "s") {
        return stem.size() > 1 && !stem.ends_with('s');
    }
    return rule.inflection == Inflection::Plural || stem.find_first_of("aeiouy") != std::string_view::npos ||
           rule.baseSuffix == "y";
}

/// Whether the dictionary doubles the last letter of `stem` before the suffix: "tapped", so that "taped" is
/// tape.
bool doublesFinalConsonant(const Lexicon& dictionary, std::string_view stem, const SuffixRule& rule) {
    const std::string doubledForm = std::string(stem).append(1, stem.back()).append(rule.inflectedSuffix);
    return std::ranges::contains(dictionary.getIrregularBases(doubledForm, rule.pos), stem);
}

/// Treats `word` as a single word.
std::vector<BaseFormCandidate> removeInflection(const Lexicon& dictionary, std::string_view word,
                                                PartOfSpeech pos) {
    constexpr double misspellingWeight = 1e-3;
    std::vector<BaseFormCandidate> candidates;
    std::vector<std::string_view> irregularBases = dictionary.getIrregularBases(word, pos);
    // WordNet's exception list omits the one suppletive plural of English.
    if (pos == PartOfSpeech::Noun && word == "people") {
        irregularBases.emplace_back("person");
    }
    for (const std::string_view base : irregularBases) {
        if (base != word) {
            const Inflection inflection = classifyIrregularForm(word, pos);
            candidates.push_back({std::string(base), inflection, getInflectionWeight(inflection, true)});
        }
    }
    if (!irregularBases.empty() || (pos != PartOfSpeech::Verb && isFunctionWord(word))) {
        return candidates;
    }
    for (const SuffixRule& rule : suffixRules) {
        if (rule.pos != pos || !word.ends_with(rule.inflectedSuffix)) {
            continue;
        }
        const std::string_view stem = word.substr(0, word.size() - rule.inflectedSuffix.size());
        if (isValidStem(stem, rule)) {
            const bool isMisspelled =
                rule.baseSuffix.empty() && doublesFinalConsonant(dictionary, stem, rule);
            candidates.push_back(
                {std::string(stem).append(rule.baseSuffix), rule.inflection,
                 isMisspelled ? misspellingWeight : getInflectionWeight(rule.inflection, false)});
        }
    }
    return candidates;
}

/// A compound inflects its last word (field mice), a phrasal verb its first (gave up), and a noun the word
/// before a preposition or an adjective (birds of prey, attorneys general).
bool canInflectWord(const Lexicon& dictionary, std::span<const std::string_view> words, std::size_t index,
                    PartOfSpeech pos) {
    if (index + 1 == words.size()) {
        return true;
    }
    if (pos != PartOfSpeech::Noun) {
        return pos == PartOfSpeech::Verb && index == 0;
    }
    return isFunctionWord(words[index + 1]) ||
           !dictionary.getSenses(words[index + 1], PartOfSpeech::Adjective).empty();
}

/// `text` itself comes first.
std::vector<BaseFormCandidate> generateCandidates(const Lexicon& dictionary, std::string_view text,
                                                  PartOfSpeech pos) {
    constexpr std::size_t maxInflectedCompoundWordCount = 9;
    std::vector<BaseFormCandidate> candidates{{.base = std::string(text)}};
    const std::vector<std::string_view> words = splitText(text, compoundSeparators);
    if (words.size() > maxInflectedCompoundWordCount) {
        return candidates;
    }
    if (words.size() > 1 && !dictionary.getIrregularBases(text, pos).empty()) {
        candidates.append_range(removeInflection(dictionary, text, pos));
    }
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (canInflectWord(dictionary, words, index, pos)) {
            const std::string_view word = words[index];
            for (BaseFormCandidate& candidate : removeInflection(dictionary, word, pos)) {
                candidate.base =
                    std::string(text).replace(word.data() - text.data(), word.size(), candidate.base);
                candidates.push_back(std::move(candidate));
            }
        }
    }
    return candidates;
}

/// `text`, then `text` with hyphens and underscores exchanged, then without its hyphens.
std::vector<std::string> generateSeparatorVariants(const std::string& text) {
    constexpr std::size_t maxVariedSeparatorCount = 5;
    std::vector<std::string> variants{text};
    std::size_t offset = text.find_first_of(compoundSeparators);
    for (std::size_t count = 0; offset != std::string::npos && count < maxVariedSeparatorCount; ++count) {
        for (const std::size_t index : std::views::iota(0UZ, variants.size())) {
            std::string variant = variants[index];
            variant[offset] = text[offset] == '_' ? '-' : '_';
            variants.push_back(std::move(variant));
        }
        offset = text.find_first_of(compoundSeparators, offset + 1);
    }
    if (text.contains('-') && !text.starts_with('-') && !text.ends_with('-')) {
        std::erase(variants.emplace_back(text), '-');
    }
    return variants;
}

using LemmaFinder = std::optional<LemmaId> (Lexicon::*)(std::string_view) const;

std::optional<std::string_view> findSpelling(const Lexicon& source, LemmaFinder findLemma,
                                             const std::string& text, PartOfSpeech pos) {
    for (const std::string& variant : generateSeparatorVariants(text)) {
        const std::optional<LemmaId> lemma = (source.*findLemma)(variant);
        if (lemma && !source.getSenses(source.getLemma(*lemma), pos).empty()) {
            return source.getLemma(*lemma);
        }
    }
    return std::nullopt;
}

void appendAnalyses(const Lexicon& source, const Lexicon& dictionary, LemmaFinder findLemma,
                    std::string_view word, PartOfSpeech pos, std::vector<BaseForm>& baseForms) {
    constexpr double unlistedFrequency = 0.1;
    for (const BaseFormCandidate& candidate : generateCandidates(dictionary, word, pos)) {
        const std::optional<std::string_view> lemma = findSpelling(source, findLemma, candidate.base, pos);
        if (!lemma || std::ranges::any_of(baseForms, [&](const BaseForm& form) {
                return form.lemma == *lemma && form.pos == pos;
            })) {
            continue;
        }
        const bool isListed = !dictionary.getSenses(*lemma, pos).empty();
        // In a source without parts of speech, "mother" is still not the comparative of moth.
        if (isListed || candidate.inflection == Inflection::None || !dictionary.findLemma(*lemma)) {
            const double frequency =
                isListed ? 1 + countOccurrences(dictionary, *lemma, pos) : unlistedFrequency;
            baseForms.push_back(
                {std::string(*lemma), pos, candidate.inflection, candidate.weight * frequency});
        }
    }
}

/// Lower values rank first, whatever the frequency.
int getAnalysisPriority(const Lexicon& source, const BaseForm& form, PartOfSpeech requestedPos) {
    if (form.inflection == Inflection::None) {
        // The dictionary's frequencies do not overrule a word that the user's own source lists.
        const SynsetId synset = source.getSenses(form.lemma, form.pos).front().synset;
        return source.getPartOfSpeech(synset) == PartOfSpeech::Any ? 0 : 1;
    }
    // Outside a sentence, "saw" is the tool and "leaves" a noun.
    return requestedPos == PartOfSpeech::Any && form.inflection != Inflection::Plural ? 2 : 1;
}

void appendWholeWordBaseForms(const Lexicon& dictionary, std::string_view word, PartOfSpeech pos,
                              std::vector<std::string>& baseForms) {
    const std::vector<std::string_view> irregularBases = dictionary.getIrregularBases(word, pos);
    if (!irregularBases.empty()) {
        baseForms.insert(baseForms.end(), irregularBases.begin(), irregularBases.end());
        return;
    }
    for (const SuffixRule& rule : suffixRules) {
        if (rule.pos == pos && word.ends_with(rule.inflectedSuffix)) {
            const std::string_view stem = word.substr(0, word.size() - rule.inflectedSuffix.size());
            baseForms.emplace_back(stem).append(rule.baseSuffix);
        }
    }
}

/// A phrasal verb inflects its first word (gave up), and any other compound its last (field mice).
void appendCompoundBaseForms(const Lexicon& dictionary, std::string_view word, PartOfSpeech pos,
                             std::vector<std::string>& baseForms) {
    const bool isVerb = pos == PartOfSpeech::Verb;
    const std::size_t separatorIndex = isVerb ? word.find('_') : word.rfind('_');
    if (separatorIndex == std::string_view::npos) {
        return;
    }
    const std::size_t start = isVerb ? 0 : separatorIndex + 1;
    const std::size_t length = isVerb ? separatorIndex : word.size() - start;
    for (const std::string& baseForm : generateBaseForms(dictionary, word.substr(start, length), pos)) {
        baseForms.push_back(std::string(word).replace(start, length, baseForm));
    }
}

} // namespace

std::vector<BaseForm> findBaseForms(const Lexicon& source, const Lexicon& dictionary, std::string_view word,
                                    PartOfSpeech pos) {
    std::vector<BaseForm> baseForms;
    for (const LemmaFinder findLemma : {&Lexicon::findLemma, &Lexicon::findFoldedLemma}) {
        for (const PartOfSpeech candidatePos : partsOfSpeech) {
            if (areCompatible(candidatePos, pos)) {
                appendAnalyses(source, dictionary, findLemma, word, candidatePos, baseForms);
            }
        }
        if (!baseForms.empty()) {
            break;
        }
    }
    // Ties keep the order of the parts of speech, and within each the word itself comes first.
    std::ranges::stable_sort(baseForms, {}, [&](const BaseForm& form) {
        const bool isRespelled = form.inflection == Inflection::None && form.lemma != word;
        return std::tuple(isRespelled && source.findLemma(word), getAnalysisPriority(source, form, pos),
                          -form.frequency);
    });
    return baseForms;
}

bool isFunctionWord(std::string_view word) {
    static const std::vector<std::string_view> functionWords = [] {
        std::vector<std::string_view> words = splitText(
            "a about above across after against albeit all along although am amid amidst among amongst an "
            "and "
            "another any anybody anyone anything are around as at be because been before behind being below "
            "beneath beside besides between beyond both but by can could despite did do does down during "
            "each "
            "either every everybody everyone everything except for from had has have he her hers herself him "
            "himself his how i if in inside into is it its itself lest may me might mine must my myself "
            "neither "
            "no nobody none nor not of off on onto or ought our ours ourselves out over per shall she should "
            "since so some somebody someone something than that the their theirs them themselves these they "
            "this those though through throughout thus till to toward towards under unless until unto up "
            "upon "
            "us versus via was we were what whatever when whenever where whereas wherever whether which "
            "whichever while whilst who whoever whom whose why will with within without would yet you your "
            "yours yourself yourselves",
            " ");
        std::ranges::sort(words);
        return words;
    }();
    return std::ranges::binary_search(functionWords, word);
}

std::vector<std::string> generateBaseForms(const Lexicon& dictionary, std::string_view word,
                                           PartOfSpeech pos) {
    std::vector<std::string> baseForms;
    for (const PartOfSpeech candidatePos : partsOfSpeech) {
        if (areCompatible(candidatePos, pos)) {
            appendWholeWordBaseForms(dictionary, word, candidatePos, baseForms);
            appendCompoundBaseForms(dictionary, word, candidatePos, baseForms);
        }
    }
    return baseForms;
}

std::optional<LemmaId> findBaseForm(const Lexicon& source, const Lexicon& dictionary, std::string_view word,
                                    PartOfSpeech pos) {
    if (!source.getSenses(word, pos).empty()) {
        return source.findLemma(word);
    }
    std::optional<LemmaId> bestLemma;
    std::uint32_t maxCount = 0;
    for (const PartOfSpeech candidatePos : partsOfSpeech) {
        if (!areCompatible(candidatePos, pos)) {
            continue;
        }
        for (const std::string& baseForm : generateBaseForms(dictionary, word, candidatePos)) {
            const std::uint32_t count = countOccurrences(dictionary, baseForm, candidatePos);
            if (!source.getSenses(baseForm, candidatePos).empty() && (!bestLemma || count > maxCount)) {
                bestLemma = source.findLemma(baseForm);
                maxCount = count;
            }
        }
    }
    return bestLemma;
}

std::uint32_t countOccurrences(const Lexicon& dictionary, std::string_view lemma, PartOfSpeech pos) {
    std::uint32_t count = 0;
    for (const Sense& sense : dictionary.getSenses(lemma, pos)) {
        count += sense.count;
    }
    return count;
}

} // namespace loewner
