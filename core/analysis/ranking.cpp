// Branch and bound. Each candidate gets an upper bound on its score. Candidates are then scored exactly, by
// descending bound, until no remaining bound can displace the last result.

#include "core/analysis/ranking.h"

#include "core/algebra/operator.h"
#include "core/analysis/exclusions.h"
#include "core/analysis/lemma_sets.h"
#include "core/analysis/vocabulary_search.h"
#include "core/base/error.h"
#include "core/base/thread_pool.h"
#include "core/model/instance_index.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace loewner {
namespace {

struct RankCandidate {
    /// An upper bound until the candidate is scored.
    double score = 0;
    bool isListed = false;
    double frequencyScore = 0;
    LemmaId lemma = 0;
    SynsetId sense = 0;
};

constexpr auto ranksBefore = [](const RankCandidate& a, const RankCandidate& b) {
    return std::tie(b.score, b.isListed, b.frequencyScore, a.lemma) <
           std::tie(a.score, a.isListed, a.frequencyScore, b.lemma);
};

/// For a measure without bounds of its own. An infinite `maximum` prunes nothing.
class ConstantUpperBounds : public ScoreUpperBounds {
public:
    explicit ConstantUpperBounds(double maximum) : maximum_(maximum) {}

    double getLooseBound(LemmaId /*lemma*/, bool /*isListed*/) const override { return maximum_; }

private:
    double maximum_;
};

std::unique_ptr<ScoreUpperBounds> createRankingBounds(const Measure& measure, const UpperBoundQuery& query,
                                                      const TaskContext& context) {
    if (measure.createUpperBounds) {
        if (std::unique_ptr<ScoreUpperBounds> bounds = measure.createUpperBounds(query, context)) {
            return bounds;
        }
    }
    return std::make_unique<ConstantUpperBounds>(roundScore(measure.range.maximum));
}

/// A listed lemma is ranked by the frequency of the listed sense: "husky" is usually an adjective.
double computeSenseFrequencyScore(const Lexicon& lexicon, LemmaId lemma, const Sense& sense) {
    return sense.count + 0.1 * std::log1p(lexicon.getChildren(sense.synset).size()) +
           1e-3 * std::log1p(lexicon.getFrequencyScore(lemma));
}

/// By SynsetId: the corpus count of its direct link to `senses`. A closed-world lexicon has no counts.
std::vector<float> collectDirectLinkCounts(const Lexicon& lexicon, std::span<const SynsetId> senses,
                                           bool searchesAbove) {
    std::vector<float> counts(lexicon.getSynsetCount());
    if (lexicon.isClosedWorld()) {
        return counts;
    }
    for (const SynsetId sense : senses) {
        for (const Link& link : searchesAbove ? lexicon.getParents(sense) : lexicon.getChildren(sense)) {
            counts[link.target] = link.weight;
        }
    }
    return counts;
}

Term createLemmaTerm(const Lexicon& lexicon, LemmaId lemma) {
    Term term;
    term.selectors.emplace_back().lemma = lexicon.getLemma(lemma);
    return term;
}

/// Adds the lemmas that are above `word` only because of its exclusions. Each is above any remaining
/// instance.
void addLemmasAboveRemainder(const Lexicon& lexicon, const Term& word, SenseByLemma& listedSenses) {
    const std::vector<LemmaId> remainingLemmas = collectRemainingLemmas(lexicon, word);
    if (remainingLemmas.empty()) {
        return;
    }
    const Term instance = createLemmaTerm(lexicon, remainingLemmas.front());
    const SenseByLemma ancestors = findLinkedLemmas(lexicon, instance.findSynsets(lexicon), true);
    for (LemmaId lemma = 0; lemma < ancestors.size(); ++lemma) {
        if (ancestors[lemma] && !listedSenses[lemma] &&
            isSubsetAfterExclusions(lexicon, word, createLemmaTerm(lexicon, lemma))) {
            listedSenses[lemma] = ancestors[lemma];
        }
    }
}

/// In ranking order, with their loose bounds as scores.
std::vector<RankCandidate> collectRankCandidates(const Model& model, const Term& word,
                                                 const RankOptions& options, const ScoreUpperBounds& bounds,
                                                 const TaskContext& context) {
    const Lexicon& lexicon = model.getLexicon();
    const InstanceIndex& instanceIndex = model.getInstanceIndex(context);
    const std::vector<SynsetId> querySenses = word.findSynsets(lexicon);
    SenseByLemma listedSenses = findLinkedLemmas(lexicon, querySenses, options.searchesAbove);
    if (options.searchesAbove && !word.excludedInstances.empty()) {
        addLemmasAboveRemainder(lexicon, word, listedSenses);
    }
    Term exclusions;
    if (!options.searchesAbove) {
        for (const std::string& instance : word.excludedInstances) {
            exclusions.selectors.emplace_back().lemma = instance;
        }
    }
    const SenseByLemma lemmasAboveExclusions =
        findLinkedLemmas(lexicon, exclusions.findSynsets(lexicon), true);
    const std::vector<float> linkCounts =
        collectDirectLinkCounts(lexicon, querySenses, options.searchesAbove);
    const std::size_t queryInstanceCount = model.getWordOperator(word).getInstanceCount();
    const auto hasCompatiblePos = [&](const Sense& sense) {
        return areCompatible(lexicon.getPartOfSpeech(sense.synset), word.getPartOfSpeech());
    };
    const auto isEligible = [&](LemmaId lemma) {
        const std::size_t instanceCount = instanceIndex.getInstanceCount(lemma);
        const bool passesSizeFilter =
            options.searchesAbove ? instanceCount > queryInstanceCount : instanceCount < queryInstanceCount;
        return instanceCount > 0 && (!options.excludesListed || !listedSenses[lemma]) &&
               (!options.filtersBySize || passesSizeFilter) && lexicon.getLemma(lemma) != word.getLemma() &&
               std::ranges::any_of(lexicon.getSenses(lemma), hasCompatiblePos);
    };

    std::vector<RankCandidate> candidates;
    for (LemmaId lemma = 0; lemma < lexicon.getLemmaCount(); ++lemma) {
        if (!isEligible(lemma)) {
            continue;
        }
        const bool isListed = listedSenses[lemma].has_value();
        // The bound of such a lemma remains that of a listed one, because the classifier does not score it.
        const bool isExcluded = isListed && lemmasAboveExclusions[lemma] &&
                                !isListedUnder(lexicon, createLemmaTerm(lexicon, lemma), word);
        const Sense sense =
            isListed ? *listedSenses[lemma] : std::ranges::max(lexicon.getSenses(lemma), {}, &Sense::count);
        candidates.push_back(
            {.score = bounds.getLooseBound(lemma, isListed),
             .isListed = isListed && !isExcluded,
             .frequencyScore =
                 isListed ? linkCounts[sense.synset] + computeSenseFrequencyScore(lexicon, lemma, sense)
                          : lexicon.getFrequencyScore(lemma),
             .lemma = lemma,
             .sense = sense.synset});
    }
    std::ranges::sort(candidates, ranksBefore);
    return candidates;
}

std::optional<double> scoreRankCandidate(const Model& model, const Term& word, const RankOptions& options,
                                         const Term& candidate) {
    try {
        const PhraseComparison comparison(model, Phrase::fromTerm(candidate), Phrase::fromTerm(word),
                                          options.composition);
        return computeRoundedScore(*options.measure, comparison, options.searchesAbove ? Backward : Forward);
    } catch (const Error&) {
        // A verb without arguments has no operator, and is not ranked.
        return std::nullopt;
    }
}

std::vector<RankedWord> toRankedWords(const Model& model, std::span<const RankCandidate> candidates,
                                      const TaskContext& context) {
    const InstanceIndex& instanceIndex = model.getInstanceIndex(context);
    std::vector<RankedWord> words;
    words.reserve(candidates.size());
    for (const RankCandidate& candidate : candidates) {
        words.push_back({.word = std::string(model.getLexicon().getLemma(candidate.lemma)),
                         .score = candidate.score,
                         .isListed = candidate.isListed,
                         .instanceCount = instanceIndex.getInstanceCount(candidate.lemma),
                         .sense = candidate.sense});
    }
    return words;
}

/// Keeps the first candidate of each sense.
void removeRankedSynonyms(std::vector<RankCandidate>& candidates) {
    std::set<SynsetId> senses;
    std::erase_if(candidates,
                  [&](const RankCandidate& candidate) { return !senses.insert(candidate.sense).second; });
}

void addRankedSynonyms(const Lexicon& lexicon, std::span<const RankCandidate> candidates,
                       std::span<RankedWord> words) {
    std::map<SynsetId, RankedWord*> wordBySense;
    for (RankedWord& word : words) {
        wordBySense.emplace(word.sense.value(), &word);
    }
    for (const RankCandidate& candidate : candidates) {
        const auto entry = wordBySense.find(candidate.sense);
        if (entry != wordBySense.end() && entry->second->word != lexicon.getLemma(candidate.lemma)) {
            entry->second->synonyms.emplace_back(lexicon.getLemma(candidate.lemma));
        }
    }
}

/// Merges the vocabulary into `words`. A word outside the lexicon has itself as its only instance.
void addRankedVocabulary(const Model& model, const Term& word, const RankOptions& options,
                         std::vector<RankedWord>& words, const TaskContext& context) {
    const auto maxResultCount = static_cast<std::size_t>(options.maxResultCount);
    const std::vector<VocabularyWord> vocabulary =
        findOverlappingVocabulary(model, word, 200 + 2 * maxResultCount, context);
    std::vector<std::optional<double>> scores(vocabulary.size());
    parallelFor(vocabulary.size(), [&](std::size_t index) {
        context.throwIfCancelled();
        if (vocabulary[index].word != word.getLemma()) {
            scores[index] = scoreRankCandidate(model, word, options, {{{vocabulary[index].word}}});
        }
    });
    for (const auto& [candidate, score] : std::views::zip(vocabulary, scores)) {
        if (score && !std::isnan(*score)) {
            words.push_back({.word = candidate.word,
                             .score = *score,
                             .instanceCount = 1,
                             .synonyms = candidate.synonyms});
        }
    }
    std::ranges::stable_sort(words, std::greater(), &RankedWord::score);
    words.resize(std::min(words.size(), maxResultCount));
}

} // namespace

