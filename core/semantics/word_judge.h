#pragma once

// The comparison of two words of a proof. Content words go to the caller's WordComparer.

#include "core/semantics/proof.h"

#include <functional>
#include <map>

namespace loewner {

struct WordVerdict {
    Answer answer = Answer::Yes;
    double score = 1;
};

/// The first argument is the more specific term.
struct WordComparer {
    /// Called for many candidates, so it must be fast. Empty if only `compare` can tell.
    std::function<std::optional<WordVerdict>(const Term&, const Term&)> lookUp;
    /// Called only for the replacements of a proof that is otherwise complete.
    std::function<WordVerdict(const Term&, const Term&)> compare;
    std::function<bool(const Term&, const Term&)> areOpposed;
};

struct WordJudgement {
    /// Empty if the words are the same, or if one has no term.
    std::optional<WordComparison> comparison{};
    std::optional<WordVerdict> verdict{};

    bool isListed() const { return verdict && verdict->answer == Answer::Yes; }
};

bool isSameWord(const SyntaxNode& first, const SyntaxNode& second);

/// Caches by the addresses of the nodes, which must outlive it.
class WordJudge {
public:
    WordJudge(const Model& model, const WordComparer& comparer) : model_(model), comparer_(comparer) {}

    const WordJudgement& lookUp(const SyntaxNode& specific, const SyntaxNode& general);
    /// The result of lookUp, with a verdict in every case.
    WordJudgement compare(const SyntaxNode& specific, const SyntaxNode& general);
    bool areOpposed(const SyntaxNode& first, const SyntaxNode& second) const;

private:
    WordJudgement judgeWords(const SyntaxNode& specific, const SyntaxNode& general) const;
    std::vector<Term> findTerms(const SyntaxNode& node) const;

    const Model& model_;
    const WordComparer& comparer_;
    std::map<std::pair<const SyntaxNode*, const SyntaxNode*>, WordJudgement> judgements_;
};

} // namespace loewner
