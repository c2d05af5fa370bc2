#include "core/evaluation/link_validation.h"

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/lexicon/lexicon_builder.h"
#include "core/model/derived_model.h"

#include <algorithm>

namespace loewner {
namespace {

constexpr int validatedParentCount = 5;

/// `idBySynset` gives the new id of each synset that is kept.
Lexicon removeLeafSynsets(const Lexicon& lexicon, std::span<const std::optional<SynsetId>> idBySynset) {
    const auto renumber = [&]<typename Element>(std::vector<Element>& elements, SynsetId Element::* member) {
        std::erase_if(elements, [&](const Element& element) { return !idBySynset[element.*member]; });
        for (Element& element : elements) {
            element.*member = idBySynset[element.*member].value();
        }
    };
    LexiconBuilder builder = LexiconBuilder::copyLexicon(lexicon);
    std::vector<LexiconBuilder::Synset> keptSynsets;
    for (auto&& [synset, id] : std::views::zip(builder.synsets, idBySynset)) {
        if (id) {
            renumber(synset.children, &Link::target);
            renumber(synset.relations, &Relation::target);
            keptSynsets.push_back(std::move(synset));
        }
    }
    builder.synsets = std::move(keptSynsets);
    for (std::vector<Sense>& senses : std::views::values(builder.sensesByLemma)) {
        renumber(senses, &Sense::synset);
    }
    std::erase_if(builder.sensesByLemma, [](const auto& entry) { return entry.second.empty(); });
    return builder.buildInMemory();
}

void addParentHits(std::span<const SynsetId> rankedParents, std::span<const SynsetId> trueParents,
                   double weight, ParentAccuracy& accuracy) {
    const auto hit = std::ranges::find_first_of(rankedParents, trueParents);
    if (hit != rankedParents.end()) {
        accuracy.topOne += hit == rankedParents.begin() ? weight : 0;
        accuracy.topFive += hit - rankedParents.begin() < validatedParentCount ? weight : 0;
    }
}

} // namespace

HeldOutLeaves holdOutLeaves(const Model& model, const std::string& rootTerm, std::uint32_t seed,
                            const TaskContext& context) {
    constexpr std::size_t heldOutDivisor = 5;
    constexpr std::size_t maxLeafCount = 2000;
    const Lexicon& lexicon = model.getLexicon();
    const std::vector<SynsetId> scope = findSuggestionScope(model, rootTerm);
    std::vector<SynsetId> leaves = scope;
    std::erase_if(leaves, [&](SynsetId synset) {
        return !lexicon.getChildren(synset).empty() || lexicon.getParents(synset).empty();
    });
    if (leaves.size() < heldOutDivisor) {
        throw Error("Validation needs at least {} leaves, and there are {}.", heldOutDivisor, leaves.size());
    }
    Random(seed).shuffle(leaves);
    leaves.resize(std::min(leaves.size() / heldOutDivisor, maxLeafCount));
    std::ranges::sort(leaves);

    std::vector<std::optional<SynsetId>> idBySynset(lexicon.getSynsetCount());
    for (SynsetId synset = 0, keptCount = 0; synset < lexicon.getSynsetCount(); ++synset) {
        if (!std::ranges::binary_search(leaves, synset)) {
            idBySynset[synset] = keptCount++;
        }
    }
    HeldOutLeaves result{
        .model = deriveModel(model, removeLeafSynsets(lexicon, idBySynset), model.getEmbeddings(), context)};
    for (const SynsetId synset : scope) {
        if (const std::optional<SynsetId> id = idBySynset[synset]) {
            result.scope.push_back(*id);
        }
    }
    for (const SynsetId leaf : leaves) {
        result.queries.push_back({.word = std::string(lexicon.getLemma(lexicon.getLemmas(leaf).front())),
                                  .definition = std::string(lexicon.getDefinition(leaf))});
        result.trueParents.emplace_back();
        for (const Link& link : lexicon.getParents(leaf)) {
            result.trueParents.back().push_back(idBySynset[link.target].value());
        }
    }
    return result;
}

LinkValidation validateSuggestions(const HeldOutLeaves& leaves, const TaskContext& context) {
    const Model& model = *leaves.model;
    const std::vector<ParentRanking> rankings =
        ParentRanker(model, leaves.scope, context).rankParents(leaves.queries, context);
    LinkValidation validation{.leafCount = leaves.queries.size()};
    const double weight = 1 / static_cast<double>(validation.leafCount);
    for (const auto& [query, ranking, trueParents] :
         std::views::zip(leaves.queries, rankings, leaves.trueParents)) {
        std::vector<SynsetId> suggestedParents;
        for (const SuggestedLink& link :
             selectSuggestedLinks(model, {&query, 1}, {&ranking, 1}, {.maxResultCount = validatedParentCount},
                                  validatedParentCount, {.stopToken = context.stopToken})) {
            suggestedParents.push_back(link.candidate.parent);
        }
        std::vector<SynsetId> neighborParents;
        for (const SynsetId neighbor : ranking.nearestSynsets) {
            for (const Link& link : model.getLexicon().getParents(neighbor)) {
                if (!std::ranges::contains(neighborParents, link.target)) {
                    neighborParents.push_back(link.target);
                }
            }
        }
        addParentHits(suggestedParents, trueParents, weight, validation.suggestions);
        addParentHits(neighborParents, trueParents, weight, validation.neighborParents);
        addParentHits(ranking.nearestSynsets, trueParents, weight, validation.neighbors);
    }
    return validation;
}

} // namespace loewner
