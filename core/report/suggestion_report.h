#pragma once

#include "core/evaluation/link_validation.h"
#include "core/formats/result_table.h"

#include <QJsonObject>

namespace loewner {

/// The synset's title, or `word` if there is no synset.
std::string formatLinkLabel(const Lexicon& lexicon, std::optional<SynsetId> synset, std::string_view word);

/// The reasons for a link as sentences, the strongest kind first.
std::vector<std::string> listLinkEvidence(const Lexicon& lexicon, const SuggestedLink& link);

/// "Comparing the two words gives “probably”, with entail 0.81."
std::string formatLinkComparison(const SuggestedLink& link);

/// The hyponym's present parents, and the definitions of both words, one on each line.
std::string formatLinkContext(const Lexicon& lexicon, const SuggestedLink& link);

/// Says which words were examined as hyponyms.
std::string formatSuggestionCoverage(const LinkSuggestions& suggestions);

ResultTable buildSuggestionTable(const Lexicon& lexicon, std::span<const SuggestedLink> links);
QJsonObject suggestionsToJson(const Lexicon& lexicon, const LinkSuggestions& suggestions);

ResultTable buildValidationTable(const LinkValidation& validation);
/// The same figures as one sentence.
std::string formatValidation(const LinkValidation& validation);
QJsonObject validationToJson(const LinkValidation& validation);

} // namespace loewner
