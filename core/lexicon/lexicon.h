#pragma once

#include "core/base/string_table.h"

#include <array>

namespace loewner {

using LemmaId = std::uint32_t;
using SynsetId = std::uint32_t;

/// Any is for sources without parts of speech, and for untagged words.
enum class PartOfSpeech : std::uint8_t { Noun, Verb, Adjective, Adverb, Any };

inline constexpr std::array<PartOfSpeech, 4> partsOfSpeech{PartOfSpeech::Noun, PartOfSpeech::Verb,
                                                           PartOfSpeech::Adjective, PartOfSpeech::Adverb};

constexpr bool areCompatible(PartOfSpeech first, PartOfSpeech second) {
    return first == second || first == PartOfSpeech::Any || second == PartOfSpeech::Any;
}

/// 'n', 'v', 'a' or 'r'
char getPosLetter(PartOfSpeech pos);
std::optional<PartOfSpeech> parsePosLetter(std::string_view letter);
/// "noun", "verb", "adjective", "adverb" or "word"
std::string_view getPosName(PartOfSpeech pos);

/// Similar links a head adjective to its satellites, and is followed only for a term tagged as an adjective.
enum class LinkKind : std::uint32_t { Hyponym, Instance, Similar };

/// Extension marks a link that a user's taxonomy adds to another lexicon, and Accepted a suggested link that
/// the user has added.
enum class LinkOrigin : std::uint32_t { Source, Extension, Accepted };

struct Link {
    SynsetId target = 0;
    LinkKind kind = LinkKind::Hyponym;
    float weight = 1;
    LinkOrigin origin = LinkOrigin::Source;
};

/// WordNet's pointers other than hyponymy. Each reads "source KIND target": wheel PartOf car.
enum class RelationKind : std::uint16_t {
    Antonym,
    PartOf,
    MemberOf,
    SubstanceOf,
    /// To a label such as slang or trope.
    UsageDomain,
};

struct Relation {
    SynsetId target = 0;
    RelationKind kind = RelationKind::Antonym;
    /// Positions in Lexicon::getSpellings, counted from 1. Both are 0 if it relates the whole synsets.
    std::uint8_t sourceWordNumber = 0;
    std::uint8_t targetWordNumber = 0;
};

/// WordNet's coarse classes, numbered as in lexnames(5). Only those that the code refers to are named.
enum class LexicographerFile : std::uint8_t {
    NounTops = 3,
    NounAnimal = 5,
    NounArtifact = 6,
    NounBody = 8,
    NounFood = 13,
    NounGroup = 14,
    NounLocation = 15,
    NounObject = 17,
    NounPerson = 18,
    NounPlant = 20,
    NounSubstance = 27,
    None = 255,
};

struct Sense {
    SynsetId synset = 0;
    /// The lemma's occurrences with this sense in WordNet's tagged corpora.
    std::uint32_t count = 0;
};

/// A noun that occurs with a verb or an adjective. It is an instance of that word, but not a hyponym.
struct Argument {
    LemmaId lemma = 0;
    float count = 1;
};

/// A source of instances: a directed graph of synsets, each a set of lemmas. It may have diamonds and cycles.
/// A source without senses has one synset for each word. Immutable; copies share the storage.
class Lexicon {
public:
    /// Terminates each spelling of a synset in the storage.
    static constexpr char spellingSeparator = '\0';

    /// `storage` is the output of LexiconBuilder::write.
    explicit Lexicon(MappedArrayFile storage);

    /// The name used in sentences: "WordNet", "the taxonomy".
    std::string_view getName() const { return storage_.getText("name"); }
    /// The file name of the links whose origin is Extension.
    std::string_view getExtensionName() const { return storage_.getText("extensionName"); }
    /// A BCP 47 tag, or empty if the language is unknown.
    std::string_view getLanguage() const { return storage_.getText("language"); }
    /// Whether a missing link is evidence against hyponymy. True for WordNet; a table of pairs is a sample.
    bool isClosedWorld() const { return isClosedWorld_; }
    /// Whether the links were extracted from text, with their counts as weights, so that some are false.
    bool hasNoisyLinks() const { return hasNoisyLinks_; }
    /// The maximum number of links between a word and its instances.
    int getMaxDepth() const { return maxDepth_; }
    /// Whether words of this part of speech have arguments instead of hyponyms.
    bool takesArguments(PartOfSpeech pos) const;
    /// The counts of used and skipped rows of the input file.
    std::string_view getReadSummary() const { return storage_.getText("readSummary"); }
    const MappedArrayFile& getStorage() const { return storage_; }

