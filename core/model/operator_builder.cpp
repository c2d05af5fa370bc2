#include "core/model/operator_builder.h"

#include "core/algebra/large_solvers.h"
#include "core/base/cache.h"
#include "core/base/thread_pool.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>
#include <unordered_map>

namespace loewner {
namespace {

constexpr EmbeddingRow invalidRow = std::numeric_limits<EmbeddingRow>::max();
constexpr std::size_t minBlockSize = 512;
constexpr std::size_t minDiskCachedRowCount = 2000;
constexpr std::size_t maxProductColumnCount = 512;
/// The number of partial sums does not depend on the thread count, so neither does the rounding.
constexpr std::size_t partialSumCount = 4;

/// Every lemma once, at its first sense, so that a synset's descendants are mostly contiguous.
std::vector<LemmaId> sortLemmasDepthFirst(const Lexicon& lexicon) {
    // Roots are popped first. The other synsets are on the stack for cycles that no root reaches.
    std::vector<SynsetId> stack;
    for (const bool isRoot : {false, true}) {
        for (SynsetId synset = 0; synset < lexicon.getSynsetCount(); ++synset) {
            if (lexicon.getParents(synset).empty() == isRoot) {
                stack.push_back(synset);
            }
        }
    }
    std::vector<LemmaId> lemmas;
    std::vector<bool> isSynsetVisited(lexicon.getSynsetCount());
    std::vector<bool> isLemmaAdded(lexicon.getLemmaCount());
    while (!stack.empty()) {
        const SynsetId synset = stack.back();
        stack.pop_back();
        if (isSynsetVisited[synset]) {
            continue;
        }
        isSynsetVisited[synset] = true;
        for (const LemmaId lemma : lexicon.getLemmas(synset)) {
            const std::span<const Sense> senses = lexicon.getSenses(lemma);
            if (!senses.empty() && senses.front().synset == synset) {
                isLemmaAdded[lemma] = true;
                lemmas.push_back(lemma);
            }
        }
        for (const Link& link : lexicon.getChildren(synset)) {
            stack.push_back(link.target);
        }
    }
    for (LemmaId lemma = 0; lemma < lexicon.getLemmaCount(); ++lemma) {
        if (!isLemmaAdded[lemma]) {
            lemmas.push_back(lemma);
        }
    }
    return lemmas;
}

/// Maps the row of each instance to the first instance with a bitwise identical vector, and any other row to
/// itself.
std::vector<EmbeddingRow> findCanonicalRows(std::span<const Instance> instances,
                                            const Embeddings& embeddings) {
    std::vector<EmbeddingRow> canonicalRowByRow(embeddings.size());
    std::ranges::iota(canonicalRowByRow, 0);
    std::unordered_map<std::string_view, EmbeddingRow> firstRowByBytes(instances.size());
    for (const Instance& instance : instances) {
        const std::span<const float> vector = embeddings[instance.row];
        const std::string_view bytes(reinterpret_cast<const char*>(vector.data()), vector.size_bytes());
        canonicalRowByRow[instance.row] = firstRowByBytes.try_emplace(bytes, instance.row).first->second;
    }
    return canonicalRowByRow;
}

/// Whitening by only a few vectors for each dimension would make them nearly orthogonal, and every fit 0.
std::vector<Instance> selectWhiteningInstances(std::span<const Instance> lemmaInstances,
                                               std::span<const EmbeddingRow> layoutIndexByRow,
                                               const Embeddings& embeddings) {
    constexpr std::size_t minCountPerDimension = 20;
    constexpr std::size_t vocabularyCountPerDimension = 200;
    const std::size_t dimensionCount = embeddings.getDimensionCount();
    std::vector<Instance> instances(std::from_range, lemmaInstances);
    if (instances.size() < minCountPerDimension * dimensionCount) {
        // Vector files list the most frequent words first.
        for (EmbeddingRow row = 0;
             row < std::min(embeddings.size(), vocabularyCountPerDimension * dimensionCount); ++row) {
            if (layoutIndexByRow[row] == invalidRow) {
                instances.push_back({.row = row});
            }
        }
    }
    return instances;
}

/// The number of instances that are projected between two cancellation points.
std::size_t getProjectionChunkSize(const Matrix& directions) {
    const double maxCount = maxUninterruptedFlopCount / static_cast<double>(1 + directions.size());
    return std::min(maxProductColumnCount, 1 + static_cast<std::size_t>(maxCount));
}

void prefetchVector(std::span<const float> vector) {
    constexpr std::size_t floatsPerCacheLine = 16;
    for (std::size_t index = 0; index < vector.size(); index += floatsPerCacheLine) {
        __builtin_prefetch(&vector[index]);
    }
}

/// Eigen's cast from float to double is not vectorized.
template <typename Scalar>
void copyVector(std::span<const float> vector, Scalar* destination) {
#pragma omp simd
    for (std::size_t index = 0; index < vector.size(); ++index) {
        destination[index] = vector[index];
    }
}

} // namespace

OperatorBuilder::OperatorBuilder(Embeddings embeddings, const Lexicon& lexicon, bool usesUnitVectors,
                                 const TaskContext& context)
    : embeddings_(std::move(embeddings)), usesUnitVectors_(usesUnitVectors),
      cacheIdentity_(std::format("{} {} {}", embeddings_.getChecksum(), lexicon.getStorage().getChecksum(),
                                 usesUnitVectors)),
      blockSize_(std::max(minBlockSize, 3 * embeddings_.getDimensionCount() / 2)),
      layout_(getOrBuildLayout(lexicon, context)), rowByLemma_(layout_.getArray<EmbeddingRow>("rowByLemma")),
      allInstances_(layout_.getArray<Instance>("allInstances")),
      canonicalRowByRow_(layout_.getArray<EmbeddingRow>("canonicalRowByRow")),
      layoutIndexByRow_(layout_.getArray<EmbeddingRow>("layoutIndexByRow")) {
    const CancellationScope cancellationScope(context.stopToken);
    const auto build = [&](MappedArrayWriter& writer) {
        const OperatorPtr g =
            buildOperator(selectWhiteningInstances(allInstances_, layoutIndexByRow_, embeddings_), context);
        context.reportProgress("Decomposing the lexicon", 0);
        writer.write("matrix", computePower(*g, -0.5));
        writer.writeValue<std::uint64_t>("rank", g->getEigenvalues().size());
    };
    const MappedArrayFile whitening = getOrBuildDerived("whitening-2", build, context);
    whiteningMatrix_ =
        Matrix::Map(whitening.getArray<double>("matrix").data(), getDimensionCount(), getDimensionCount());
    rank_ = whitening.getValue<std::uint64_t>("rank");
}

MappedArrayFile OperatorBuilder::getOrBuildDerived(const std::string& formatId,
                                                   const MappedArrayFile::Builder& build,
                                                   const TaskContext& context) const {
    return embeddings_.size() < minDiskCachedRowCount
               ? MappedArrayFile::buildInMemory(build)
               : getOrBuildCached({formatId, cacheIdentity_}, build, context);
}

MappedArrayFile OperatorBuilder::getOrBuildLayout(const Lexicon& lexicon, const TaskContext& context) const {
    const auto build = [&](MappedArrayWriter& writer) {
        std::vector<EmbeddingRow> rowByLemma(lexicon.getLemmaCount());
        std::vector<Instance> allInstances;
        std::vector<EmbeddingRow> layoutIndexByRow(embeddings_.size(), invalidRow);
        for (const LemmaId lemma : sortLemmasDepthFirst(lexicon)) {
            const EmbeddingRow row = embeddings_.findRow(lexicon.getLemma(lemma)).value_or(invalidRow);
            rowByLemma[lemma] = row;
            if (row != invalidRow) {
                layoutIndexByRow[row] = static_cast<EmbeddingRow>(allInstances.size());
                allInstances.push_back({.row = row});
            }
        }
        writer.write("rowByLemma", rowByLemma);
        writer.write("allInstances", allInstances);
        writer.write("canonicalRowByRow", findCanonicalRows(allInstances, embeddings_));
        writer.write("layoutIndexByRow", layoutIndexByRow);
    };
    return getOrBuildDerived("layout-4", build, context);
}

std::optional<EmbeddingRow> OperatorBuilder::findRow(LemmaId lemma) const {
    return rowByLemma_[lemma] == invalidRow ? std::nullopt : std::optional(rowByLemma_[lemma]);
}

template <typename Scalar>
Eigen::MatrixX<Scalar> OperatorBuilder::gatherColumns(std::span<const Instance> instances) const {
    // The rows are scattered in memory, so each would be a cache miss without prefetching.
    constexpr Index prefetchDistance = 4;
    throwIfCancelled();
    Eigen::MatrixX<Scalar> columns(getDimensionCount(), std::ssize(instances));
    for (Index index = 0; index < columns.cols(); ++index) {
        const auto [row, weight] = instances[index];
        prefetchVector(embeddings_[instances[std::min(index + prefetchDistance, columns.cols() - 1)].row]);
        copyVector(embeddings_[row], &columns(0, index));
        if (weight != 1 || usesUnitVectors_) {
            columns.col(index) *=
                std::sqrt(static_cast<Scalar>(weight)) / (usesUnitVectors_ ? columns.col(index).norm() : 1);
        }
    }
    return columns;
}

Matrix OperatorBuilder::buildFactor(std::span<const Instance> instances) const {
    return gatherColumns<double>(instances);
}

std::vector<Instance> OperatorBuilder::mergeDuplicateRows(std::span<const Instance> instances) const {
    // Only weights of 1 are merged, because a float sum of other weights would be rounded.
    std::vector<Instance> summands;
    std::vector<EmbeddingRow> rows;
    for (const Instance& instance : instances) {
        if (instance.weight == 1) {
            rows.push_back(canonicalRowByRow_[instance.row]);
        } else {
            summands.push_back(instance);
        }
    }
    std::ranges::sort(rows);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (index > 0 && rows[index] == rows[index - 1]) {
            summands.back().weight += 1;
        } else {
            summands.push_back({.row = rows[index]});
        }
    }
    return summands;
}

