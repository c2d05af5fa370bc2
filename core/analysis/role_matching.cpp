#include "core/analysis/role_matching.h"

#include "core/semantics/polarity.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace loewner {
namespace {

/// A node with its dependents. A conjunct also has those of its conjunction.
struct FactoredConstituent {
    NodeId head = 0;
    std::vector<NodeId> dependents{};
};

/// Indexed by Direction: the premise's, then the conclusion's.
using ConstituentPair = std::array<FactoredConstituent, 2>;

/// Node ids are indexed by Direction.
struct MatchedNodes {
    std::array<NodeId, 2> ids{};
    std::string role;
    Direction direction = Forward;

    auto operator<=>(const MatchedNodes&) const = default;
};

struct PartialRoleMatching {
    std::vector<MatchedNodes> pairs{};
    std::vector<std::string> unmatchedLabels{};

    /// Conjuncts share dependents, which count once.
    void append(const PartialRoleMatching& other) {
        for (const MatchedNodes& pair : other.pairs) {
            if (!std::ranges::contains(pairs, pair)) {
                pairs.push_back(pair);
            }
        }
        unmatchedLabels.append_range(other.unmatchedLabels);
    }
};

/// Determiners, numerals, modals and markers have no operator.
bool isFactorRole(SyntaxRole role) {
    using enum SyntaxRole;
    constexpr std::array roles{Subject,    Object,   IndirectObject, Predicate,
                               Complement, Modifier, RelativeClause, Possessor};
    return std::ranges::contains(roles, role);
}

class RoleMatcher {
public:
    RoleMatcher(const Model& model, const Phrase& premise, const Phrase& conclusion,
                const CompositionOptions& composition)
        : model_(model), trees_{&premise.tree, &conclusion.tree},
          marks_{markPolarity(premise.tree), markPolarity(conclusion.tree)}, composition_(composition) {}

    RoleMatching matchPhrases() {
        PartialRoleMatching partial =
            matchConstituents({createConstituent(Forward, trees_[Forward]->getRoot()),
                               createConstituent(Backward, trees_[Backward]->getRoot())},
                              "");
        std::ranges::sort(partial.pairs);
        RoleMatching matching{.unmatchedLabels = partial.unmatchedLabels,
                              .orderScores = {.isCrisp = true, .kBA = 1, .kE = 1}};
        OrderScores& product = matching.orderScores;
        for (const MatchedNodes& pair : partial.pairs) {
            matching.pairs.push_back({pair.role, getWordComparison(pair), pair.direction});
            const OrderScores& scores = getWordComparison(pair)->getOrderScores(pair.direction);
            product = {.isCrisp = product.isCrisp && scores.isCrisp,
                       .kBA = multiplyRoleScores(product.kBA, scores.kBA),
                       .kE = multiplyRoleScores(product.kE, scores.kE),
                       .isApproximate = product.isApproximate || scores.isApproximate};
        }
        if (!matching.unmatchedLabels.empty()) {
            product = {.isCrisp = false, .kBA = -1, .kE = 0};
        }
        return matching;
    }

private:
    enum class Connective { None, And, Or };

    const SyntaxNode& getNode(Direction side, NodeId id) const { return (*trees_[side])[id]; }

    FactoredConstituent createConstituent(Direction side, NodeId head,
                                          std::vector<NodeId> inheritedDependents = {}) const {
        FactoredConstituent constituent{head, std::move(inheritedDependents)};
        for (const NodeId child : trees_[side]->getChildren(head)) {
            if (isFactorRole(getNode(side, child).role)) {
                constituent.dependents.push_back(child);
            }
        }
        return constituent;
    }

    /// The side whose constituent must be the lower one, at the position of node `id` of `side`.
    Direction getLowerSide(Direction side, NodeId id) const {
        return marks_[side][id].modifiers == Polarity::Downward ? Backward : Forward;
    }

    /// As it acts on the whole phrase: at a downward position, De Morgan's laws exchange And and Or.
    Connective getConnective(Direction side, NodeId id) const {
        const SyntaxNode& node = getNode(side, id);
        if (node.wordClass != WordClass::Conjunction) {
            return Connective::None;
        }
        return (node.lemma == "or") == (getLowerSide(side, id) == Forward) ? Connective::Or : Connective::And;
    }

    PartialRoleMatching matchConstituents(const ConstituentPair& pair, const std::string& role) {
        throwIfCancelled();
        const Connective premise = getConnective(Forward, pair[Forward].head);
        const Connective conclusion = getConnective(Backward, pair[Backward].head);
        if (premise == Connective::None && conclusion == Connective::None) {
            PartialRoleMatching matching = matchHeads(pair, role);
            matching.append(matchDependents(pair, role));
            return matching;
        }
        // A ⊑ B and C needs both conjuncts, as does A or B ⊑ C. In the other two cases one suffices.
        const bool requiresAll = conclusion == Connective::And || premise == Connective::Or;
        const Direction side =
            conclusion == (requiresAll ? Connective::And : Connective::Or) ? Backward : Forward;
        std::vector<PartialRoleMatching> matchings;
        for (const NodeId conjunct : trees_[side]->findChildren(pair[side].head, SyntaxRole::Conjunct)) {
            ConstituentPair conjunctPair = pair;
            conjunctPair[side] = createConstituent(side, conjunct, pair[side].dependents);
            matchings.push_back(matchConstituents(conjunctPair, role));
        }
        if (!requiresAll) {
            return selectBestMatching(matchings);
        }
        PartialRoleMatching all;
        for (const PartialRoleMatching& matching : matchings) {
            all.append(matching);
        }
        return all;
    }

