#pragma once

#include "core/lexicon/lexicon.h"

#include <limits>
#include <unordered_map>

namespace loewner {

/// The mutable form of a Lexicon, which every reader of a source fills.
struct LexiconBuilder {
    struct Synset {
        PartOfSpeech pos = PartOfSpeech::Any;
        /// In their original spelling.
        std::vector<std::string> lemmas;
        std::string gloss;
        std::vector<Link> children;
        /// Normalized nouns and their counts.
        std::vector<std::pair<std::string, float>> arguments;
        std::vector<Relation> relations;
        LexicographerFile lexicographerFile = LexicographerFile::None;
        std::string identifier;
    };

    std::string name;
    bool isClosedWorld = false;
    bool hasNoisyLinks = false;
    int maxDepth = std::numeric_limits<int>::max();
    /// The parts of speech for which Lexicon::takesArguments is true.
    std::vector<PartOfSpeech> argumentPos;
    std::string readSummary;
    std::vector<Synset> synsets;
    /// Keyed by normalized lemma. Each list is in the order of Lexicon::getSenses.
    std::unordered_map<std::string, std::vector<Sense>> sensesByLemma;
    /// Maps a part-of-speech letter and an inflected form ("nmice") to space-separated base forms.
    std::map<std::string, std::string> irregularForms;
    std::string extensionName;
    std::string language;

    /// A copy of `source` without the synsets of `omittedPos`. Synset ids are unchanged if none is omitted.
    /// The read summary, the arguments and the irregular forms are not copied.
    static LexiconBuilder copyLexicon(const Lexicon& source, std::span<const PartOfSpeech> omittedPos = {});

    /// For sources without senses, in which a word has one synset for each part of speech.
    SynsetId getOrAddSynset(std::string_view word, PartOfSpeech pos = PartOfSpeech::Any);

    void write(MappedArrayWriter& writer) const;
    Lexicon buildInMemory() const;
};

} // namespace loewner
