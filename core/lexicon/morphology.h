#pragma once

#include "core/lexicon/lexicon.h"

namespace loewner {

enum class Inflection : std::uint8_t {
    None,
    /// dogs, mice
    Plural,
    /// runs, has; also am and are.
    ThirdPerson,
    /// The past tense or the past participle: ran, eaten.
    Past,
    /// running
    PresentParticiple,
    /// The comparative or the superlative: bigger, best.
    Degree,
};

/// One morphological analysis of a word.
struct BaseForm {
    /// A lemma of the source.
    std::string lemma;
    /// Never Any, even in a source without parts of speech.
    PartOfSpeech pos = PartOfSpeech::Noun;
    Inflection inflection = Inflection::None;
    /// The lemma's smoothed count in the dictionary's tagged corpora, weighted by the inflection. Positive,
    /// and comparable between parts of speech.
    double frequency = 0;
};

/// The analyses of a normalized word or compound whose lemma `source` has as `pos`, the likeliest first:
/// "leaves" gives leaf and leave, "saw" see and saw, "birds_of_prey" bird_of_prey. Hyphens, spaces, case and
/// accents may differ from the lemma's. `dictionary` supplies irregular forms and frequencies.
std::vector<BaseForm> findBaseForms(const Lexicon& source, const Lexicon& dictionary, std::string_view word,
                                    PartOfSpeech pos);

/// Whether `word` is an English determiner, pronoun, preposition, conjunction or auxiliary. Such a word is
/// not a plural or a superlative (its, lest), but it may be a lemma itself (can, will).
bool isFunctionWord(std::string_view word);

/// The candidates of the published evaluations: the dictionary's irregular forms, or else the results of
/// every suffix rule. A candidate need not be a lemma.
std::vector<std::string> generateBaseForms(const Lexicon& dictionary, std::string_view word,
                                           PartOfSpeech pos);

/// `word` itself if `source` has it as `pos`, and otherwise the most frequent of generateBaseForms in
/// `source`. For corpus text and test sets; see findBaseForms for what users type.
std::optional<LemmaId> findBaseForm(const Lexicon& source, const Lexicon& dictionary, std::string_view word,
                                    PartOfSpeech pos);

/// The number of tagged occurrences of `lemma` as `pos`.
std::uint32_t countOccurrences(const Lexicon& dictionary, std::string_view lemma, PartOfSpeech pos);

} // namespace loewner
