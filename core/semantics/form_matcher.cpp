#include "core/semantics/form_matcher.h"

#include "core/semantics/literal_matcher.h"
#include "core/semantics/logical_words.h"

#include <algorithm>

namespace loewner {
namespace {

class FormMatcher {
public:
    explicit FormMatcher(LiteralMatcher& literals) : literals_(literals) {}

    bool proveBox(const FormBox& goal, const FactSet& facts) {
        if (literals_.hasReachedStepLimit()) {
            return false;
        }
        return literals_.matchBox(goal, facts, [&] { return proveConditions(goal, facts); }) ||
               std::ranges::any_of(facts.conditions, [&](const Condition* fact) {
                   return proveByCases(goal, facts, *fact) || proveByRule(goal, facts, *fact);
               });
    }

private:
    bool proveConditions(const FormBox& goal, const FactSet& facts) {
        return literals_.tryLinks([&] {
            return std::ranges::all_of(goal.conditions, [&](const Condition& condition) {
                // Omitting a quantifier or a negation would omit the rest of the sentence.
                const SyntaxNode& node = literals_.getNode(condition.word);
                const bool isSelfContained =
                    condition.kind == Condition::Kind::Content || node.wordClass == WordClass::Preposition;
                return literals_.isOmitted(condition.word) || proveCondition(condition, facts) ||
                       (isSelfContained && literals_.tryOmission(condition.word, [] { return true; }));
            });
        });
    }

    /// "A or B" implies what both imply.
    bool proveByCases(const FormBox& goal, const FactSet& facts, const Condition& fact) {
        return fact.kind == Condition::Kind::Or && literals_.tryLinks([&] {
            return std::ranges::all_of(fact.boxes, [&](const FormBox& disjunct) {
                return proveBox(goal, facts.removeCondition(&fact).addBox(disjunct));
            });
        });
    }

    /// Modus ponens with a fact "not (A and not B)": "all men are mortal", "if A, B".
    bool proveByRule(const FormBox& goal, const FactSet& facts, const Condition& fact) {
        const FormBox& antecedent = fact.boxes.front();
        if (fact.kind != Condition::Kind::Not || fact.word.side != ProofSide::Premise ||
            antecedent.conditions.size() != 1 || antecedent.conditions.front().kind != Condition::Kind::Not) {
            return false;
        }
        const FactSet otherFacts = facts.removeCondition(&fact);
        return literals_.matchBox(antecedent, otherFacts, [&] {
            return proveBox(goal, otherFacts.addBox(antecedent.conditions.front().boxes.front()));
        });
    }

    bool proveCondition(const Condition& goal, const FactSet& facts) {
        if (goal.kind == Condition::Kind::Or) {
            return std::ranges::any_of(goal.boxes,
                                       [&](const FormBox& disjunct) { return proveBox(disjunct, facts); });
        }
        const bool followsFromCondition = std::ranges::any_of(facts.conditions, [&](const Condition* fact) {
            return fact->kind == goal.kind && fact->polarity == goal.polarity &&
                   fact->word.side != goal.word.side && literals_.tryLinks([&] {
                       return matchCondition(goal, *fact, facts.removeCondition(fact));
                   });
        });
        return followsFromCondition ||
               (goal.kind == Condition::Kind::Not && refuteByOpposition(goal.boxes.front(), facts));
    }