    PartialRoleMatching matchHeads(const ConstituentPair& pair, const std::string& role) const {
        const std::array ids{pair[Forward].head, pair[Backward].head};
        const auto getDirection = [&](Direction side) {
            const Direction lowerSide = getLowerSide(side, ids[side]);
            return getNode(side, ids[side]).isNegated ? reverseDirection(lowerSide) : lowerSide;
        };
        const Direction direction = getDirection(Backward);
        const Direction upperSide = reverseDirection(direction);
        const SyntaxNode& lower = getNode(direction, ids[direction]);
        const SyntaxNode& upper = getNode(upperSide, ids[upperSide]);
        if (direction == getDirection(Forward)) {
            if (lower.term && upper.term) {
                const char* rootRole = upper.wordClass == WordClass::Verb ? "verb" : "head";
                return {.pairs = {{ids, role.empty() ? rootRole : role, direction}}};
            }
            // A word without an operator, such as a name, is below itself and below "something".
            const bool isUpperIndefinite = upper.wordClass == WordClass::Pronoun &&
                                           !trees_[upperSide]->getDeterminer(ids[upperSide]).empty();
            if (lower.lemma == upper.lemma || isUpperIndefinite) {
                return {};
            }
        }
        return {.unmatchedLabels = {getNode(Backward, ids[Backward]).formatLabel()}};
    }

    /// Each dependent of the upper constituent needs one of the lower constituent with the same role.
    PartialRoleMatching matchDependents(const ConstituentPair& pair, const std::string& parentRole) {
        const Direction lowerSide = getLowerSide(Backward, pair[Backward].head);
        const Direction upperSide = reverseDirection(lowerSide);
        PartialRoleMatching matching;
        for (const NodeId upperId : pair[upperSide].dependents) {
            const SyntaxNode& upper = getNode(upperSide, upperId);
            const std::string role =
                std::format("{}{}{}", parentRole, parentRole.empty() ? "" : " › ", getRoleName(upper.role));
            std::vector<PartialRoleMatching> candidates;
            for (const NodeId lowerId : pair[lowerSide].dependents) {
                const SyntaxNode& lower = getNode(lowerSide, lowerId);
                if (lower.role == upper.role && lower.gapRole == upper.gapRole) {
                    ConstituentPair dependents;
                    dependents[lowerSide] = createConstituent(lowerSide, lowerId);
                    dependents[upperSide] = createConstituent(upperSide, upperId);
                    candidates.push_back(matchConstituents(dependents, role));
                }
            }
            if (candidates.empty()) {
                matching.unmatchedLabels.push_back(trees_[upperSide]->formatLabel(upperId));
            } else {
                matching.append(selectBestMatching(candidates));
            }
        }
        return matching;
    }

    PartialRoleMatching selectBestMatching(const std::vector<PartialRoleMatching>& candidates) {
        return std::ranges::max(candidates, {}, [&](const PartialRoleMatching& candidate) {
            double kE = 1;
            for (const MatchedNodes& pair : candidate.pairs) {
                kE *= getWordComparison(pair)->getOrderScores(pair.direction).kE.value_or(0);
            }
            return std::pair(-std::ssize(candidate.unmatchedLabels), kE);
        });
    }

    const std::shared_ptr<const PhraseComparison>& getWordComparison(const MatchedNodes& pair) {
        std::shared_ptr<const PhraseComparison>& comparison = wordComparisons_[pair.ids];
        if (!comparison) {
            const auto createWord = [&](Direction side) {
                return Phrase::fromTerm(getNode(side, pair.ids[side]).term.value());
            };
            comparison = std::make_shared<const PhraseComparison>(model_, createWord(Forward),
                                                                  createWord(Backward), composition_);
        }
        return comparison;
    }

    const Model& model_;
    std::array<const SyntaxTree*, 2> trees_;
    std::array<std::vector<PolarityMark>, 2> marks_;
    const CompositionOptions& composition_;
    std::map<std::array<NodeId, 2>, std::shared_ptr<const PhraseComparison>> wordComparisons_;
};

} // namespace

RoleMatching matchRoles(const Model& model, const Phrase& premise, const Phrase& conclusion,
                        const CompositionOptions& composition) {
    return RoleMatcher(model, premise, conclusion, composition).matchPhrases();
}

std::optional<double> multiplyRoleScores(std::optional<double> first, std::optional<double> second) {
    if (!first || !second) {
        return std::nullopt;
    }
    return std::copysign(*first * *second, std::min(*first, *second));
}

} // namespace loewner
