#pragma once

#include "core/analysis/parent_ranker.h"
#include "core/lexicon/answer.h"

namespace loewner {

struct SuggestOptions {
    int maxResultCount = 20;
    /// If not empty, only this term and its descendants are candidate parents.
    std::string rootTerm;
    /// These are not suggested.
    std::vector<WordLink> rejectedLinks;

    static const ParameterSchema<SuggestOptions>& getSchema();
    bool operator==(const SuggestOptions&) const = default;
};

struct SuggestedLink {
    WordLink link;
    /// Empty if the hyponym is not in the lexicon.
    std::optional<SynsetId> hyponymSynset;
    /// The hypernym, with the evidence for it.
    ParentCandidate candidate;
    /// The answer and the measure `entail` of comparing the two words.
    Answer answer = Answer::Unknown;
    double entailScore = 0;
    /// The probability that the hypernym is the direct parent, times `entailScore` unless the query
    /// needsParent.
    double score = 0;
};

struct LinkSuggestions {
    /// By descending score.
    std::vector<SuggestedLink> links;
    /// The number of candidate parents, and how many of them were also examined as hyponyms.
    std::size_t termCount = 0;
    std::size_t examinedTermCount = 0;
    std::size_t examinedVocabularyCount = 0;
};

/// The likeliest unlisted parents of `terms`, which need be neither in the lexicon nor in the vectors.
/// Without `terms`, the one likeliest parent of each of the lexicon's terms and of related words of the
/// vocabulary.
LinkSuggestions suggestLinks(const ModelPtr& model, std::span<const std::string> terms,
                             const SuggestOptions& options, const TaskContext& context = {});

/// The nouns, or the descendants of `rootTerm` if that is not empty.
std::vector<SynsetId> findSuggestionScope(const Model& model, const std::string& rootTerm);

/// The best links that the rankings give, with at most `maxCountPerQuery` for one query.
std::vector<SuggestedLink> selectSuggestedLinks(const Model& model, std::span<const ParentQuery> queries,
                                                std::span<const ParentRanking> rankings,
                                                const SuggestOptions& options, std::size_t maxCountPerQuery,
                                                const TaskContext& context);

/// The text that selects `synset` in a WordLink.
std::string formatLinkTerm(const Lexicon& lexicon, SynsetId synset);

} // namespace loewner
