#include "core/lexicon/offensive_words.h"

#include <QRegularExpression>

#include <algorithm>

namespace loewner {
namespace {

/// `wordNumber` is as in Relation::sourceWordNumber.
bool hasOffensiveUsageDomain(const Lexicon& lexicon, SynsetId synset, std::ptrdiff_t wordNumber) {
    static constexpr std::array<std::string_view, 3> domains{"disparagement", "ethnic slur", "obscenity"};
    // WordNet marks outdated names of ethnic groups as archaic.
    const bool isNameOfPerson =
        wordNumber > 0 && lexicon.getLexicographerFile(synset) == LexicographerFile::NounPerson;
    return std::ranges::any_of(lexicon.getRelations(synset), [&](const Relation& relation) {
        const std::string_view domain = lexicon.getTitle(relation.target);
        return relation.kind == RelationKind::UsageDomain && relation.sourceWordNumber == wordNumber &&
               (std::ranges::contains(domains, domain) || (isNameOfPerson && domain == "archaism"));
    });
}

/// By its usage domain or its definition.
bool isOffensiveSynset(const Lexicon& lexicon, SynsetId synset) {
    // "a disparaging term for", "vulgar slang for", "(offensive British slang)"
    static const QRegularExpression usageNote(
        "(offensive|derogatory|disparaging|pejorative|contemptuous|insulting|obscene|vulgar|coarse)\\)?"
        "( \\w+)? (term|name|slang|word|expression)s?( for| of|\\))");
    const std::string_view definition = lexicon.getDefinition(synset);
    return hasOffensiveUsageDomain(lexicon, synset, 0) ||
           QString::fromUtf8(definition.data(), std::ssize(definition)).contains(usageNote);
}

} // namespace

bool isOffensiveLemma(const Lexicon& lexicon, LemmaId lemma, SynsetId synset) {
    const std::span<const LemmaId> lemmas = lexicon.getLemmas(synset);
    if (isOffensiveSynset(lexicon, synset) ||
        hasOffensiveUsageDomain(lexicon, synset, std::ranges::find(lemmas, lemma) - lemmas.begin() + 1)) {
        return true;
    }
    bool namesOffensiveSynset = false;
    for (const Sense& sense : lexicon.getSenses(lemma)) {
        if (isOffensiveSynset(lexicon, sense.synset)) {
            // Among persons, any of the synset's lemmas recalls the insult.
            namesOffensiveSynset = namesOffensiveSynset || lexicon.getLemmas(sense.synset).front() == lemma ||
                                   lexicon.getLexicographerFile(synset) == LexicographerFile::NounPerson;
        }
    }
    const auto isInCommonUse = [&](const Sense& sense) {
        return sense.count > 1 && !isOffensiveSynset(lexicon, sense.synset);
    };
    return namesOffensiveSynset && std::ranges::none_of(lexicon.getSenses(lemma), isInCommonUse);
}

} // namespace loewner
