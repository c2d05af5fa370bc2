#pragma once

// Which senses of a word a reader would take.

#include "core/model/term.h"

namespace loewner {

struct RatedSense {
    /// The least relative frequency of an ordinary sense.
    static constexpr double minOrdinaryFrequency = 0.25;

    SynsetId synset = 0;
    /// In (0, 1], relative to the word's most frequent sense. 1 for an explicitly selected sense.
    double frequency = 1;

    bool isOrdinary() const { return frequency >= minOrdinaryFrequency; }
};

/// The senses of `term` in the lexicon's order, each rated among those of the same part of speech. A
/// figurative or proper-name sense of a common noun is not ordinary.
std::vector<RatedSense> rateSenses(const Lexicon& lexicon, const Term& term);

struct RatedSensePair {
    RatedSense a;
    RatedSense b;
    /// The frequency of their part of speech, relative to the most frequent one that both words have.
    double posFrequency = 1;

    /// The frequency of A's sense as a reading of the pair.
    double getFrequencyA() const { return std::min(a.frequency, posFrequency); }
    double getFrequency() const { return std::min(getFrequencyA(), b.frequency); }
    bool isOrdinary() const { return getFrequency() >= RatedSense::minOrdinaryFrequency; }
};

/// Every pair of senses with compatible parts of speech, by descending getFrequency.
std::vector<RatedSensePair> rateSensePairs(const Lexicon& lexicon, const Term& a, const Term& b);

} // namespace loewner