    /// Lemmas are normalized (see normalizeLemma), and their ids follow byte order.
    std::size_t getLemmaCount() const { return lemmas_.size(); }
    std::string_view getLemma(LemmaId lemma) const { return lemmas_[lemma]; }
    std::optional<LemmaId> findLemma(std::string_view lemma) const { return lemmas_.find(lemma); }
    /// As findLemma, but case and accents may differ (see StringTable::findFolded).
    std::optional<LemmaId> findFoldedLemma(std::string_view lemma) const { return lemmas_.findFolded(lemma); }
    /// Ordered by part of speech, then by descending frequency.
    std::span<const Sense> getSenses(LemmaId lemma) const { return senses_[lemma]; }
    std::vector<Sense> getSenses(std::string_view lemma, PartOfSpeech pos) const;
    /// An ordinal score that is higher for more common words.
    float getFrequencyScore(LemmaId lemma) const { return frequencyScores_[lemma]; }

    std::size_t getSynsetCount() const { return posBySynset_.size(); }
    PartOfSpeech getPartOfSpeech(SynsetId synset) const { return posBySynset_[synset]; }
    /// The first lemma in its original spelling: "New York".
    std::string_view getTitle(SynsetId synset) const { return toStringView(titles_[synset]); }
    /// All lemmas in their original spelling, in the source's order: "Paris", "City_of_Light".
    std::vector<std::string_view> getSpellings(SynsetId synset) const;
    LexicographerFile getLexicographerFile(SynsetId synset) const { return lexicographerFiles_[synset]; }
    /// The IRI or OBO id, or empty if the source has none.
    std::string_view getIdentifier(SynsetId synset) const { return toStringView(identifiers_[synset]); }
    std::string_view getGloss(SynsetId synset) const { return toStringView(glosses_[synset]); }
    /// The gloss without its quoted examples.
    std::string_view getDefinition(SynsetId synset) const;
    std::span<const LemmaId> getLemmas(SynsetId synset) const { return lemmasBySynset_[synset]; }
    std::span<const Link> getChildren(SynsetId synset) const { return children_[synset]; }
    std::span<const Link> getParents(SynsetId synset) const { return parents_[synset]; }
    std::span<const Relation> getRelations(SynsetId synset) const { return relations_[synset]; }
    std::span<const Argument> getArguments(SynsetId synset) const { return arguments_[synset]; }

    /// The base forms of an irregular inflection, such as "mouse" for "mice".
    std::vector<std::string_view> getIrregularBases(std::string_view form, PartOfSpeech pos) const;

private:
    MappedArrayFile storage_;
    bool isClosedWorld_;
    bool hasNoisyLinks_;
    int maxDepth_;
    StringTable lemmas_;
    JaggedArrayView<Sense> senses_;
    std::span<const float> frequencyScores_;
    std::span<const PartOfSpeech> posBySynset_;
    JaggedArrayView<char> titles_;
    JaggedArrayView<char> spellings_;
    std::span<const LexicographerFile> lexicographerFiles_;
    JaggedArrayView<char> identifiers_;
    JaggedArrayView<char> glosses_;
    JaggedArrayView<LemmaId> lemmasBySynset_;
    JaggedArrayView<Link> children_;
    JaggedArrayView<Link> parents_;
    JaggedArrayView<Relation> relations_;
    JaggedArrayView<Argument> arguments_;
    StringTable irregularForms_;
    JaggedArrayView<char> irregularBases_;
};

} // namespace loewner
