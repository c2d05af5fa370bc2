#include "core/semantics/word_judge.h"

#include "core/syntax/function_words.h"

namespace loewner {
namespace {

/// Whether the user has not selected senses or instances of the word.
bool isPlainWord(const SyntaxNode& node) {
    return !node.term || (node.term->selectors.size() == 1 && node.term->selectors.front().senseNumber == 0 &&
                          node.term->excludedInstances.empty());
}

} // namespace

bool isSameWord(const SyntaxNode& first, const SyntaxNode& second) {
    if (!isPlainWord(first) || !isPlainWord(second)) {
        return first.term == second.term;
    }
    // A participle may be a verb in one tree and an adjective in the other.
    return first.lemma == second.lemma ||
           (first.wordClass != second.wordClass && !first.surfaceForm.empty() &&
            first.surfaceForm == second.surfaceForm);
}

const WordJudgement& WordJudge::lookUp(const SyntaxNode& specific, const SyntaxNode& general) {
    const auto [entry, isNew] = judgements_.try_emplace({&specific, &general});
    if (isNew) {
        entry->second = judgeWords(specific, general);
    }
    return entry->second;
}

WordJudgement WordJudge::compare(const SyntaxNode& specific, const SyntaxNode& general) {
    WordJudgement judgement = lookUp(specific, general);
    if (!judgement.verdict) {
        const std::optional<WordComparison>& terms = judgement.comparison;
        judgement.verdict =
            terms ? comparer_.compare(terms->specific, terms->general) : WordVerdict{Answer::Unknown, 0};
    }
    return judgement;
}

bool WordJudge::areOpposed(const SyntaxNode& first, const SyntaxNode& second) const {
    return first.term && second.term && !isSameWord(first, second) &&
           comparer_.areOpposed(*first.term, *second.term);
}

WordJudgement WordJudge::judgeWords(const SyntaxNode& specific, const SyntaxNode& general) const {
    if (isSameWord(specific, general) || (general.lemma == "thing" && isPlainWord(general))) {
        return {.verdict = WordVerdict{}};
    }
    if (general.wordClass == WordClass::Pronoun && general.lemma != "person") {
        return {};
    }
    WordJudgement best;
    for (const Term& specificTerm : findTerms(specific)) {
        for (const Term& generalTerm : findTerms(general)) {
            WordJudgement candidate{WordComparison{specificTerm, generalTerm},
                                    comparer_.lookUp(specificTerm, generalTerm)};
            if (!best.comparison || (candidate.isListed() && !best.isListed())) {
                best = std::move(candidate);
            }
        }
    }
    return best;
}

std::vector<Term> WordJudge::findTerms(const SyntaxNode& node) const {
    std::vector<Term> terms;
    // "people" is also the plural of "person".
    if (isPlainWord(node) &&
        (node.lemma == "people" ||
         (node.wordClass == WordClass::Pronoun && isInWordList(node.lemma, "person i you he she we")))) {
        if (std::optional<Term> person = findTerm(model_, "person", PartOfSpeech::Noun)) {
            terms.push_back(std::move(*person));
        }
    }
    if (node.term) {
        terms.push_back(*node.term);
    }
    return terms;
}

} // namespace loewner
