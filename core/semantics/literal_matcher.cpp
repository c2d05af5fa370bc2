#include "core/semantics/literal_matcher.h"

#include "core/semantics/logical_words.h"

#include <algorithm>
#include <numeric>

namespace loewner {
namespace {

constexpr ReferentId unboundReferent = SIZE_MAX;
constexpr std::size_t maxSearchStepCount = 5000;

bool areTensesCompatible(Tense first, Tense second) {
    return first == second || ((first == Tense::None || second == Tense::None) && first != Tense::Future &&
                               second != Tense::Future);
}

} // namespace

LiteralMatcher::LiteralMatcher(const TreePair& trees, WordJudge& judge, FaultLimit limit,
                               std::size_t referentCount)
    : trees_(trees), judge_(judge), limit_(limit), bindings_(referentCount) {
    std::iota(bindings_.begin(), bindings_.end(), rootReferent);
}

bool LiteralMatcher::matchBox(const FormBox& box, const FactSet& facts, const Continuation& onMatch,
                              const Literal* opposedLiteral) {
    for (const ReferentId referent : box.referents) {
        bind(referent, unboundReferent);
    }
    const bool isMatched = matchLiterals(FactSet().addBox(box).literals, {facts, onMatch, opposedLiteral});
    for (const ReferentId referent : box.referents) {
        bind(referent, referent);
    }
    return isMatched;
}

bool LiteralMatcher::tryLinks(const Continuation& attempt) {
    const std::size_t linkCount = links_.size();
    if (attempt()) {
        return true;
    }
    links_.resize(linkCount);
    return false;
}

bool LiteralMatcher::tryLink(const MatchLink& link, const Continuation& onMatch) {
    return (!link.isFault() || allowsFault()) && tryLinks([&] {
               links_.push_back(link);
               return onMatch();
           });
}

bool LiteralMatcher::tryOmission(WordReference word, const Continuation& onMatch) {
    using enum SyntaxRole;
    const SyntaxNode& node = getNode(word);
    if (!limit_.allowsInvalidSteps || !node.parent) {
        return false;
    }
    const SyntaxNode& parent = getTree(word.side)[*node.parent];
    const bool isOptional =
        std::ranges::contains(std::array{Modifier, RelativeClause, Conjunct, Possessor, IndirectObject},
                              node.role) ||
        (node.role == (parent.isPassive ? Subject : Object) && parent.wordClass == WordClass::Verb) ||
        (node.role == Complement && parent.wordClass != WordClass::Subordinator);
    return isOptional && tryLink({MatchLink::Kind::Missing, word, word}, onMatch);
}

bool LiteralMatcher::hasReachedStepLimit() const {
    return stepCount_ > maxSearchStepCount;
}

bool LiteralMatcher::isOmitted(WordReference word) const {
    if (!limit_.allowsInvalidSteps) {
        return false;
    }
    const std::optional<NodeId> parent = getNode(word).parent;
    return std::ranges::any_of(links_,
                               [&](const MatchLink& link) {
                                   return link.kind == MatchLink::Kind::Missing && link.goal == word;
                               }) ||
           (parent && isOmitted({word.side, *parent}));
}

bool LiteralMatcher::tryWords(WordReference fact, WordReference goal, const Continuation& onMatch) {
    // A step links the two sides, so a middle term within one side must be the same word.
    const bool isListed = fact.side == goal.side ? isSameWord(getNode(fact), getNode(goal))
                                                 : judge_.lookUp(getNode(fact), getNode(goal)).isListed();
    return isListed && tryLink({MatchLink::Kind::Word, fact, goal}, onMatch);
}

ReferentId LiteralMatcher::resolve(ReferentId referent) const {
    const ReferentId target = bindings_[referent];
    return target == referent || target == unboundReferent ? target : resolve(target);
}

bool LiteralMatcher::matchLiterals(std::vector<const Literal*> goals, const Search& search) {
    ++stepCount_;
    if (hasReachedStepLimit()) {
        return false;
    }
    std::erase_if(goals, [&](const Literal* goal) { return isOmitted(goal->word); });
    if (goals.empty()) {
        return search.onMatch();
    }
    // A literal with a bound referent has the fewest candidates, and after those a verb.
    const auto next = std::ranges::min_element(goals, {}, [&](const Literal* goal) {
        const bool isQuantity = goal->kind == Literal::Kind::Quantity;
        if (resolve(goal->subject) != unboundReferent) {
            return goal->subject == goal->object ? 0 : 1;
        }
        return resolve(goal->object) != unboundReferent ? 2
               : goal->kind == Literal::Kind::Verb      ? 3
               : isQuantity                             ? 5
                                                        : 4;
    });
    const Literal& goal = **next;
    goals.erase(next);
    const Continuation matchRest = [&] { return matchLiterals(goals, search); };
    for (const bool isFaulty : {false, true}) {
        if (isFaulty && (!allowsFault() || &goal == search.opposedLiteral)) {
            return false;
        }
        for (const Literal* fact : search.facts.literals) {
            if (areComparable(goal, *fact) && matchLiteral(goal, *fact, search, isFaulty, matchRest)) {
                return true;
            }
        }
    }
    return tryOmission(goal.word, matchRest);
}

bool LiteralMatcher::matchLiteral(const Literal& goal, const Literal& fact, const Search& search,
                                  bool isFaulty, const Continuation& onMatch) {
    const Continuation matchWords = [&] {
        if (&goal == search.opposedLiteral) {
            return tryOpposition(goal, fact, onMatch);
        }
        return isFaulty ? tryFaultyLink(goal, fact, onMatch) : tryValidLink(goal, fact, onMatch);
    };
    const Continuation matchObject = [&] {
        return goal.subject == goal.object ? matchWords()
                                           : tryBinding(goal.object, resolve(fact.object), matchWords);
    };
    const ReferentId host = resolve(goal.subject);
    constexpr int maxAttachmentDistance = 3;
    if (goal.kind == Literal::Kind::Preposition && host != unboundReferent && goal.label != "of" &&
        canAttach(fact, resolve(fact.subject), host, search.facts, maxAttachmentDistance)) {
        return matchObject();
    }
    return tryBinding(goal.subject, resolve(fact.subject), matchObject);
}

bool LiteralMatcher::tryValidLink(const Literal& goal, const Literal& fact, const Continuation& onMatch) {
    using enum Literal::Kind;
    if (goal.kind == Argument || goal.kind == Preposition) {
        const bool arePrepositions = getNode(goal.word).wordClass == WordClass::Preposition &&
                                     getNode(fact.word).wordClass == WordClass::Preposition;
        return arePrepositions ? tryLink({MatchLink::Kind::FunctionWord, fact.word, goal.word}, onMatch)
                               : onMatch();
    }
    if (goal.kind == Quantity) {
        return hasEnough(goal, fact) && tryLink({MatchLink::Kind::Quantity, fact.word, goal.word}, onMatch);
    }
    return haveSameStandard(goal, fact) && tryWords(fact.word, goal.word, onMatch);
}

bool LiteralMatcher::tryFaultyLink(const Literal& goal, const Literal& fact, const Continuation& onMatch) {
    using enum Literal::Kind;
    if (goal.kind == Argument || goal.kind == Preposition || goal.kind != fact.kind ||
        fact.word.side == goal.word.side) {
        return false;
    }
    if (goal.kind == Quantity) {
        return limit_.allowsInvalidSteps && !hasEnough(goal, fact) &&
               tryLink({MatchLink::Kind::SmallerQuantity, fact.word, goal.word}, onMatch);
    }
    // A modifier or a conjunct that both sides have is no candidate for replacing another.
    const bool isOptional = goal.kind == Property || getNode(goal.word).role == SyntaxRole::Conjunct;
    if ((isOptional && occursIn(fact.word, goal.word.side)) || !haveSameStandard(goal, fact)) {
        return false;
    }
    const WordJudgement& judgement = judge_.lookUp(getNode(fact.word), getNode(goal.word));
    const bool isUndecided =
        judgement.comparison && (!judgement.verdict || isAffirmative(judgement.verdict->answer));
    return !judgement.isListed() && (isUndecided || limit_.allowsInvalidSteps) &&
           tryLink({MatchLink::Kind::UnlistedWord, fact.word, goal.word}, onMatch);
}

bool LiteralMatcher::tryOpposition(const Literal& goal, const Literal& fact, const Continuation& onMatch) {
    // A sentence that uses both words does not take them to be exclusive: "every dog is a lion at home".
    return fact.word.side != goal.word.side && !occursIn(goal.word, fact.word.side) &&
           haveSameStandard(goal, fact) && judge_.areOpposed(getNode(fact.word), getNode(goal.word)) &&
           tryLink({MatchLink::Kind::Opposition, fact.word, goal.word}, onMatch);
}

bool LiteralMatcher::occursIn(WordReference word, ProofSide side) const {
    return std::ranges::any_of(getTree(side).getNodes(),
                               [&](const SyntaxNode& node) { return isSameWord(node, getNode(word)); });
}

bool LiteralMatcher::tryBinding(ReferentId referent, ReferentId target, const Continuation& onMatch) {
    if (bindings_[referent] != unboundReferent) {
        return resolve(referent) == target && onMatch();
    }
    if (target == unboundReferent) {
        return false;
    }
    bind(referent, target);
    const bool isMatched = onMatch();
    bind(referent, unboundReferent);
    return isMatched;
}

bool LiteralMatcher::areComparable(const Literal& goal, const Literal& fact) const {
    using enum Literal::Kind;
    if (!areTensesCompatible(goal.tense, fact.tense)) {
        return false;
    }
    if (goal.kind == fact.kind) {
        return goal.kind == Preposition ? entailsFunctionWord(fact.label, goal.label)
                                        : goal.label == fact.label;
    }
    // "is black" may be parsed as a noun. "dog food" is no dog, though.
    const auto isPredicateNoun = [&](const Literal& literal) {
        return literal.kind == Noun && getNode(literal.word).role == SyntaxRole::Predicate;
    };
    return isSameWord(getNode(goal.word), getNode(fact.word)) &&
           ((goal.kind == Property && isPredicateNoun(fact)) ||
            (isPredicateNoun(goal) && fact.kind == Property &&
             getNode(fact.word).wordClass == WordClass::Adjective));
}

/// False if a scalar adjective before its noun would move to another noun.
bool LiteralMatcher::haveSameStandard(const Literal& goal, const Literal& fact) {
    const auto isAttributiveScalar = [&](const Literal& literal) {
        return literal.word.node < *literal.noun && isScalarAdjective(getNode(literal.word));
    };
    if (!goal.noun || !fact.noun || (!isAttributiveScalar(goal) && !isAttributiveScalar(fact))) {
        return true;
    }
    const SyntaxNode& goalNoun = getNode({goal.word.side, *goal.noun});
    const SyntaxNode& factNoun = getNode({fact.word.side, *fact.noun});
    return judge_.lookUp(goalNoun, factNoun).isListed() && judge_.lookUp(factNoun, goalNoun).isListed();
}

bool LiteralMatcher::hasEnough(const Literal& goal, const Literal& fact) const {
    // "Some dogs bark" does not say that the dogs do.
    const SyntaxNode& goalNoun = getNode(goal.word);
    if (goalNoun.isPlural && goalNoun.role == SyntaxRole::Subject &&
        goal.word.side == ProofSide::Conclusion &&
        getTree(goal.word.side).getDeterminer(goal.word.node) == "the" &&
        isInWordList(getTree(fact.word.side).getDeterminer(fact.word.node), "some several a_few many most")) {
        return false;
    }
    constexpr double leastMany = 3;
    return goal.count == Quantifier::vagueCount
               ? fact.count == Quantifier::vagueCount
               : goal.count <= (fact.count == Quantifier::vagueCount ? leastMany : fact.count);
}

/// The attachment of a prepositional phrase is ambiguous among the verb and the nouns between them: "saw a
/// dog in the park". Tests whether those words connect `from` to `host`.
bool LiteralMatcher::canAttach(const Literal& preposition, ReferentId from, ReferentId host,
                               const FactSet& facts, int maxDistance) const {
    return from == host ||
           (maxDistance > 0 && std::ranges::any_of(facts.literals, [&](const Literal* edge) {
                if ((edge->kind != Literal::Kind::Argument && edge->kind != Literal::Kind::Preposition) ||
                    edge->word.side != preposition.word.side || edge->word.node >= preposition.word.node ||
                    edge->word.node <= getNode(edge->word).parent.value_or(SIZE_MAX)) {
                    return false;
                }
                const ReferentId subject = resolve(edge->subject);
                const ReferentId object = resolve(edge->object);
                return (subject == from || object == from) &&
                       canAttach(preposition, subject == from ? object : subject, host, facts,
                                 maxDistance - 1);
            }));
}

bool LiteralMatcher::allowsFault() const {
    return limit_.maxCount > 0 &&
           std::cmp_less(std::ranges::count_if(links_, &MatchLink::isFault), limit_.maxCount);
}

} // namespace loewner
