// The features that are linear in the lemmas' vectors are exact here, by sparse sums over the SenseIndex. The
// others keep the defaults of EvidenceFeatures, which maximize the logit.

#include "core/analysis/evidence_bounds.h"

#include "core/analysis/evidence.h"
#include "core/base/thread_pool.h"
#include "core/model/evidence_space.h"
#include "core/model/model.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace loewner {
namespace {

/// One sense of the query word, or the word itself if it is not in the lexicon.
struct QuerySense {
    PartOfSpeech pos = PartOfSpeech::Any;
    LexicographerFile file = LexicographerFile::None;
    std::vector<WeightedLemma> members;
    double generality = 0;
    /// For a search below: EvidenceFeatures::fileFraction, by file.
    std::array<double, 64> fileFractions{};
};

class LogitBounder {
public:
    LogitBounder(const Model& model, const Term& word, bool searchesAbove, const TaskContext& context)
        : lexicon_(model.getLexicon()), space_(model.getEvidenceSpace(context)),
          index_(space_.getSenseIndex(context)), isCompound_(word.getLemma().contains('_')) {
        // The score of a union as A is the least of its words', so the first one bounds it.
        const std::vector<SynsetId> senses = word.findSynsets(lexicon_);
        isInLexicon_ = !senses.empty();
        querySenses_.resize(std::max<std::size_t>(1, senses.size()));
        // Column 0 is the word's vector, and each later one the context or centroid of a sense.
        const Eigen::VectorXf wordVector = space_.computeWordVector(word.getLemma());
        Eigen::MatrixXf vectors = wordVector.replicate(1, 1 + std::ssize(querySenses_));
        for (const auto [index, sense] : std::views::enumerate(senses)) {
            QuerySense& query = querySenses_[index];
            query.pos = lexicon_.getPartOfSpeech(sense);
            query.file = findPlacementFile(lexicon_, sense);
            query.members = searchesAbove ? space_.collectMembers(sense)
                                          : space_.collectMembers(sense, word.excludedInstances);
            query.generality = computeSenseGenerality(lexicon_, sense, query.members.size());
            for (std::uint8_t file = 0; !searchesAbove && file < query.fileFractions.size(); ++file) {
                query.fileFractions[file] =
                    space_.computeFileFraction(query.members, LexicographerFile{file});
            }
            vectors.col(1 + index) =
                space_.computeSum(searchesAbove ? index_.contexts[sense] : std::span(query.members))
                    .normalized();
        }
        cosines_ = space_.computeLexiconCosines(static_cast<float>(space_.getCosineScale()) * vectors);
    }

    double computeBound(SynsetId sense, bool searchesAbove) const {
        if (index_.isUnindexed[sense] != 0 &&
            (searchesAbove || findPlacementFile(lexicon_, sense) != LexicographerFile::None)) {
            return std::numeric_limits<double>::infinity();
        }
        // Covers the rounding error of single precision.
        constexpr double margin = 1e-3;
        double bound = -std::numeric_limits<double>::infinity();
        for (const auto [index, query] : std::views::enumerate(querySenses_)) {
            if (areCompatible(query.pos, lexicon_.getPartOfSpeech(sense))) {
                bound = std::max(
                    bound, computeEvidenceLogit(searchesAbove ? buildFeaturesAbove(query, 1 + index, sense)
                                                              : buildFeaturesBelow(query, 1 + index, sense)));
            }
        }
        return bound + margin;
    }

private:
    EvidenceFeatures buildFeaturesAbove(const QuerySense& query, Eigen::Index queryRow,
                                        SynsetId category) const {
        const std::span<const WeightedLemma> members = index_.members[category];
        EvidenceFeatures features{.isPlaced = query.file != LexicographerFile::None,
                                  .memberCount = std::max<std::size_t>(1, members.size())};
        if (!features.isPlaced) {
            features.wordCosine = sumCosines(members, 0);
            features.nearestCosine = findMaxCosine(members | std::views::transform(&WeightedLemma::lemma), 0);
            return features;
        }
        features.contextCosine = sumCosines(members, queryRow);
        features.fileFraction = space_.computeFileFraction(members, query.file);
        features.sharesFile = query.file == findPlacementFile(lexicon_, category);
        features.generality = computeSenseGenerality(lexicon_, category, members.size()) - query.generality;
        features.isUnderHead = std::ranges::any_of(lexicon_.getLemmas(category), [&](LemmaId lemma) {
            return lexicon_.getLemma(lemma).contains('_');
        });
        return features;
    }

    EvidenceFeatures buildFeaturesBelow(const QuerySense& query, Eigen::Index queryRow,
                                        SynsetId sense) const {
        const LexicographerFile file = findPlacementFile(lexicon_, sense);
        EvidenceFeatures features{.isPlaced = isInLexicon_ && file != LexicographerFile::None,
                                  .memberCount = std::max<std::size_t>(1, query.members.size())};
        if (!features.isPlaced) {
            features.wordCosine = findMaxCosine(lexicon_.getLemmas(sense), queryRow);
            features.nearestCosine = query.members.empty() ? features.wordCosine : space_.getCosineScale();
            return features;
        }
        features.contextCosine = sumCosines(index_.contexts[sense], queryRow);
        features.fileFraction = std::to_underlying(file) < query.fileFractions.size()
                                    ? query.fileFractions[std::to_underlying(file)]
                                    : 0;
        features.sharesFile = file == query.file;
        features.generality =
            query.generality - computeSenseGenerality(lexicon_, sense, index_.members[sense].size());
        features.isUnderHead = isCompound_;
        return features;
    }

    double sumCosines(std::span<const WeightedLemma> lemmas, Eigen::Index queryRow) const {
        double sum = 0;
        for (const auto& [lemma, weight] : lemmas) {
            sum += weight * cosines_.coeff(queryRow, lemma);
        }
        return sum;
    }

    /// At least 0.
    double findMaxCosine(std::ranges::input_range auto lemmas, Eigen::Index queryRow) const {
        float maximum = 0;
        for (const LemmaId lemma : lemmas) {
            maximum = std::max(maximum, cosines_.coeff(queryRow, lemma));
        }
        return maximum;
    }

    const Lexicon& lexicon_;
    const EvidenceSpace& space_;
    const EvidenceSpace::SenseIndex& index_;
    bool isCompound_;
    bool isInLexicon_ = false;
    std::vector<QuerySense> querySenses_;
    /// A row for the word and for each of `querySenses_`, and a column for each lemma.
    Eigen::MatrixXf cosines_;
};

} // namespace

std::vector<double> computeLogitBounds(const Model& model, const Term& word, bool searchesAbove,
                                       const TaskContext& context) {
    constexpr std::size_t chunkSize = 2048;
    const LogitBounder bounder(model, word, searchesAbove, context);
    std::vector<double> bounds(model.getLexicon().getSynsetCount());
    parallelForChunks(bounds.size(), chunkSize, [&](std::size_t first, std::size_t size) {
        context.throwIfCancelled();
        for (auto sense = static_cast<SynsetId>(first); sense < first + size; ++sense) {
            bounds[sense] = bounder.computeBound(sense, searchesAbove);
        }
    });
    return bounds;
}

} // namespace loewner
