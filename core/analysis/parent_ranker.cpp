#include "core/analysis/parent_ranker.h"

#include "core/algebra/operator.h"
#include "core/analysis/parent_text_features.h"
#include "core/base/thread_pool.h"
#include "core/lexicon/traversal.h"

#include <algorithm>
#include <numeric>

namespace loewner {
namespace {

/// Indexed by ParentCandidate::Feature.
constexpr ParentCandidate::Features parentFeatureWeights{3.59, 1.33, 2.72, 1.40, -0.09, 0.48, 1.57,
                                                         0.25, 0.82, 0.45, 0.11, 2.73,  4.34};

void assignParentProbabilities(std::vector<ParentCandidate>& candidates) {
    double total = std::exp(parentFeatureWeights[ParentCandidate::IsNone]);
    for (ParentCandidate& candidate : candidates) {
        candidate.probability = std::exp(std::inner_product(
            parentFeatureWeights.begin(), parentFeatureWeights.end(), candidate.features.begin(), 0.0));
        total += candidate.probability;
    }
    for (ParentCandidate& candidate : candidates) {
        candidate.probability /= total;
    }
    std::ranges::stable_sort(candidates, std::greater(), &ParentCandidate::probability);
}

} // namespace

class ParentRanker::Implementation {
public:
    Implementation(const Model& model, std::vector<SynsetId> scope, const TaskContext& context)
        : model_(model), lexicon_(model.getLexicon()), embeddings_(model.getEmbeddings()),
          scope_(std::move(scope)), names_(lexicon_, scope_, model.getDictionary(), context),
          columnBySynset_(lexicon_.getSynsetCount()),
          mean_(Eigen::VectorXf::Zero(static_cast<Index>(embeddings_.getDimensionCount()))),
          vectors_(mean_.size(), scope_.size()) {
        for (const auto& [column, synset] : std::views::enumerate(scope_)) {
            context.throwIfCancelled();
            columnBySynset_[synset] = column;
            vectors_.col(column).setZero();
            for (const LemmaId lemma : lexicon_.getLemmas(synset)) {
                if (const std::optional<EmbeddingRow> row = embeddings_.findRow(lexicon_.getLemma(lemma))) {
                    vectors_.col(column) += getUnitVector(*row);
                }
            }
            vectors_.col(column).normalize();
            mean_ += vectors_.col(column) / static_cast<float>(scope_.size());
        }
        for (auto column : vectors_.colwise()) {
            if (!column.isZero()) {
                column = (column - mean_).normalized();
            }
        }
    }

    void rankBatch(std::span<const ParentQuery> queries, std::span<ParentRanking> rankings) const {
        Eigen::MatrixXf queryVectors = Eigen::MatrixXf::Zero(mean_.size(), std::ssize(queries));
        for (const auto& [index, query] : std::views::enumerate(queries)) {
            if (query.synset && columnBySynset_[*query.synset]) {
                queryVectors.col(index) = vectors_.col(*columnBySynset_[*query.synset]);
            } else if (const std::optional<EmbeddingRow> row = embeddings_.findRow(query.word)) {
                queryVectors.col(index) = (getUnitVector(*row) - mean_).normalized();
            }
        }
        const Eigen::MatrixXf cosines = vectors_.transpose() * queryVectors;
        for (const auto& [index, query] : std::views::enumerate(queries)) {
            if (!queryVectors.col(index).isZero()) {
                rankings[index] = rankQuery(query, cosines.col(index).cast<double>());
            }
        }
    }

    std::vector<VocabularyWord> findRelatedVocabulary(std::size_t maxCount,
                                                      const TaskContext& context) const {
        const std::vector<Instance> rows = listVocabularyRows(model_, context);
        const Eigen::MatrixXf centroids = computeCategoryCentroids();
        if (centroids.cols() == 0) {
            return {};
        }
        std::vector<double> scores(rows.size());
        parallelForChunks(rows.size(), 1024, [&](std::size_t first, std::size_t size) {
            context.reportProgress("Searching the vocabulary",
                                   static_cast<double>(first) / static_cast<double>(rows.size()));
            Eigen::MatrixXf wordVectors(mean_.size(), size);
            for (Index column = 0; column < wordVectors.cols(); ++column) {
                wordVectors.col(column) = (getUnitVector(rows[first + column].row) - mean_).normalized();
            }
            const Eigen::MatrixXf cosines = centroids.transpose() * wordVectors;
            Vector::Map(&scores[first], wordVectors.cols()) = cosines.colwise().maxCoeff().cast<double>();
        });
        return selectVocabularyWords(model_, rows, scores, PartOfSpeech::Noun, maxCount, context);
    }

private:
    Eigen::VectorXf getUnitVector(EmbeddingRow row) const {
        return Eigen::VectorXf::Map(embeddings_[row].data(), mean_.size())
            .cast<double>()
            .normalized()
            .cast<float>();
    }

    Eigen::MatrixXf computeCategoryCentroids() const {
        constexpr std::size_t maxCategoryCount = 192;
        std::vector<SynsetId> categories = scope_;
        const auto getChildCount = [&](SynsetId synset) { return lexicon_.getChildren(synset).size(); };
        std::erase_if(categories, [&](SynsetId synset) { return getChildCount(synset) == 0; });
        std::ranges::stable_sort(categories, std::greater(), getChildCount);
        categories.resize(std::min(categories.size(), maxCategoryCount));
        Eigen::MatrixXf centroids(mean_.size(), categories.size());
        for (const auto& [index, category] : std::views::enumerate(categories)) {
            centroids.col(index) = vectors_.col(*columnBySynset_[category]);
            for (const Link& link : lexicon_.getChildren(category)) {
                if (const std::optional<Index> column = columnBySynset_[link.target]) {
                    centroids.col(index) += vectors_.col(*column);
                }
            }
            centroids.col(index).normalize();
        }
        return centroids;
    }

