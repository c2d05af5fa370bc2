#include "core/hierarchy/disagreements.h"

#include "core/analysis/ranking.h"
#include "core/analysis/word_relation.h"
#include "core/base/error.h"
#include "core/base/thread_pool.h"
#include "core/hierarchy/typicality.h"
#include "core/model/operator_builder.h"

#include <algorithm>
#include <set>

namespace loewner {
namespace {

Disagreement createListedDisagreement(std::string hyponym, std::string hypernym, double typicality) {
    return {.hyponym = std::move(hyponym),
            .hypernym = std::move(hypernym),
            .isListed = true,
            .fit = typicality,
            .entailScore = 1};
}

} // namespace

std::vector<Disagreement> findAtypicalLinks(const Model& model, const HierarchySubgraph& subgraph,
                                            std::size_t maxCount, const TaskContext& context) {
    std::vector<Disagreement> links;
    for (const HierarchySubgraph::Link& link : subgraph.links) {
        if (link.typicality && link.edge.parent != 0) {
            links.push_back(createListedDisagreement(subgraph.nodes[link.edge.child].id,
                                                     subgraph.nodes[link.edge.parent].id, *link.typicality));
        }
    }

    // The subgraph may have collapsed some children of the main sense, so they are taken from the lexicon.
    const Lexicon& lexicon = model.getLexicon();
    const Term parent = subgraph.nodes.front().getTerm();
    const std::span<const Link> children = lexicon.getChildren(subgraph.nodes.front().synset);
    std::vector<std::optional<double>> typicalities(children.size());
    parallelFor(children.size(), [&](std::size_t index) {
        context.throwIfCancelled();
        try {
            typicalities[index] =
                computeTypicality(model, Term{{createSelector(lexicon, children[index].target)}}, parent);
        } catch (const Error&) {
            // A child without a vector has no typicality.
            return;
        }
    });
    for (std::size_t index = 0; index < children.size(); ++index) {
        if (typicalities[index]) {
            links.push_back(
                createListedDisagreement(createSelector(lexicon, children[index].target).formatText(),
                                         parent.formatText(), *typicalities[index]));
        }
    }
    std::ranges::stable_sort(links, {}, &Disagreement::fit);
    links.resize(std::min(links.size(), maxCount));
    return links;
}

std::vector<Disagreement> findUnlistedLinks(const Model& model, const Term& word, bool searchesAbove,
                                            std::size_t maxCount, const TaskContext& context) {
    if (!model.getOperatorBuilder()->supportsFit()) {
        return {};
    }
    // fit ignores size, but a smaller word is not a plausible hypernym, nor a larger one a plausible hyponym.
    const RankOptions options{.searchesAbove = searchesAbove,
                              .excludesListed = true,
                              .maxResultCount = static_cast<int>(4 * maxCount),
                              .measure = getMeasure("fit"),
                              .filtersBySize = true};
    std::vector<Disagreement> links;
    std::set<SynsetId> linkedSenses;
    for (const RankedWord& candidate : rankWords(model, word, options, context)) {
        // Synonyms would repeat the same link.
        if (links.size() == maxCount || !linkedSenses.insert(*candidate.sense).second) {
            continue;
        }
        const Term candidateTerm = createUnambiguousTerm(model.getLexicon(), candidate.word);
        const Term& hyponym = searchesAbove ? word : candidateTerm;
        const Term& hypernym = searchesAbove ? candidateTerm : word;
        links.push_back({.hyponym = hyponym.formatText(),
                         .hypernym = hypernym.formatText(),
                         .isListed = false,
                         .fit = candidate.score,
                         .entailScore = classifyWordRelation(model, hyponym, hypernym).score});
    }
    return links;
}

std::vector<Disagreement> findDisagreements(const Model& model, const Term& word, const TaskContext& context,
                                            const DisagreementCallback& onPartialResult) {
    constexpr std::size_t maxCountPerGroup = 12;
    HierarchySubgraph subgraph = buildSubgraph(model, word, {.depth = 0}, context);
    computeNodeMetrics(model, subgraph, context);
    std::vector<Disagreement> disagreements = findAtypicalLinks(model, subgraph, maxCountPerGroup, context);
    const Term mainSense = subgraph.nodes.front().getTerm();
    for (const bool searchesAbove : {false, true}) {
        if (onPartialResult) {
            onPartialResult(disagreements);
        }
        disagreements.insert_range(disagreements.begin(), findUnlistedLinks(model, mainSense, searchesAbove,
                                                                            maxCountPerGroup, context));
    }
    return disagreements;
}

} // namespace loewner
