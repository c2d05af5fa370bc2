#pragma once

// The evidence for a link that the lexicon does not list.

#include "core/analysis/evidence_model.h"
#include "core/analysis/sense_frequency.h"

namespace loewner {

/// For one sense of A and one of B. A word that is not in the lexicon has no sense.
struct Evidence {
    std::optional<SynsetId> senseA;
    std::optional<SynsetId> senseB;
    EvidenceFeatures features;
    double logit = 0;
    /// False if A, or every member of B, lacks a vector. The cosines are then 0.
    bool hasVectors = false;
    /// A's sense is ordinary, and B's is a larger category, so that a high logit means "probably".
    bool allowsProbably = false;
    /// False for ordinary senses of which a low logit says little: adjectives, adverbs, and a B of A's kind
    /// with few members, such as "pet".
    bool allowsNo = false;
};

/// One for each pair of senses with compatible parts of speech. `a` has a single lemma, and the model's
/// EvidenceSpace is available.
std::vector<Evidence> collectEvidence(const Model& model, const Term& a, const Term& b);

/// The element of collectEvidence with the highest logit, if there is one. Its `allowsNo` is that of all.
std::optional<Evidence> findBestEvidence(const Model& model, const Term& a, const Term& b);

/// The members of `category` that are nearest to `word`, the nearest first.
std::vector<LemmaId> findNearestMembers(const Model& model, std::string_view word, SynsetId category,
                                        std::size_t maxCount);

/// The lexicographer file of `sense`, which a sense from an extension inherits. None unless the lexicon is
/// closed-world and has a position for the sense.
LexicographerFile findPlacementFile(const Lexicon& lexicon, SynsetId sense);

/// ln(memberCount) minus half the depth: "herbivore" has no hyponyms, but is shallow.
double computeSenseGenerality(const Lexicon& lexicon, SynsetId sense, std::size_t memberCount);

} // namespace loewner