    /// The candidates are the nearest synsets, their parents and grandparents, the word's own parents, and
    /// the synsets that its name or definition mentions. `cosines` is indexed like `scope_`.
    ParentRanking rankQuery(const ParentQuery& query, const Vector& cosines) const {
        constexpr std::size_t neighborCount = 30;
        auto [headWord, featuresByParent] = computeParentTextFeatures(model_, names_, query);
        const bool isSingleWord = names_.splitWords(splitSenseSuffix(query.word).lemma).size() == 1;
        ParentRanking ranking;
        for (const Index column : findLargestIndices(cosines, neighborCount)) {
            if (scope_[column] != query.synset) {
                ranking.nearestSynsets.push_back(scope_[column]);
                for (const Link& link : lexicon_.getParents(scope_[column])) {
                    featuresByParent[link.target][ParentCandidate::NeighborVotes] +=
                        1 / static_cast<double>(ranking.nearestSynsets.size());
                }
            }
        }
        const std::vector<SynsetId> ownSynsets(query.synset ? 1 : 0, query.synset.value_or(0));
        std::vector<SynsetId> relatives = findAncestors(lexicon_, ranking.nearestSynsets, 2);
        relatives.append_range(findAncestors(lexicon_, ownSynsets, 1));
        for (const SynsetId relative : relatives) {
            featuresByParent.try_emplace(relative);
        }
        for (const SynsetId descendant : findDescendants(lexicon_, ownSynsets, false)) {
            featuresByParent.erase(descendant);
        }
        const std::vector<SynsetId> ancestors = findAncestors(lexicon_, ownSynsets);
        for (const auto& [parent, features] : featuresByParent) {
            // "RNA" is more general than "messenger RNA" and "mRNA".
            const bool isNarrower = isSingleWord && names_.getHeadWord(parent).ends_with(headWord);
            if (columnBySynset_[parent] && !isNarrower) {
                ranking.candidates.push_back({.parent = parent,
                                              .features = features,
                                              .isListed = std::ranges::contains(ancestors, parent)});
                addChildFeatures(query, isSingleWord ? "" : headWord, cosines, ranking.candidates.back());
            }
        }
        assignParentProbabilities(ranking.candidates);
        return ranking;
    }

    void addChildFeatures(const ParentQuery& query, const std::string& headWord, const Vector& cosines,
                          ParentCandidate& candidate) const {
        using enum ParentCandidate::Feature;
        ParentCandidate::Features& features = candidate.features;
        double childCount = 0;
        double sharedHeadCount = 0;
        for (const Link& link : lexicon_.getChildren(candidate.parent)) {
            const std::optional<Index> column = columnBySynset_[link.target];
            if (!column || link.target == query.synset) {
                continue;
            }
            childCount += 1;
            sharedHeadCount += !headWord.empty() && names_.getHeadWord(link.target) == headWord ? 1 : 0;
            features[MeanChildSimilarity] += cosines[*column];
            if (!candidate.nearestChild || cosines[*column] > features[MaxChildSimilarity]) {
                features[MaxChildSimilarity] = cosines[*column];
                candidate.nearestChild = link.target;
            }
        }
        features[ParentSimilarity] = cosines[*columnBySynset_[candidate.parent]];
        features[MeanChildSimilarity] /= std::max(childCount, 1.0);
        features[IsLeaf] = childCount == 0 ? 1 : 0;
        features[LogChildCount] = std::log1p(childCount);
        features[SharedHeads] = std::log1p(sharedHeadCount);
    }

    const Model& model_;
    const Lexicon& lexicon_;
    const Embeddings& embeddings_;
    std::vector<SynsetId> scope_;
    NameIndex names_;
    std::vector<std::optional<Index>> columnBySynset_;
    /// The mean of the synsets' unit vectors.
    Eigen::VectorXf mean_;
    /// For each synset of `scope_`, the mean direction of its lemmas, centered and normalized.
    Eigen::MatrixXf vectors_;
};

ParentRanker::ParentRanker(const Model& model, std::vector<SynsetId> scope, const TaskContext& context)
    : implementation_(std::make_unique<const Implementation>(model, std::move(scope), context)) {}

ParentRanker::~ParentRanker() = default;

std::vector<ParentRanking> ParentRanker::rankParents(std::span<const ParentQuery> queries,
                                                     const TaskContext& context) const {
    constexpr std::size_t batchSize = 48;
    std::vector<ParentRanking> rankings(queries.size());
    parallelForChunks(queries.size(), batchSize, [&](std::size_t first, std::size_t size) {
        context.reportProgress("Ranking parents",
                               static_cast<double>(first) / static_cast<double>(queries.size()));
        implementation_->rankBatch(queries.subspan(first, size), std::span(rankings).subspan(first, size));
    });
    return rankings;
}

std::vector<VocabularyWord> ParentRanker::findRelatedVocabulary(std::size_t maxCount,
                                                                const TaskContext& context) const {
    return implementation_->findRelatedVocabulary(maxCount, context);
}

} // namespace loewner
