#pragma once

#include "core/lexicon/lexicon.h"

namespace loewner {

class Model;

/// `dog`, `dog.n` or `dog.n.01`
struct SenseSelector {
    std::string lemma;
    PartOfSpeech pos = PartOfSpeech::Any;
    /// Counted from 1. 0 selects all senses.
    int senseNumber = 0;

    std::string formatText() const;
    std::vector<Sense> findSenses(const Lexicon& lexicon) const;
    bool operator==(const SenseSelector&) const = default;
};

/// Splits a suffix such as `.n` or `.n.01` from the lemma, without consulting a lexicon.
SenseSelector splitSenseSuffix(const std::string& text);

/// A union of senses or words (`+`), minus excluded instances (`~`): `dog.n.01+dog.n.03`, `cat+dog+goldfish`,
/// `dog~collie`.
struct Term {
    std::vector<SenseSelector> selectors;
    std::vector<std::string> excludedInstances;

    /// The text that parses back to this term.
    std::string formatText() const;
    /// For a sentence or a legend: "hot dog", "dog (n1)".
    std::string formatLabel() const;
    const std::string& getLemma() const { return selectors.front().lemma; }
    PartOfSpeech getPartOfSpeech() const { return selectors.front().pos; }
    std::vector<SynsetId> findSynsets(const Lexicon& lexicon) const;

    /// A copy with `instance` removed from, or added to, `excludedInstances`.
    Term setInstanceIncluded(const std::string& instance, bool isIncluded) const;

    bool operator==(const Term&) const = default;
};

enum class LookupMode {
    /// A word resolves to its likeliest base form. A lemma with a suffix, such as `men.n`, is that lemma.
    Typed,
    /// As in published test sets: a base form is tried only for a word that also has no vector.
    Literal,
};

/// Empty if `text` does not resolve to a term of `model` with that part of speech.
std::optional<Term> findTerm(const Model& model, std::string_view text, PartOfSpeech pos = PartOfSpeech::Any,
                             LookupMode mode = LookupMode::Typed);

/// As findTerm, but failure is an Error that gives the cause and suggests similar spellings.
Term parseTerm(const Model& model, std::string_view text, PartOfSpeech pos = PartOfSpeech::Any);

/// The words other than `chosen` that `text` may be a form of, the likeliest first: `leave` for "leaves",
/// `men.n` for "men". The text of each parses back to it.
std::vector<Term> findAlternativeTerms(const Model& model, std::string_view text, const Term& chosen);

/// A term for `lemma` whose text parses back to it: `dog`, but `men.n`, since "men" resolves to man.
Term createUnambiguousTerm(const Lexicon& lexicon, std::string_view lemma);

/// Selects `synset` through `lemma`, or through the synset's first lemma if `lemma` is empty.
SenseSelector createSelector(const Lexicon& lexicon, SynsetId synset, std::string_view lemma = "");

/// The shortest equivalent form: `dog.n` for the union of all noun senses of dog.
Term simplifyTerm(const Lexicon& lexicon, const Term& term);

} // namespace loewner
