#pragma once

// The vectors that the evidence for an unlisted link is computed from. With G the second moment of the
// vocabulary, a word's whitened unit vector is u = G^(−½) v / ‖G^(−½) v‖.

#include "core/base/lazy.h"
#include "core/base/task_context.h"
#include "core/lexicon/embeddings.h"
#include "core/lexicon/lexicon.h"

#include <Eigen/Core>

#include <map>
#include <mutex>

namespace loewner {

class Model;

/// The summand weight · u of a lemma that has a vector.
struct WeightedLemma {
    LemmaId lemma = 0;
    float weight = 1;
};

/// Immutable and thread-safe. G does not depend on the hierarchy, so that a small taxonomy has the same space
/// as WordNet.
class EvidenceSpace {
public:
    /// collectContext and collectMembers of every synset, each scaled so that its sum has norm 1.
    struct SenseIndex {
        MappedArrayFile storage;
        JaggedArrayView<WeightedLemma> contexts;
        JaggedArrayView<WeightedLemma> members;
        /// By synset: non-zero if its members are omitted, as those of the largest in a very deep hierarchy
        /// are.
        std::span<const char> isUnindexed;
    };

    struct MemberSummary {
        std::vector<WeightedLemma> members;
        /// A unit vector, or zero.
        Eigen::VectorXf centroid;
    };

    /// `model` must outlive the space.
    EvidenceSpace(const Model& model, const TaskContext& context);

    /// False if there are too few vectors or dimensions to estimate G. No other method may then be called.
    bool isAvailable() const { return storage_.has_value(); }
    /// The factor that gives the cosines of unrelated words the spread that they have in 300 dimensions.
    double getCosineScale() const { return cosineScale_; }

    bool hasVector(LemmaId lemma) const { return inverseNorms_[lemma] > 0; }
    /// The fraction of `lemmas` that have a sense in `file`, or 0 if there are none.
    double computeFileFraction(std::span<const WeightedLemma> lemmas, LexicographerFile file) const;

    /// The lemmas of `synset` and of its near ancestors, which disambiguate a word's vector. The weights
    /// decrease with the distance and with the lemma's number of senses.
    std::vector<WeightedLemma> collectContext(SynsetId synset) const;
    /// The lemmas of `synset` and of its descendants, sorted, each with weight 1.
    std::vector<WeightedLemma> collectMembers(SynsetId synset,
                                              std::span<const std::string> excludedWords = {}) const;

    /// collectMembers and their centroid. Those of recent large synsets are cached, because a ranking needs
    /// its word's for every candidate.
    MemberSummary summarizeMembers(SynsetId synset, std::span<const std::string> excludedWords = {}) const;

    /// u, or zero for a word without a vector. `word` need not be in the lexicon.
    Eigen::VectorXf computeWordVector(std::string_view word) const;
    /// Σ weight · u
    Eigen::VectorXf computeSum(std::span<const WeightedLemma> lemmas) const;
    /// u · `vector` for each of `lemmas`, whose weights are ignored.
    Eigen::VectorXf computeCosines(std::span<const WeightedLemma> lemmas,
                                   const Eigen::VectorXf& vector) const;
    /// u · x, with a row for each column x of `vectors` and a column for each lemma of the lexicon.
    Eigen::MatrixXf computeLexiconCosines(const Eigen::MatrixXf& vectors) const;

    /// The first call builds it, or maps it from the disk cache.
    const SenseIndex& getSenseIndex(const TaskContext& context) const;

private:
    Eigen::Map<const Eigen::VectorXf> getRawVector(EmbeddingRow row) const;
    Eigen::Map<const Eigen::VectorXf> getLemmaVector(LemmaId lemma) const;
    Eigen::Map<const Eigen::MatrixXf> getWhiteningMatrix() const;
    /// The column of a lemma without a vector is zero.
    Eigen::MatrixXf gatherLemmaVectors(std::size_t firstLemma, std::size_t lemmaCount) const;
    std::vector<EmbeddingRow> sampleVocabulary() const;
    void writeWhitening(std::span<const EmbeddingRow> sample, MappedArrayWriter& writer) const;

    const Model& model_;
    Eigen::Index dimensionCount_;
    double cosineScale_ = 1;
    std::string cacheIdentity_;
    std::optional<MappedArrayFile> storage_;
    std::span<const float> whitening_;
    /// By lemma: 1 / ‖G^(−½) v‖, or 0 without a vector.
    std::span<const float> inverseNorms_;
    /// By lemma: bit f is set if it has a sense in lexicographer file f.
    std::span<const std::uint64_t> fileMasks_;
    Lazy<SenseIndex> senseIndex_;
    mutable std::mutex summaryMutex_;
    mutable std::map<SynsetId, MemberSummary> largeSummaries_;
};

} // namespace loewner
