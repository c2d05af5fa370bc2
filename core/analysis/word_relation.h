#pragma once

// The answer to "is A a kind of B?" for two words, with its reason. core/report/word_relation_report.h has
// the wording.

#include "core/lexicon/answer.h"
#include "core/model/term.h"

namespace loewner {

struct WordRelation {
    enum class Reason : std::uint8_t {
        // Yes
        Same,
        Synonym,
        Listed,
        InstanceOf,
        /// Every instance of A is one of B.
        Subset,
        // Depends
        RareSense,
        // Probably or Unknown: a noisy lexicon lists it seldom, or only through another word.
        WeakLink,
        // Probably, Unknown or No, by the evidence model
        Evidence,
        // Unknown
        /// The evidence is strong, but stronger for the category `rival`.
        Rival,
        /// The evidence model lacks vectors. `instances` are those of A that B has too.
        NoEvidence,
        // No
        ReverseLink,
        /// The paths end in the two antonyms.
        Antonym,
        /// `pathA` follows part relations. Both paths end in the whole.
        PartOf,
        HasPart,
        /// Both paths end in the common parent.
        Sibling,
        /// Each path ends in a taxon of which the synset before it is a member.
        DisjointTaxa,
        /// The evidence is against it, and the senses are in different lexicographer files.
        DifferentKinds,
        DifferentPartsOfSpeech,
        /// `instances` are those of A that B excludes.
        Excluded,
    };

    Answer answer = Answer::Yes;
    Reason reason = Reason::Same;
    /// The measure `entail`: in [0, 1], and above 0.5 exactly if isAffirmative(answer).
    double score = 1;
    /// A and B, restricted to the senses that the answer is about.
    Term usedA{};
    Term usedB{};
    /// From the used sense of A upwards: to B if the link is listed, and otherwise as far as the reason
    /// needs. For Evidence, Rival and DifferentKinds, that is the nearest common ancestor.
    std::vector<SynsetId> pathA{};
    /// From the used sense of B upwards, likewise: to A for ReverseLink.
    std::vector<SynsetId> pathB{};
    /// For RareSense: whether the rare sense is B's.
    bool isHypernymSenseRare = false;
    std::optional<SynsetId> rival{};
    std::vector<std::string> instances{};
};

/// Thread-safe. Does not fail for a term without a vector. If `a` is a union of words, the result is that of
/// the word with the lowest score.
WordRelation classifyWordRelation(const Model& model, const Term& a, const Term& b);

/// The part of classifyWordRelation that needs no vectors. Empty if the lexicon neither lists the link nor
/// rules it out. A weak link is Unknown, and the score of a No is the highest that it can have.
std::optional<WordRelation> lookUpWordRelation(const Lexicon& lexicon, const Term& a, const Term& b);

/// `term` with the lemma that has the sense `synset` restricted to it.
Term selectSense(const Lexicon& lexicon, const Term& term, SynsetId synset);

} // namespace loewner
