#include "core/model/evidence_space.h"

#include "core/base/cache.h"
#include "core/base/thread_pool.h"
#include "core/lexicon/subtree_lemma_sets.h"
#include "core/lexicon/traversal.h"
#include "core/model/model.h"
#include "core/model/operator_builder.h"

#include <cmath>
#include <format>
#include <ranges>

namespace loewner {
namespace {

constexpr Index minEvidenceDimensionCount = 20;
constexpr Index minSampleCountPerDimension = 5;
constexpr std::size_t maxWhiteningSampleCount = 12'000;
constexpr std::size_t evidenceChunkSize = 512;

std::uint64_t getLexicographerFileBit(LexicographerFile file) {
    return std::to_underlying(file) < 64 ? std::uint64_t{1} << std::to_underlying(file) : 0;
}

/// The synsets whose member lists would exceed the size limit of the index, which takes the smallest first. A
/// chain of n words has n²/2 members in all, whereas WordNet has about 16 for each synset.
std::vector<char> findUnindexedSynsets(const Lexicon& lexicon) {
    constexpr std::size_t maxMemberCountPerSynset = 64;
    constexpr std::size_t minMemberLimit = 1 << 20;
    std::vector<char> isUnindexed(lexicon.getSynsetCount());
    if (lexicon.hasNoisyLinks()) {
        return isUnindexed;
    }
    const SubtreeLemmaSets subtrees(lexicon);
    std::vector<std::pair<std::size_t, SynsetId>> synsetsBySize;
    synsetsBySize.reserve(isUnindexed.size());
    for (SynsetId synset = 0; synset < isUnindexed.size(); ++synset) {
        synsetsBySize.emplace_back(subtrees.countLemmas(synset), synset);
    }
    std::ranges::sort(synsetsBySize);
    for (std::size_t memberCount = 0; const auto& [size, synset] : synsetsBySize) {
        memberCount += size;
        isUnindexed[synset] =
            static_cast<char>(memberCount > minMemberLimit + maxMemberCountPerSynset * isUnindexed.size());
    }
    return isUnindexed;
}

} // namespace

EvidenceSpace::EvidenceSpace(const Model& model, const TaskContext& context)
    : model_(model), dimensionCount_(model.getOperatorBuilder()->getDimensionCount()),
      cacheIdentity_(std::format("{} {} {}", model.getEmbeddings().getChecksum(),
                                 model.getLexicon().getStorage().getChecksum(),
                                 model.getDictionary().getStorage().getChecksum())) {
    if (dimensionCount_ < minEvidenceDimensionCount ||
        std::ssize(model.getEmbeddings()) < minSampleCountPerDimension * dimensionCount_) {
        return;
    }
    const auto build = [&](MappedArrayWriter& writer) { writeWhitening(sampleVocabulary(), writer); };
    storage_ = getOrBuildCached({"evidence-1", cacheIdentity_}, build, context);
    whitening_ = storage_->getArray<float>("whitening");
    inverseNorms_ = storage_->getArray<float>("inverseNorms");
    fileMasks_ = storage_->getArray<std::uint64_t>("fileMasks");
    cosineScale_ = std::sqrt(std::min(1.0, static_cast<double>(dimensionCount_) / 300));
}

double EvidenceSpace::computeFileFraction(std::span<const WeightedLemma> lemmas,
                                          LexicographerFile file) const {
    const std::uint64_t bit = getLexicographerFileBit(file);
    const auto isInFile = [&](const WeightedLemma& entry) { return (fileMasks_[entry.lemma] & bit) != 0; };
    return static_cast<double>(std::ranges::count_if(lemmas, isInFile)) /
           std::max(1.0, static_cast<double>(lemmas.size()));
}

std::vector<WeightedLemma> EvidenceSpace::collectContext(SynsetId synset) const {
    constexpr int maxDistance = 3;
    constexpr float decay = 0.6F;
    constexpr std::size_t maxLevelSize = 8;
    const Lexicon& lexicon = model_.getLexicon();
    std::vector<WeightedLemma> lemmas;
    std::vector<SynsetId> level{synset};
    float levelWeight = 1;
    for (int distance = 0; distance <= maxDistance; ++distance, levelWeight *= decay) {
        std::vector<SynsetId> nextLevel;
        for (const SynsetId node : level) {
            const std::size_t firstIndex = lemmas.size();
            float squaredNorm = 0;
            for (const LemmaId lemma : lexicon.getLemmas(node)) {
                if (hasVector(lemma)) {
                    const auto senseCount = std::max<std::size_t>(1, lexicon.getSenses(lemma).size());
                    lemmas.push_back({lemma, 1 / static_cast<float>(senseCount)});
                    squaredNorm += lemmas.back().weight * lemmas.back().weight;
                }
            }
            for (WeightedLemma& entry : std::span(lemmas).subspan(firstIndex)) {
                entry.weight *= levelWeight / std::sqrt(squaredNorm);
            }
            for (const Link& link : lexicon.getParents(node)) {
                if (nextLevel.size() < maxLevelSize && !std::ranges::contains(nextLevel, link.target)) {
                    nextLevel.push_back(link.target);
                }
            }
        }
        level = std::move(nextLevel);
    }
    return lemmas;
}

std::vector<WeightedLemma> EvidenceSpace::collectMembers(SynsetId synset,
                                                         std::span<const std::string> excludedWords) const {
    const Lexicon& lexicon = model_.getLexicon();
    // Most paths of two noisy links are false.
    const int maxDepth = lexicon.hasNoisyLinks() ? 1 : INT_MAX;
    std::vector<WeightedLemma> members;
    for (const LemmaId lemma :
         collectLemmas(lexicon, findDescendants(lexicon, {&synset, 1}, true, maxDepth))) {
        if (hasVector(lemma) && !std::ranges::contains(excludedWords, lexicon.getLemma(lemma))) {
            members.push_back({lemma});
        }
    }
    return members;
}

EvidenceSpace::MemberSummary
EvidenceSpace::summarizeMembers(SynsetId synset, std::span<const std::string> excludedWords) const {
    constexpr std::size_t minCachedMemberCount = 1000;
    constexpr std::size_t maxCachedSummaryCount = 32;
    if (const std::scoped_lock lock(summaryMutex_);
        excludedWords.empty() && largeSummaries_.contains(synset)) {
        return largeSummaries_.at(synset);
    }
    MemberSummary summary{.members = collectMembers(synset, excludedWords)};
    summary.centroid = computeSum(summary.members).normalized();
    if (excludedWords.empty() && summary.members.size() >= minCachedMemberCount) {
        const std::scoped_lock lock(summaryMutex_);
        if (largeSummaries_.size() >= maxCachedSummaryCount) {
            largeSummaries_.clear();
        }
        largeSummaries_.emplace(synset, summary);
    }
    return summary;
}

Eigen::VectorXf EvidenceSpace::computeWordVector(std::string_view word) const {
    const std::optional<EmbeddingRow> row = model_.getEmbeddings().findRow(word);
    if (!row) {
        return Eigen::VectorXf::Zero(dimensionCount_);
    }
    // The squared norm of a float vector can overflow a float.
    const Eigen::VectorXf unit = getRawVector(*row).cast<double>().normalized().cast<float>();
    return (getWhiteningMatrix() * unit).normalized();
}

Eigen::VectorXf EvidenceSpace::computeSum(std::span<const WeightedLemma> lemmas) const {
    Eigen::VectorXf sum = Eigen::VectorXf::Zero(dimensionCount_);
    for (const auto& [lemma, weight] : lemmas) {
        sum += weight * inverseNorms_[lemma] * getLemmaVector(lemma);
    }
    return getWhiteningMatrix() * sum;
}

Eigen::VectorXf EvidenceSpace::computeCosines(std::span<const WeightedLemma> lemmas,
                                              const Eigen::VectorXf& vector) const {
    const Eigen::VectorXf covector = getWhiteningMatrix() * vector;
    Eigen::VectorXf cosines(lemmas.size());
    std::ranges::transform(lemmas, cosines.begin(), [&](const WeightedLemma& entry) {
        return inverseNorms_[entry.lemma] * getLemmaVector(entry.lemma).dot(covector);
    });
    return cosines;
}

Eigen::MatrixXf EvidenceSpace::computeLexiconCosines(const Eigen::MatrixXf& vectors) const {
    const Eigen::MatrixXf covectors = getWhiteningMatrix() * vectors;
    Eigen::MatrixXf cosines(vectors.cols(), inverseNorms_.size());
    parallelForChunks(inverseNorms_.size(), evidenceChunkSize, [&](std::size_t first, std::size_t size) {
        const auto inverseNorms = Eigen::VectorXf::Map(&inverseNorms_[first], static_cast<Index>(size));
        const Eigen::MatrixXf products = covectors.transpose() * gatherLemmaVectors(first, size);
        cosines.middleCols(static_cast<Index>(first), products.cols()) = products * inverseNorms.asDiagonal();
    });
    return cosines;
}

const EvidenceSpace::SenseIndex& EvidenceSpace::getSenseIndex(const TaskContext& context) const {
    const auto writeLists = [&](MappedArrayWriter& writer, const std::string& name, auto collectList) {
        std::vector<std::vector<WeightedLemma>> lists(model_.getLexicon().getSynsetCount());
        parallelFor(lists.size(), [&](std::size_t synset) {
            context.throwIfCancelled();
            std::vector<WeightedLemma>& list = lists[synset];
            list = collectList(static_cast<SynsetId>(synset));
            const float norm = list.size() == 1 ? list.front().weight : computeSum(list).norm();
            for (WeightedLemma& entry : list) {
                entry.weight = norm > 0 ? entry.weight / norm : 0;
            }
        });
        JaggedArrayView<WeightedLemma>::write(writer, name, lists);
    };
    const auto build = [&](MappedArrayWriter& writer) {
        context.reportProgress("Indexing the senses", 0);
        writeLists(writer, "contexts", [this](SynsetId synset) { return collectContext(synset); });
        context.reportProgress("Indexing the senses", 0.5);
        const std::vector<char> isUnindexed = findUnindexedSynsets(model_.getLexicon());
        writer.write("isUnindexed", isUnindexed);
        writeLists(writer, "members", [&](SynsetId synset) {
            return isUnindexed[synset] != 0 ? std::vector<WeightedLemma>() : collectMembers(synset);
        });
    };
    return senseIndex_.get([&] {
        const MappedArrayFile storage = getOrBuildCached({"senses-2", cacheIdentity_}, build, context);
        return SenseIndex{
            storage, {storage, "contexts"}, {storage, "members"}, storage.getArray<char>("isUnindexed")};
    });
}

Eigen::Map<const Eigen::VectorXf> EvidenceSpace::getRawVector(EmbeddingRow row) const {
    return {model_.getEmbeddings()[row].data(), dimensionCount_};
}

Eigen::Map<const Eigen::VectorXf> EvidenceSpace::getLemmaVector(LemmaId lemma) const {
    return getRawVector(model_.getOperatorBuilder()->findRow(lemma).value());
}

Eigen::Map<const Eigen::MatrixXf> EvidenceSpace::getWhiteningMatrix() const {
    return {whitening_.data(), dimensionCount_, dimensionCount_};
}

Eigen::MatrixXf EvidenceSpace::gatherLemmaVectors(std::size_t firstLemma, std::size_t lemmaCount) const {
    Eigen::MatrixXf columns(dimensionCount_, lemmaCount);
    for (Index index = 0; index < columns.cols(); ++index) {
        if (const auto row = model_.getOperatorBuilder()->findRow(static_cast<LemmaId>(firstLemma + index))) {
            std::ranges::copy(model_.getEmbeddings()[*row], &columns(0, index));
        } else {
            columns.col(index).setZero();
        }
    }
    return columns;
}

/// Most tokens of a vector file are not words, so the dictionary's words are preferred.
std::vector<EmbeddingRow> EvidenceSpace::sampleVocabulary() const {
    const Embeddings& embeddings = model_.getEmbeddings();
    const Lexicon& dictionary = model_.getDictionary();
    std::vector<EmbeddingRow> rows;
    for (LemmaId lemma = 0; lemma < dictionary.getLemmaCount(); ++lemma) {
        if (const std::optional<EmbeddingRow> row = embeddings.findRow(dictionary.getLemma(lemma))) {
            rows.push_back(*row);
        }
    }
    if (rows.size() < maxWhiteningSampleCount) {
        rows.assign_range(std::views::iota(EmbeddingRow{0}, static_cast<EmbeddingRow>(embeddings.size())));
    }
    const auto stride = static_cast<std::ptrdiff_t>(1 + rows.size() / maxWhiteningSampleCount);
    return rows | std::views::stride(stride) | std::ranges::to<std::vector>();
}

void EvidenceSpace::writeWhitening(std::span<const EmbeddingRow> sample, MappedArrayWriter& writer) const {
    Matrix factor(dimensionCount_, std::ssize(sample));
    for (Index index = 0; index < factor.cols(); ++index) {
        factor.col(index) = getRawVector(sample[index]).cast<double>().normalized();
    }
    const Eigen::MatrixXf whitening =
        computePower(*Operator::fromMatrix(computeOuterProduct(factor)), -0.5).cast<float>();

    const Lexicon& lexicon = model_.getLexicon();
    std::vector<float> inverseNorms(lexicon.getLemmaCount());
    std::vector<std::uint64_t> fileMasks(lexicon.getLemmaCount());
    parallelForChunks(lexicon.getLemmaCount(), evidenceChunkSize, [&](std::size_t first, std::size_t size) {
        const Eigen::MatrixXf whitened = whitening * gatherLemmaVectors(first, size);
        for (auto lemma = static_cast<LemmaId>(first); lemma < first + size; ++lemma) {
            const float inverseNorm = 1 / whitened.col(static_cast<Index>(lemma - first)).norm();
            inverseNorms[lemma] = std::isfinite(inverseNorm) ? inverseNorm : 0;
            for (const Sense& sense : lexicon.getSenses(lemma)) {
                fileMasks[lemma] |= getLexicographerFileBit(lexicon.getLexicographerFile(sense.synset));
            }
        }
    });
    writer.write("whitening", whitening);
    writer.write("inverseNorms", inverseNorms);
    writer.write("fileMasks", fileMasks);
}

} // namespace loewner