    bool matchCondition(const Condition& goal, const Condition& fact, const FactSet& facts) {
        const SyntaxNode& factWord = literals_.getNode(fact.word);
        const SyntaxNode& goalWord = literals_.getNode(goal.word);
        const MatchLink functionWordLink{MatchLink::Kind::FunctionWord, fact.word, goal.word};
        if (goal.kind == Condition::Kind::Not) {
            const auto refuteGoal = [&] {
                return proveBox(fact.boxes.front(), facts.addBox(goal.boxes.front()));
            };
            const bool areNegations =
                factWord.role == SyntaxRole::Negation && goalWord.role == SyntaxRole::Negation;
            return areNegations ? literals_.tryLink(functionWordLink, refuteGoal) : refuteGoal();
        }
        if (goal.kind == Condition::Kind::Proportion) {
            return matchProportion(goal, fact);
        }
        if (literals_.resolve(goal.anchor) != literals_.resolve(fact.anchor)) {
            return false;
        }
        const auto matchContent = [&] {
            return matchBoxes(goal.boxes.front(), fact.boxes.front(), goal.polarity);
        };
        if (goal.kind == Condition::Kind::Content) {
            return matchContent();
        }
        if (goalWord.isContentWord()) {
            return literals_.tryWords(fact.word, goal.word, matchContent);
        }
        return entailsFunctionWord(factWord.lemma, goalWord.lemma) &&
               literals_.tryLink(functionWordLink, matchContent);
    }

    bool matchProportion(const Condition& goal, const Condition& fact) {
        // Most are many, but many need not be half.
        const bool isEnough = goal.count == Quantifier::vagueCount
                                  ? fact.count == goal.count || fact.count > 0.5
                                  : fact.count >= goal.count;
        literals_.bind(goal.anchor, fact.anchor);
        const bool isMatched =
            isEnough && literals_.tryLink({MatchLink::Kind::Quantity, fact.word, goal.word}, [&] {
                return matchBoxes(goal.boxes.front(), fact.boxes.front(), Polarity::Neither) &&
                       matchBoxes(goal.boxes.back(), fact.boxes.back(), goal.polarity);
            });
        literals_.bind(goal.anchor, goal.anchor);
        return isMatched;
    }

    /// Compares two boxes that are not asserted, so no other fact applies.
    bool matchBoxes(const FormBox& goal, const FormBox& fact, Polarity polarity) {
        return (polarity == Polarity::Downward || proveBox(goal, FactSet().addBox(fact))) &&
               (polarity == Polarity::Upward || proveBox(fact, FactSet().addBox(goal)));
    }

    /// What is hot is not cold. The opposed words must describe a referent from outside `box`: one dog may be
    /// hot and another cold.
    bool refuteByOpposition(const FormBox& box, const FactSet& facts) {
        const auto isOuter = [&](ReferentId referent) {
            return !std::ranges::contains(box.referents, referent);
        };
        const bool hasOuterArgument = std::ranges::any_of(box.literals, [&](const Literal& literal) {
            return literal.kind == Literal::Kind::Argument && isOuter(literal.object);
        });
        return std::ranges::any_of(box.literals, [&](const Literal& literal) {
            if (literal.kind == Literal::Kind::Verb) {
                return hasOuterArgument &&
                       literals_.matchBox(box, facts, [&] { return proveConditions(box, facts); }, &literal);
            }
            if ((literal.kind != Literal::Kind::Noun && literal.kind != Literal::Kind::Property) ||
                !isOuter(literal.subject) ||
                (literal.kind == Literal::Kind::Property &&
                 literals_.getNode(literal.word).wordClass == WordClass::Noun)) {
                return false;
            }
            const FormBox predicate{.referents = box.referents, .literals = {literal}};
            return literals_.matchBox(predicate, facts, [] { return true; }, &predicate.literals.front());
        });
    }

    LiteralMatcher& literals_;
};

} // namespace

std::optional<std::vector<MatchLink>> matchForms(const LogicalForm& facts, const LogicalForm& goal,
                                                 const TreePair& trees, WordJudge& judge, FaultLimit limit) {
    LiteralMatcher literals(trees, judge, limit, std::max(facts.referentCount, goal.referentCount));
    if (facts.isComplete && goal.isComplete &&
        FormMatcher(literals).proveBox(goal.root, FactSet().addBox(facts.root))) {
        return literals.getLinks();
    }
    return std::nullopt;
}

} // namespace loewner
