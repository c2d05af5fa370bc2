#pragma once

#include "core/algebra/operator.h"
#include "core/base/task_context.h"
#include "core/lexicon/lexicon.h"
#include "core/model/instance.h"

namespace loewner {

/// Builds operators Σ p vvᵀ from the vectors of a lexicon's lemmas.
///
/// The lemmas are laid out in depth-first order of the hierarchy and partitioned into blocks, whose sums are
/// cached. The operator of a large word is then a few whole blocks and a small correction. The sum over all
/// lemmas is G, the operator of the whole lexicon. For whitening, a small lexicon's G also includes the
/// start of the vectors' vocabulary.
class OperatorBuilder {
public:
    OperatorBuilder(Embeddings embeddings, const Lexicon& lexicon, bool usesUnitVectors,
                    const TaskContext& context);

    const Embeddings& getEmbeddings() const { return embeddings_; }
    Index getDimensionCount() const { return static_cast<Index>(embeddings_.getDimensionCount()); }
    /// One for each lemma that has a vector, in layout order.
    std::span<const Instance> getAllInstances() const { return allInstances_; }
    std::optional<EmbeddingRow> findRow(LemmaId lemma) const;
    /// The same for all instances whose vectors are identical.
    EmbeddingRow getCanonicalRow(EmbeddingRow row) const { return canonicalRowByRow_[row]; }
    /// The index in getAllInstances(), or the maximum value for a row whose word is not a lemma.
    EmbeddingRow getLayoutIndex(EmbeddingRow row) const { return layoutIndexByRow_[row]; }

    /// The columns √p v.
    Matrix buildFactor(std::span<const Instance> instances) const;
    /// Σ p vvᵀ
    OperatorPtr buildOperator(std::span<const Instance> instances, const TaskContext& context = {}) const;

    /// √p uᵀv in single precision, with a row for each instance and a column for each direction u.
    Eigen::MatrixXf computeProjections(std::span<const Instance> instances, const Matrix& directions) const;
    /// The squared norm of each row of computeProjections, without storing that matrix.
    Vector computeSquaredProjections(std::span<const Instance> instances, const Matrix& directions,
                                     const TaskContext& context = {}) const;

    /// G^(−½) on the support of G.
    const Matrix& getWhiteningMatrix() const { return whiteningMatrix_; }
    /// The rank of G.
    std::size_t getRank() const { return rank_; }
    /// The measure fit is meaningful only if G is a sum of more vectors than dimensions.
    bool supportsFit() const { return embeddings_.size() > embeddings_.getDimensionCount(); }

    /// Arrays that depend only on the constructor's arguments. They are cached on disk, unless there are few
    /// vectors. See CacheKey::formatId.
    MappedArrayFile getOrBuildDerived(const std::string& formatId, const MappedArrayFile::Builder& build,
                                      const TaskContext& context) const;

private:
    MappedArrayFile getOrBuildLayout(const Lexicon& lexicon, const TaskContext& context) const;
    /// The lower triangle of each block's sum, packed by column.
    const MappedArrayFile& getBlockSums(const TaskContext& context) const;
    std::span<const Instance> getBlock(std::size_t blockIndex) const;
    /// Rare synonyms often have identical vectors, which become one summand with a larger weight.
    std::vector<Instance> mergeDuplicateRows(std::span<const Instance> instances) const;
    /// lowerTriangle += c Σ p vvᵀ
    void addSum(Matrix& lowerTriangle, std::span<const Instance> instances, double c,
                const TaskContext& context) const;
    void addBlockSum(Matrix& lowerTriangle, std::size_t blockIndex, const TaskContext& context) const;
    template <typename Scalar>
    Eigen::MatrixX<Scalar> gatherColumns(std::span<const Instance> instances) const;

    Embeddings embeddings_;
    bool usesUnitVectors_;
    std::string cacheIdentity_;
    std::size_t blockSize_;
    MappedArrayFile layout_;
    std::span<const EmbeddingRow> rowByLemma_;
    std::span<const Instance> allInstances_;
    /// The first row in layout order that has an identical vector.
    std::span<const EmbeddingRow> canonicalRowByRow_;
    /// The index in allInstances_, or the maximum value for a row whose word is not a lemma.
    std::span<const EmbeddingRow> layoutIndexByRow_;
    Lazy<MappedArrayFile> blockSums_;
    Matrix whiteningMatrix_;
    std::size_t rank_ = 0;
};

} // namespace loewner
