#include "core/analysis/link_suggestion.h"

#include "core/analysis/word_relation.h"
#include "core/base/error.h"
#include "core/base/thread_pool.h"
#include "core/lexicon/lexicon_builder.h"
#include "core/lexicon/traversal.h"
#include "core/model/derived_model.h"
#include "core/model/term_embeddings.h"

#include <algorithm>
#include <set>

namespace loewner {
namespace {

ParentQuery createSynsetQuery(const Lexicon& lexicon, SynsetId synset) {
    return {std::string(lexicon.getLemma(lexicon.getLemmas(synset).front())), synset,
            std::string(lexicon.getDefinition(synset))};
}

/// The work is quadratic, so of a large scope only the terms with the most frequent lemmas are examined.
std::vector<ParentQuery> createScopeQueries(const Lexicon& lexicon, std::vector<SynsetId> scope) {
    constexpr std::size_t maxCompleteScopeSize = 20'000;
    constexpr std::size_t sampleSize = 500;
    if (scope.size() > maxCompleteScopeSize) {
        std::ranges::stable_sort(scope, std::greater(), [&](SynsetId synset) {
            const LemmaId lemma = lexicon.getLemmas(synset).front();
            const std::span<const Sense> senses = lexicon.getSenses(lemma);
            const bool isFirstSense = !senses.empty() && senses.front().synset == synset;
            return isFirstSense ? lexicon.getFrequencyScore(lemma) : 0;
        });
        scope.resize(sampleSize);
    }
    return std::ranges::to<std::vector>(
        std::views::transform(scope, [&](SynsetId synset) { return createSynsetQuery(lexicon, synset); }));
}

std::vector<ParentQuery> createTermQueries(const Model& model, std::span<const std::string> terms) {
    std::vector<ParentQuery> queries;
    for (const std::string& text : terms) {
        if (normalizeLemma(text).empty()) {
            throw UsageError("A term is empty.");
        }
        const std::optional<Term> term = findTerm(model, text);
        const std::vector<SynsetId> senses =
            term ? term->findSynsets(model.getLexicon()) : std::vector<SynsetId>();
        queries.push_back(senses.empty() ? ParentQuery{normalizeLemma(text)}
                                         : createSynsetQuery(model.getLexicon(), senses.front()));
    }
    return queries;
}

/// `model`, with a vector for each query that has none.
ModelPtr addQueryVectors(const ModelPtr& model, std::span<const ParentQuery> queries,
                         const TaskContext& context) {
    LexiconBuilder newTerms;
    for (const ParentQuery& query : queries) {
        if (!model->getEmbeddings().findRow(query.word)) {
            newTerms.getOrAddSynset(query.word);
        }
    }
    if (newTerms.synsets.empty()) {
        return model;
    }
    const CompletedEmbeddings completed =
        completeEmbeddings(model->getEmbeddings(), newTerms.buildInMemory(), model->getDictionary(), context);
    return deriveModel(*model, model->getLexicon(), completed.embeddings, context);
}

/// Returns nullopt if the link is rejected, or if comparing the two words gives a certain answer.
std::optional<SuggestedLink> evaluateCandidateLink(const Model& model, const ParentQuery& query,
                                                   const ParentCandidate& candidate,
                                                   const std::set<WordLink>& rejectedLinks) {
    const Lexicon& lexicon = model.getLexicon();
    const WordLink link{query.synset ? formatLinkTerm(lexicon, *query.synset) : query.word,
                        formatLinkTerm(lexicon, candidate.parent)};
    if (rejectedLinks.contains(link)) {
        return std::nullopt;
    }
    const Term hyponym{{query.synset ? createSelector(lexicon, *query.synset) : SenseSelector{query.word}}};
    const Term hypernym{{createSelector(lexicon, candidate.parent)}};
    if (hyponym.getLemma() == hypernym.getLemma()) {
        return std::nullopt;
    }
    const WordRelation relation = classifyWordRelation(model, hyponym, hypernym);
    if (relation.answer == Answer::No || relation.answer == Answer::Yes) {
        return std::nullopt;
    }
    return SuggestedLink{.link = link,
                         .hyponymSynset = query.synset,
                         .candidate = candidate,
                         .answer = relation.answer,
                         .entailScore = relation.score,
                         .score = candidate.probability * (query.needsParent ? 1 : relation.score)};
}

} // namespace

const ParameterSchema<SuggestOptions>& SuggestOptions::getSchema() {
    static const ParameterSchema<SuggestOptions> schema{
        {&SuggestOptions::maxResultCount,
         {.name = "top",
          .valueName = "N",
          .label = "Link count",
          .help = "The maximum number of links",
          .minimum = 1}},
        {&SuggestOptions::rootTerm,
         {.name = "under",
          .valueName = "WORD",
          .label = "Subtree",
          .help = "Only links into this word's subtree"}},
        {&SuggestOptions::rejectedLinks,
         {.name = "reject",
          .valueName = "LINK",
          .label = "Rejected links",
          .help = "Do not suggest this link",
          .separator = '\n',
          .isRepeatable = true}},
    };
    return schema;
}

std::string formatLinkTerm(const Lexicon& lexicon, SynsetId synset) {
    const SenseSelector selector = createSelector(lexicon, synset);
    return lexicon.getSenses(selector.lemma, PartOfSpeech::Any).size() == 1 ? selector.lemma
                                                                            : selector.formatText();
}

std::vector<SynsetId> findSuggestionScope(const Model& model, const std::string& rootTerm) {
    const Lexicon& lexicon = model.getLexicon();
    if (!rootTerm.empty()) {
        const std::vector<SynsetId> roots = parseTerm(model, rootTerm).findSynsets(lexicon);
        if (roots.empty()) {
            throw Error("“{}” is not in {}.", rootTerm, lexicon.getName());
        }
        return findDescendants(lexicon, roots, false);
    }
    std::vector<SynsetId> scope;
    for (SynsetId synset = 0; synset < lexicon.getSynsetCount(); ++synset) {
        if (areCompatible(lexicon.getPartOfSpeech(synset), PartOfSpeech::Noun)) {
            scope.push_back(synset);
        }
    }
    return scope;
}

std::vector<SuggestedLink> selectSuggestedLinks(const Model& model, std::span<const ParentQuery> queries,
                                                std::span<const ParentRanking> rankings,
                                                const SuggestOptions& options, std::size_t maxCountPerQuery,
                                                const TaskContext& context) {
    std::vector<std::pair<const ParentQuery*, const ParentCandidate*>> pairs;
    for (const auto& [query, ranking] : std::views::zip(queries, rankings)) {
        const auto isUnlisted = [](const ParentCandidate& candidate) { return !candidate.isListed; };
        for (const ParentCandidate& candidate :
             ranking.candidates | std::views::filter(isUnlisted) | std::views::take(maxCountPerQuery)) {
            pairs.emplace_back(&query, &candidate);
        }
    }
    std::ranges::stable_sort(pairs, std::greater(),
                             [](const auto& pair) { return pair.second->probability; });

    constexpr std::size_t batchSize = 16;
    const std::set rejectedLinks(std::from_range, options.rejectedLinks);
    const auto maxCount = static_cast<std::size_t>(options.maxResultCount);
    std::vector<SuggestedLink> links;
    for (std::size_t first = 0; first < pairs.size(); first += batchSize) {
        // The probability is an upper bound on the score.
        if (links.size() == maxCount && pairs[first].second->probability <= links.back().score) {
            break;
        }
        context.reportProgress("Comparing the candidates",
                               static_cast<double>(first) / static_cast<double>(pairs.size()));
        std::vector<std::optional<SuggestedLink>> batch(std::min(batchSize, pairs.size() - first));
        parallelFor(batch.size(), [&](std::size_t index) {
            context.throwIfCancelled();
            const auto [query, candidate] = pairs[first + index];
            batch[index] = evaluateCandidateLink(model, *query, *candidate, rejectedLinks);
        });
        for (std::optional<SuggestedLink>& link : batch) {
            if (link) {
                const auto position =
                    std::ranges::upper_bound(links, link->score, std::greater(), &SuggestedLink::score);
                links.insert(position, std::move(*link));
            }
        }
        links.resize(std::min(links.size(), maxCount));
    }
    return links;
}

LinkSuggestions suggestLinks(const ModelPtr& model, std::span<const std::string> terms,
                             const SuggestOptions& options, const TaskContext& context) {
    constexpr std::size_t minVocabularyCount = 100;
    const std::vector<SynsetId> scope = findSuggestionScope(*model, options.rootTerm);
    std::vector<ParentQuery> queries =
        terms.empty() ? createScopeQueries(model->getLexicon(), scope) : createTermQueries(*model, terms);
    const ModelPtr queryModel = terms.empty() ? model : addQueryVectors(model, queries, context);
    const ParentRanker ranker(*queryModel, scope, context);
    LinkSuggestions suggestions{.termCount = scope.size(), .examinedTermCount = queries.size()};
    if (terms.empty()) {
        for (VocabularyWord& word :
             ranker.findRelatedVocabulary(std::max(queries.size(), minVocabularyCount), context)) {
            queries.push_back({std::move(word.word)});
            ++suggestions.examinedVocabularyCount;
        }
        for (ParentQuery& query : queries) {
            query.needsParent = false;
        }
    }
    suggestions.links = selectSuggestedLinks(*queryModel, queries, ranker.rankParents(queries, context),
                                             options, terms.empty() ? 1 : options.maxResultCount, context);
    return suggestions;
}

} // namespace loewner