const ParameterSchema<RankOptions>& RankOptions::getSchema() {
    static const ParameterSchema<RankOptions> schema{
        {&RankOptions::searchesAbove,
         {.name = "above", .label = "Direction", .help = "Search for words above it"}},
        {&RankOptions::excludesListed,
         {.name = "new",
          .label = "Only unlisted",
          .help = "Only words that the source does not list there, including those that only have a vector"}},
        {&RankOptions::maxResultCount,
         {.name = "top",
          .valueName = "N",
          .label = "Result count",
          .help = "The maximum number of results",
          .minimum = 1}},
        {&RankOptions::measure,
         {.name = "measure", .valueName = "NAME", .label = "Measure", .help = "The measure to rank by"}},
        {&RankOptions::composition},
    };
    return schema;
}

std::vector<RankedWord> rankWords(const Model& model, const Term& word, const RankOptions& options,
                                  const TaskContext& context, const RankCallback& onPartialResult) {
    requireFirstPower(options.composition, "A ranking");
    if (options.maxResultCount <= 0) {
        return {};
    }
    const auto maxResultCount = static_cast<std::size_t>(options.maxResultCount);
    const bool isUnscaled = resolveScaling(options.composition.scaling, false)->isIdentity;
    const WordOperatorHandle queryWord = model.getWordOperator(word, context);
    const std::unique_ptr<ScoreUpperBounds> bounds =
        createRankingBounds(*options.measure, {model, word, options.searchesAbove, isUnscaled}, context);
    if (isUnscaled && !options.measure->ignoresComposition) {
        // Each small candidate is then a low-rank update of a known spectrum.
        queryWord->getOperator(context)->getEigensystem();
    }
    const std::vector<RankCandidate> candidates =
        collectRankCandidates(model, word, options, *bounds, context);

    std::vector<RankCandidate> results;
    const auto isFull = [&] { return results.size() == maxResultCount; };
    std::size_t nextIndex = 0;
    while (nextIndex < candidates.size() &&
           (!isFull() || ranksBefore(candidates[nextIndex], results.back()))) {
        context.reportProgress("Searching the lexicon",
                               static_cast<double>(nextIndex) / static_cast<double>(candidates.size()));
        const auto batch =
            std::span(candidates)
                .subspan(nextIndex, std::min(candidates.size() - nextIndex, 16 + nextIndex / 8));
        nextIndex += batch.size();
        std::vector<std::optional<double>> scores(batch.size());
        parallelFor(batch.size(), [&](std::size_t index) {
            context.throwIfCancelled();
            if (!isFull() || bounds->computeTightBound(batch[index].lemma) >= results.back().score) {
                scores[index] = scoreRankCandidate(model, word, options,
                                                   createLemmaTerm(model.getLexicon(), batch[index].lemma));
            }
        });

        const std::vector<RankCandidate> previousResults = results;
        for (std::size_t index = 0; index < batch.size(); ++index) {
            if (scores[index] && !std::isnan(*scores[index])) {
                results.emplace_back(batch[index]).score = *scores[index];
            }
        }
        std::ranges::sort(results, ranksBefore);
        if (options.excludesListed) {
            removeRankedSynonyms(results);
        }
        results.resize(std::min(results.size(), maxResultCount));
        if (onPartialResult &&
            !std::ranges::equal(results, previousResults, {}, &RankCandidate::lemma, &RankCandidate::lemma)) {
            onPartialResult(toRankedWords(model, results, context));
        }
    }
    std::vector<RankedWord> words = toRankedWords(model, results, context);
    if (options.excludesListed) {
        addRankedSynonyms(model.getLexicon(), candidates, words);
        if (!options.filtersBySize) {
            addRankedVocabulary(model, word, options, words, context);
        }
    }
    return words;
}

} // namespace loewner