void OperatorBuilder::addSum(Matrix& lowerTriangle, std::span<const Instance> instances, double c,
                             const TaskContext& context) const {
    const Index dimensionCount = getDimensionCount();
    const std::vector<Instance> summands = mergeDuplicateRows(instances);
    const std::size_t chunkSize =
        std::max(maxProductColumnCount, (summands.size() + partialSumCount - 1) / partialSumCount);
    // The first chunk accumulates directly into lowerTriangle.
    std::vector<Matrix> partialSums(summands.empty() ? 0 : (summands.size() - 1) / chunkSize);
    parallelForChunks(summands.size(), chunkSize, [&](std::size_t first, std::size_t size) {
        Matrix& sum = first == 0 ? lowerTriangle
                                 : partialSums[first / chunkSize - 1].setZero(dimensionCount, dimensionCount);
        for (std::size_t offset = 0; offset < size; offset += maxProductColumnCount) {
            context.throwIfCancelled();
            const auto batch =
                std::span(summands).subspan(first + offset, std::min(maxProductColumnCount, size - offset));
            addOuterProduct(sum, buildFactor(batch), c);
        }
    });
    for (const Matrix& partialSum : partialSums) {
        throwIfCancelled();
        lowerTriangle += partialSum;
    }
}

std::span<const Instance> OperatorBuilder::getBlock(std::size_t blockIndex) const {
    return allInstances_.subspan(blockIndex * blockSize_, blockSize_);
}

