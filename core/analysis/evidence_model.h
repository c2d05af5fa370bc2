#pragma once

// A logistic model of the probability that a sense of A is an unlisted hyponym of a sense of B.
// tools/calibration fits its weights. Cosines are between vectors of the EvidenceSpace.

#include <array>
#include <cstddef>

namespace loewner {

/// A sense of A is placed if it has a lexicographer file and a position in a closed-world lexicon. The model
/// has one group of inputs for a placed sense, and one for any other.
struct EvidenceFeatures {
    bool isPlaced = false;
    std::size_t memberCount = 1;

    // Unless placed
    /// Between A's vector and the centroid of B's members.
    double wordCosine = 0;
    /// Between A's vector and that of B's nearest member.
    double nearestCosine = 0;

    // If placed
    /// Between the context of A's sense and the centroid of B's members.
    double contextCosine = 0;
    /// The fraction of B's members that have a sense in the file of A's sense.
    double fileFraction = 0;
    bool sharesFile = false;
    /// computeSenseGenerality of B's sense minus that of A's.
    double generality = 0;
    /// B is a compound, and A is listed under its last word: hoe, garden tool.
    bool isUnderHead = false;

    // If placed. The defaults give the highest logit.
    /// Between the vectors of the two words. A high value indicates a co-hyponym or a part.
    double nameCosine = 0;
    /// 0 or more. Higher if a near ancestor of B that is also one of A has fewer descendants.
    double closeness = 0;
    /// See RatedSense.
    double frequencyA = 1;
    double frequencyB = 1;
};

using EvidenceInputs = std::array<double, 15>;
EvidenceInputs buildEvidenceInputs(const EvidenceFeatures& features);

/// It does not decrease with `wordCosine`, `nearestCosine`, `isUnderHead` or the frequencies, and does not
/// increase with `nameCosine` or `closeness`. computeLogitBounds relies on that.
double computeEvidenceLogit(const EvidenceFeatures& features);

/// The least logit of the answer "probably".
constexpr double minProbableLogit = 0;
/// A lower logit is strong evidence against the link.
constexpr double minPlausibleLogit = -3.35;

/// The measure `entail` of an unlisted pair: in (0.5, 0.9) if it is probable, and otherwise below 0.4.
double computeEvidenceScore(double logit, bool isProbable);
/// The highest score of an unlisted pair whose logit is at most `logit`.
double computeMaxEvidenceScore(double logit);

} // namespace loewner
