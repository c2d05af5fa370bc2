#pragma once

// The backtracking search that maps literals of a goal to facts.

#include "core/semantics/fact_set.h"
#include "core/semantics/form_matcher.h"

namespace loewner {

class LiteralMatcher {
public:
    /// Called for each match, with its bindings in effect. Returns true to accept the match.
    using Continuation = std::function<bool()>;

    LiteralMatcher(const TreePair& trees, WordJudge& judge, FaultLimit limit, std::size_t referentCount);

    /// Binds the referents of `box` so that its literals follow from `facts`. If `opposedLiteral` is set, a
    /// fact must exclude that one instead. The bindings are undone on return, and on failure the links too.
    bool matchBox(const FormBox& box, const FactSet& facts, const Continuation& onMatch,
                  const Literal* opposedLiteral = nullptr);
    /// Keeps the links that `attempt` adds only if it succeeds.
    bool tryLinks(const Continuation& attempt);
    /// Adds `link` if the fault limit allows it, and continues.
    bool tryLink(const MatchLink& link, const Continuation& onMatch);
    /// Gives up the part of the goal that `word` heads, if that is optional in its sentence.
    bool tryOmission(WordReference word, const Continuation& onMatch);
    bool hasReachedStepLimit() const;
    bool isOmitted(WordReference word) const;
    /// Compares two content words, and continues if they can be linked.
    bool tryWords(WordReference fact, WordReference goal, const Continuation& onMatch);

    ReferentId resolve(ReferentId referent) const;
    /// `target` equal to `referent` makes it a constant again.
    void bind(ReferentId referent, ReferentId target) { bindings_[referent] = target; }
    const SyntaxTree& getTree(ProofSide side) const { return *trees_[std::to_underlying(side)]; }
    const SyntaxNode& getNode(WordReference word) const { return getTree(word.side)[word.node]; }
    const std::vector<MatchLink>& getLinks() const { return links_; }

private:
    struct Search {
        const FactSet& facts;
        const Continuation& onMatch;
        const Literal* opposedLiteral;
    };

    bool matchLiterals(std::vector<const Literal*> goals, const Search& search);
    bool matchLiteral(const Literal& goal, const Literal& fact, const Search& search, bool isFaulty,
                      const Continuation& onMatch);
    bool tryValidLink(const Literal& goal, const Literal& fact, const Continuation& onMatch);
    bool tryFaultyLink(const Literal& goal, const Literal& fact, const Continuation& onMatch);
    bool tryOpposition(const Literal& goal, const Literal& fact, const Continuation& onMatch);
    bool occursIn(WordReference word, ProofSide side) const;
    bool tryBinding(ReferentId referent, ReferentId target, const Continuation& onMatch);
    bool areComparable(const Literal& goal, const Literal& fact) const;
    bool haveSameStandard(const Literal& goal, const Literal& fact);
    bool hasEnough(const Literal& goal, const Literal& fact) const;
    bool canAttach(const Literal& preposition, ReferentId from, ReferentId host, const FactSet& facts,
                   int maxDistance) const;
    bool allowsFault() const;

    TreePair trees_;
    WordJudge& judge_;
    FaultLimit limit_;
    /// A constant is bound to itself.
    std::vector<ReferentId> bindings_;
    std::vector<MatchLink> links_;
    std::size_t stepCount_ = 0;
};

} // namespace loewner