const MappedArrayFile& OperatorBuilder::getBlockSums(const TaskContext& context) const {
    const auto build = [&](MappedArrayWriter& writer) {
        const Index dimensionCount = getDimensionCount();
        const std::size_t blockCount = allInstances_.size() / blockSize_;
        for (std::size_t firstBlock = 0; firstBlock < blockCount; firstBlock += partialSumCount) {
            context.reportProgress("Summing the lexicon",
                                   static_cast<double>(firstBlock) / static_cast<double>(blockCount));
            std::vector<Matrix> sums(std::min(partialSumCount, blockCount - firstBlock));
            parallelFor(sums.size(), [&](std::size_t index) {
                addSum(sums[index].setZero(dimensionCount, dimensionCount), getBlock(firstBlock + index), 1,
                       context);
            });
            for (const Matrix& sum : sums) {
                for (Index column = 0; column < dimensionCount; ++column) {
                    context.throwIfCancelled();
                    writer.write("sums", sum.col(column).tail(dimensionCount - column));
                }
            }
        }
    };
    return blockSums_.get([&] { return getOrBuildDerived("blocks-1", build, context); });
}

void OperatorBuilder::addBlockSum(Matrix& lowerTriangle, std::size_t blockIndex,
                                  const TaskContext& context) const {
    const Index dimensionCount = getDimensionCount();
    context.throwIfCancelled();
    const Index packedSize = dimensionCount * (dimensionCount + 1) / 2;
    const double* packedColumn =
        getBlockSums(context).getArray<double>("sums").data() + blockIndex * packedSize;
    for (Index column = 0; column < dimensionCount; ++column) {
        const Index columnLength = dimensionCount - column;
        lowerTriangle.col(column).tail(columnLength) += Vector::Map(packedColumn, columnLength);
        packedColumn += columnLength;
    }
}

