#include "core/lexicon/count_embeddings.h"

#include "core/algebra/operator.h"
#include "core/base/random.h"
#include "core/base/thread_pool.h"

#include <algorithm>
#include <cmath>

namespace loewner {
namespace {

constexpr Index countDimensionCount = 300;
constexpr std::size_t productChunkRowCount = 2048;

using DenseFloatMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// max(0, ln(p(context | lemma) / p(context))), with p(context) smoothed and each row normalized.
void applyPositivePmi(SparseFloatMatrix& counts, const TaskContext& context) {
    constexpr float smoothingExponent = 0.75F;
    Eigen::ArrayXf contextProbabilities =
        (counts.transpose() * Eigen::VectorXf::Ones(counts.rows())).array().pow(smoothingExponent);
    contextProbabilities /= contextProbabilities.sum();
    for (Index lemma = 0; lemma < counts.rows(); ++lemma) {
        context.throwIfCancelled();
        const float rowSum = counts.row(lemma).sum();
        for (SparseFloatMatrix::InnerIterator entry(counts, lemma); entry; ++entry) {
            entry.valueRef() =
                std::max(0.0F, std::log(entry.value() / rowSum / contextProbabilities[entry.col()]));
        }
        if (const float norm = counts.row(lemma).norm(); norm > 0) {
            counts.row(lemma) /= norm;
        }
    }
    counts.prune([](Index, Index, float value) { return value > 0; });
}

template <typename LeftMatrix>
DenseFloatMatrix multiplyInParallel(const LeftMatrix& left, const DenseFloatMatrix& right,
                                    const TaskContext& context) {
    DenseFloatMatrix product(left.rows(), right.cols());
    parallelForChunks(left.rows(), productChunkRowCount, [&](Index firstRow, Index rowCount) {
        context.throwIfCancelled();
        product.middleRows(firstRow, rowCount).noalias() = left.middleRows(firstRow, rowCount) * right;
    });
    return product;
}

/// For a tall matrix M = U S Wᵀ, at most `maxRank` leading columns of U S^exponent.
DenseFloatMatrix computeLeftSingularVectors(const DenseFloatMatrix& m, Index maxRank, double exponent,
                                            const TaskContext& context) {
    // The entries are floats, so an S² below this fraction of the largest is rounding error.
    constexpr double relativeTolerance = 1e-9;
    const auto [squaredValues, rightVectors] =
        computeSymmetricEigensystem(computeOuterProduct(m.transpose().cast<double>()));
    const Index rank =
        std::min(maxRank, (squaredValues.array() > relativeTolerance * squaredValues[0]).count());
    const Vector factors = squaredValues.head(rank).array().pow((exponent - 1) / 2);
    return multiplyInParallel(m, (rightVectors.leftCols(rank) * factors.asDiagonal()).cast<float>(), context);
}

/// V / √S of the randomized truncated SVD M = U S Vᵀ (Halko, Martinsson and Tropp 2011).
DenseFloatMatrix computeSvdProjection(const SparseFloatMatrix& m, std::string_view stage,
                                      const TaskContext& context) {
    constexpr Index oversamplingCount = 20;
    constexpr int powerIterationCount = 3;
    const SparseFloatMatrix transposed = m.transpose();
    const Index columnCount = std::min(countDimensionCount + oversamplingCount, m.cols());
    Random random(1);
    DenseFloatMatrix right(m.cols(), columnCount);
    std::generate_n(right.data(), right.size(),
                    [&] { return static_cast<float>(2 * random.drawUniform() - 1); });
    for (int iteration = 0; iteration <= powerIterationCount; ++iteration) {
        context.reportProgress(stage, 0.3 + 0.5 * iteration / (powerIterationCount + 1));
        const DenseFloatMatrix left =
            computeLeftSingularVectors(multiplyInParallel(m, right, context), columnCount, 0, context);
        right = multiplyInParallel(transposed, left, context);
    }
    return computeLeftSingularVectors(right, countDimensionCount, -0.5, context);
}

} // namespace

SparseFloatMatrix buildIndicatorMatrix(Eigen::Index rowCount, Eigen::Index columnCount,
                                       const std::vector<Eigen::Triplet<float>>& entries) {
    SparseFloatMatrix matrix(rowCount, columnCount);
    matrix.setFromTriplets(entries.begin(), entries.end(), [](float, float) { return 1.0F; });
    return matrix;
}

void addCountVectors(CooccurrenceCounts& cooccurrences, std::string_view stage, EmbeddingsWriter& writer,
                     const TaskContext& context) {
    SparseFloatMatrix& pmi = cooccurrences.counts;
    applyPositivePmi(pmi, context);
    const SparseFloatMatrix contextRows = cooccurrences.contextSelector * pmi;
    if (contextRows.nonZeros() == 0) {
        return;
    }
    const DenseFloatMatrix projection = computeSvdProjection(contextRows, stage, context);

    constexpr Index batchSize = 8 * productChunkRowCount;
    for (Index firstRow = 0; firstRow < pmi.rows(); firstRow += batchSize) {
        context.reportProgress(stage,
                               0.8 + 0.2 * static_cast<double>(firstRow) / static_cast<double>(pmi.rows()));
        const SparseFloatMatrix batch(pmi.middleRows(firstRow, std::min(batchSize, pmi.rows() - firstRow)));
        DenseFloatMatrix vectors = multiplyInParallel(batch, projection, context);
        for (Index row = 0; row < vectors.rows(); ++row) {
            if (vectors.row(row).squaredNorm() > 0) {
                vectors.row(row).normalize();
                writer.add(cooccurrences.words[firstRow + row],
                           std::span<const float>(vectors.row(row).data(), vectors.cols()));
            }
        }
    }
}

} // namespace loewner
