#include "core/report/suggestion_report.h"

#include "core/base/json.h"

#include <format>

namespace loewner {
namespace {

struct ValidatedMethod {
    const char* key;
    const char* title;
    ParentAccuracy LinkValidation::* accuracy;
};

constexpr std::array<ValidatedMethod, 3> validatedMethods{{
    {"suggest", "suggest", &LinkValidation::suggestions},
    {"neighbour_parents", "parents of the nearest neighbours", &LinkValidation::neighborParents},
    {"neighbours", "nearest neighbours", &LinkValidation::neighbors},
}};

} // namespace

std::string formatLinkLabel(const Lexicon& lexicon, std::optional<SynsetId> synset, std::string_view word) {
    return synset ? std::string(lexicon.getTitle(*synset)) : formatLemma(word);
}

std::vector<std::string> listLinkEvidence(const Lexicon& lexicon, const SuggestedLink& link) {
    using enum ParentCandidate::Feature;
    const ParentCandidate& candidate = link.candidate;
    const ParentCandidate::Features& features = candidate.features;
    const std::string_view parent = lexicon.getTitle(candidate.parent);
    std::vector<std::string> sentences;
    if (features[IsHead] > 0 || features[IsSuffix] > 0) {
        sentences.push_back(std::format("The head of its name is “{}”.", parent));
    } else if (features[IsInName] > 0) {
        sentences.push_back(std::format("Its name contains “{}”.", parent));
    }
    if (features[DictionaryLink] > 0) {
        sentences.push_back(std::format("WordNet lists it below “{}”.", parent));
    }
    if (features[DefinitionMention] > 0) {
        sentences.push_back(std::format("Its definition mentions “{}”.", parent));
    }
    if (features[SharedHeads] > 0) {
        sentences.push_back(std::format("It shares its head word with {} of “{}”.",
                                        formatCount(std::lround(std::expm1(features[SharedHeads])), "member"),
                                        parent));
    }
    if (candidate.nearestChild) {
        sentences.push_back(std::format("The nearest member is “{}” (cosine {:.2f}).",
                                        lexicon.getTitle(*candidate.nearestChild),
                                        features[MaxChildSimilarity]));
    }
    sentences.push_back(std::format("Its cosine with “{}” is {:.2f}.", parent, features[ParentSimilarity]));
    return sentences;
}

std::string formatLinkComparison(const SuggestedLink& link) {
    return std::format("Comparing the two words gives “{}”, with entail {:.2f}.", getAnswerName(link.answer),
                       link.entailScore);
}

std::string formatLinkContext(const Lexicon& lexicon, const SuggestedLink& link) {
    std::vector<std::string> parentTitles;
    for (const Link& parent :
         link.hyponymSynset ? lexicon.getParents(*link.hyponymSynset) : std::span<const Link>()) {
        parentTitles.push_back(std::format("“{}”", lexicon.getTitle(parent.target)));
    }
    std::vector<std::string> lines;
    if (!link.hyponymSynset) {
        lines.push_back(std::format("It is not yet in {}.", lexicon.getName()));
    } else {
        lines.push_back(parentTitles.empty() ? "It has no parent yet."
                                             : "It is listed below " + formatList(parentTitles) + ".");
    }
    for (const std::optional<SynsetId> synset : {link.hyponymSynset, std::optional(link.candidate.parent)}) {
        if (synset && !lexicon.getDefinition(*synset).empty()) {
            lines.push_back(std::format("{}: {}", lexicon.getTitle(*synset), lexicon.getDefinition(*synset)));
        }
    }
    return joinStrings(lines, "\n");
}

std::string formatSuggestionCoverage(const LinkSuggestions& suggestions) {
    return std::format("{} and {} of the vocabulary were examined, against {}.",
                       formatCount(suggestions.examinedTermCount, "term"),
                       formatCount(suggestions.examinedVocabularyCount, "word"),
                       formatCount(suggestions.termCount, "possible parent"));
}

ResultTable buildSuggestionTable(const Lexicon& lexicon, std::span<const SuggestedLink> links) {
    ResultTable table{.header = {"hyponym", "hypernym", "score", "entail", "new", "evidence"}};
    for (const SuggestedLink& link : links) {
        table.rows.push_back({link.link.hyponym, link.link.hypernym, link.score, link.entailScore,
                              link.hyponymSynset ? "no" : "yes", listLinkEvidence(lexicon, link).front()});
    }
    return table;
}

QJsonObject suggestionsToJson(const Lexicon& lexicon, const LinkSuggestions& suggestions) {
    QJsonArray links;
    for (const SuggestedLink& link : suggestions.links) {
        links.append(QJsonObject{{"a", json::toJson(link.link.hyponym)},
                                 {"b", json::toJson(link.link.hypernym)},
                                 {"score", link.score},
                                 {"entail", link.entailScore},
                                 {"answer", json::toJson(getAnswerName(link.answer))},
                                 {"new", !link.hyponymSynset},
                                 {"evidence", json::toJson(listLinkEvidence(lexicon, link))}});
    }
    return {
        {"links", links},
        {"parents", json::countToJson(suggestions.termCount)},
        {"examined", json::countToJson(suggestions.examinedTermCount + suggestions.examinedVocabularyCount)}};
}

ResultTable buildValidationTable(const LinkValidation& validation) {
    ResultTable table{.header = {"method", "first", "in first five"},
                      .notes = {std::format("Removed leaves: {}.", formatInteger(validation.leafCount))}};
    for (const ValidatedMethod& method : validatedMethods) {
        const ParentAccuracy& accuracy = validation.*method.accuracy;
        table.rows.push_back({method.title, accuracy.topOne, accuracy.topFive});
    }
    return table;
}

std::string formatValidation(const LinkValidation& validation) {
    return std::format(
        "Leaves removed: {}. The true parent is first for {:.0f}% and in the first five for {:.0f}%. "
        "The parents of the nearest neighbours give {:.0f}% and {:.0f}%.",
        formatInteger(validation.leafCount), 100 * validation.suggestions.topOne,
        100 * validation.suggestions.topFive, 100 * validation.neighborParents.topOne,
        100 * validation.neighborParents.topFive);
}

QJsonObject validationToJson(const LinkValidation& validation) {
    QJsonObject object{{"leaves", json::countToJson(validation.leafCount)}};
    for (const ValidatedMethod& method : validatedMethods) {
        const ParentAccuracy& accuracy = validation.*method.accuracy;
        object[method.key] = QJsonObject{{"top1", accuracy.topOne}, {"top5", accuracy.topFive}};
    }
    return object;
}

} // namespace loewner