OperatorPtr OperatorBuilder::buildOperator(std::span<const Instance> instances,
                                           const TaskContext& context) const {
    const CancellationScope cancellationScope(context.stopToken);
    throwIfCancelled();
    if (instances.size() <= blockSize_) {
        return Operator::fromFactor(buildFactor(mergeDuplicateRows(instances)));
    }
    std::vector<std::vector<Instance>> instancesByBlock(allInstances_.size() / blockSize_);
    std::vector<bool> isIncludedByLayoutIndex(allInstances_.size());
    std::vector<Instance> addedInstances;
    for (const Instance& instance : instances) {
        const EmbeddingRow layoutIndex = layoutIndexByRow_[instance.row];
        if (instance.weight == 1 && layoutIndex / blockSize_ < instancesByBlock.size()) {
            instancesByBlock[layoutIndex / blockSize_].push_back(instance);
            isIncludedByLayoutIndex[layoutIndex] = true;
        } else {
            addedInstances.push_back(instance);
        }
    }
    const auto isIncluded = [&](const Instance& instance) -> bool {
        return isIncludedByLayoutIndex[layoutIndexByRow_[instance.row]];
    };
    Matrix lowerTriangle = Matrix::Zero(getDimensionCount(), getDimensionCount());
    std::vector<Instance> subtractedInstances;
    for (std::size_t blockIndex = 0; blockIndex < instancesByBlock.size(); ++blockIndex) {
        // If the word has more than 5/9 of a block, it is cheaper to add the block and subtract the
        // remainder.
        if (9 * instancesByBlock[blockIndex].size() > 5 * blockSize_) {
            addBlockSum(lowerTriangle, blockIndex, context);
            std::ranges::remove_copy_if(getBlock(blockIndex), std::back_inserter(subtractedInstances),
                                        isIncluded);
        } else {
            addedInstances.append_range(instancesByBlock[blockIndex]);
        }
    }
    addSum(lowerTriangle, addedInstances, 1, context);
    const double traceBeforeSubtraction = lowerTriangle.trace();
    addSum(lowerTriangle, subtractedInstances, -1, context);
    // Subtracting more than half of the trace loses precision to cancellation, so sum directly instead.
    if (2 * lowerTriangle.trace() < traceBeforeSubtraction) {
        addSum(lowerTriangle.setZero(), instances, 1, context);
    }
    return Operator::fromMatrix(symmetrizeLowerTriangle(std::move(lowerTriangle)));
}

Eigen::MatrixXf OperatorBuilder::computeProjections(std::span<const Instance> instances,
                                                    const Matrix& directions) const {
    const Eigen::MatrixXf floatDirections = directions.cast<float>();
    Eigen::MatrixXf projections(instances.size(), directions.cols());
    parallelForChunks(
        instances.size(), getProjectionChunkSize(directions), [&](std::size_t first, std::size_t size) {
            projections.middleRows(first, size).noalias() =
                gatherColumns<float>(instances.subspan(first, size)).transpose() * floatDirections;
        });
    return projections;
}

Vector OperatorBuilder::computeSquaredProjections(std::span<const Instance> instances,
                                                  const Matrix& directions,
                                                  const TaskContext& context) const {
    // Scaling the directions to a maximum magnitude of 1 keeps the products within the range of float.
    const double scale = directions.size() > 0 ? directions.cwiseAbs().maxCoeff() : 0;
    if (scale == 0) {
        return Vector::Zero(std::ssize(instances));
    }
    const Eigen::MatrixXf scaledDirections = (directions.transpose() / scale).cast<float>();
    Vector squaredNorms(instances.size());
    parallelForChunks(instances.size(), getProjectionChunkSize(directions),
                      [&](std::size_t first, std::size_t size) {
                          context.throwIfCancelled();
                          const Eigen::MatrixXf projections =
                              scaledDirections * gatherColumns<float>(instances.subspan(first, size));
                          squaredNorms.segment(first, size) =
                              projections.cast<double>().colwise().squaredNorm() * (scale * scale);
                      });
    return squaredNorms;
}

} // namespace loewner
