#include "core/analysis/link_obstacles.h"

#include "core/lexicon/traversal.h"

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

using SynsetPath = std::vector<SynsetId>;

std::size_t countSubtreeSynsets(const Lexicon& lexicon, SynsetId synset) {
    return findDescendants(lexicon, {&synset, 1}, false).size();
}

bool isTopLevelNoun(const Lexicon& lexicon, SynsetId synset) {
    return lexicon.getLexicographerFile(synset) == LexicographerFile::NounTops;
}

/// Also through one link on each side: "freezing" is similar to "cold", and "boy" is under "male".
std::optional<LinkObstacle> findAntonyms(const Lexicon& lexicon, SynsetId a, SynsetId b) {
    const std::vector<SynsetId> nearB = findAncestors(lexicon, {&b, 1}, 1);
    for (const SynsetId nearA : findAncestors(lexicon, {&a, 1}, 1)) {
        for (const Relation& relation : lexicon.getRelations(nearA)) {
            if (relation.kind == RelationKind::Antonym && std::ranges::contains(nearB, relation.target)) {
                return LinkObstacle{WordRelation::Reason::Antonym,
                                    findPathToAncestor(lexicon, a, {&nearA, 1}),
                                    findPathToAncestor(lexicon, b, {&relation.target, 1})};
            }
        }
    }
    return std::nullopt;
}

/// `whole` inherits the parts of its ancestors: a wheel is part of a wheeled vehicle, and so of a car.
std::optional<LinkObstacle> findPartPath(const Lexicon& lexicon, SynsetId part, SynsetId whole) {
    constexpr std::size_t maxPathSize = 3;
    constexpr std::size_t maxInheritedPartSize = 100;
    // A broad category is listed as part of a collection, which does not pass it on: "weapon" of "weaponry".
    const std::vector<SynsetId> ancestors = findAncestors(
        lexicon, {&whole, 1}, countSubtreeSynsets(lexicon, part) > maxInheritedPartSize ? 0 : INT_MAX);
    std::vector<SynsetPath> paths{{part}};
    for (std::size_t index = 0; index < paths.size() && paths[index].size() < maxPathSize; ++index) {
        for (const Relation& relation : lexicon.getRelations(paths[index].back())) {
            // Only "part of" is transitive.
            if (index == 0 ? !isPartRelation(relation.kind) : relation.kind != RelationKind::PartOf) {
                continue;
            }
            SynsetPath path = paths[index];
            path.push_back(relation.target);
            if (std::ranges::contains(ancestors, relation.target) &&
                (relation.target == whole || !isTopLevelNoun(lexicon, relation.target))) {
                return LinkObstacle{WordRelation::Reason::PartOf, std::move(path),
                                    findPathToAncestor(lexicon, whole, {&relation.target, 1})};
            }
            if (relation.kind == RelationKind::PartOf) {
                paths.push_back(std::move(path));
            }
        }
    }
    return std::nullopt;
}

std::optional<LinkObstacle> findPartOrWhole(const Lexicon& lexicon, SynsetId a, SynsetId b) {
    if (std::optional<LinkObstacle> obstacle = findPartPath(lexicon, a, b)) {
        return obstacle;
    }
    return findPartPath(lexicon, b, a).transform([](const LinkObstacle& reverse) {
        return LinkObstacle{WordRelation::Reason::HasPart, reverse.pathB, reverse.pathA};
    });
}

struct TaxonMembership {
    SynsetId member = 0;
    SynsetId taxon = 0;
};

/// WordNet lists a kind of organism as a member of its genus or class, which is in the organism's own file.
/// The memberships of `organism` and its ancestors come first, the nearest first, and then those of the taxa.
std::vector<TaxonMembership> collectTaxa(const Lexicon& lexicon, SynsetId organism) {
    std::vector<TaxonMembership> memberships;
    std::vector<SynsetId> members = findAncestors(lexicon, {&organism, 1});
    const std::size_t ancestorCount = members.size();
    for (std::size_t index = 0; index < members.size(); ++index) {
        for (const Relation& relation : lexicon.getRelations(members[index])) {
            const LexicographerFile file = lexicon.getLexicographerFile(relation.target);
            if (relation.kind != RelationKind::MemberOf ||
                (file != LexicographerFile::NounAnimal && file != LexicographerFile::NounPlant)) {
                continue;
            }
            const auto known = std::ranges::find(memberships, relation.target, &TaxonMembership::taxon);
            if (known == memberships.end()) {
                memberships.push_back({members[index], relation.target});
                members.push_back(relation.target);
            } else if (index < ancestorCount) {
                // "insect" is in the taxon of its parent "arthropod", so it stands for a smaller one.
                memberships.push_back({known->member, known->member});
            }
        }
    }
    return memberships;
}

/// Taxa are nested or disjoint, so two organisms are disjoint if each is in a taxon that the other is not in.
std::optional<LinkObstacle> findDisjointTaxa(const Lexicon& lexicon, SynsetId a, SynsetId b) {
    const std::vector<TaxonMembership> taxaA = collectTaxa(lexicon, a);
    const std::vector<TaxonMembership> taxaB = collectTaxa(lexicon, b);
    const auto findPathToOwnTaxon = [&](SynsetId organism, std::span<const TaxonMembership> taxa,
                                        std::span<const TaxonMembership> otherTaxa) {
        for (const auto& [member, taxon] : taxa | std::views::reverse) {
            if (!std::ranges::contains(otherTaxa, taxon, &TaxonMembership::taxon)) {
                if (SynsetPath path = findPathToAncestor(lexicon, organism, {&member, 1}); !path.empty()) {
                    path.push_back(taxon);
                    return path;
                }
            }
        }
        return SynsetPath();
    };
    LinkObstacle obstacle{WordRelation::Reason::DisjointTaxa, findPathToOwnTaxon(a, taxaA, taxaB),
                          findPathToOwnTaxon(b, taxaB, taxaA)};
    return obstacle.pathA.empty() || obstacle.pathB.empty() ? std::nullopt : std::optional(obstacle);
}

/// A broad parent also has children that belong under a much larger sibling: "brush" and "tool" are both
/// directly under "implement". An open-world lexicon may attach any word to any ancestor.
std::optional<LinkObstacle> findSiblings(const Lexicon& lexicon, SynsetId a, SynsetId b) {
    constexpr std::size_t maxNarrowParentSize = 300;
    constexpr std::size_t maxNarrowSiblingSize = 35;
    for (const Link& link : lexicon.getParents(a)) {
        // The children of a top-level noun overlap: "pet" and "herbivore".
        if (link.kind == LinkKind::Similar || isTopLevelNoun(lexicon, link.target) ||
            !std::ranges::contains(lexicon.getParents(b), link.target, &Link::target)) {
            continue;
        }
        const bool isComparable = countSubtreeSynsets(lexicon, b) <= 2 * countSubtreeSynsets(lexicon, a);
        if (isComparable ||
            (lexicon.isClosedWorld() && countSubtreeSynsets(lexicon, b) <= maxNarrowSiblingSize &&
             countSubtreeSynsets(lexicon, link.target) <= maxNarrowParentSize)) {
            return LinkObstacle{WordRelation::Reason::Sibling, {a, link.target}, {b, link.target}};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<LinkObstacle> findLinkObstacle(const Lexicon& lexicon, const Term& a, const Term& b) {
    if (lexicon.hasNoisyLinks()) {
        return std::nullopt;
    }
    const std::vector<RatedSensePair> pairs = rateSensePairs(lexicon, a, b);
    for (const auto findObstacle : {findAntonyms, findPartOrWhole, findDisjointTaxa, findSiblings}) {
        for (const RatedSensePair& pair : pairs | std::views::take_while(&RatedSensePair::isOrdinary)) {
            // Verbs have so many senses that some two are nearly always siblings.
            if (findObstacle == findSiblings && &pair != pairs.data() &&
                lexicon.getPartOfSpeech(pair.a.synset) == PartOfSpeech::Verb) {
                continue;
            }
            if (std::optional<LinkObstacle> obstacle = findObstacle(lexicon, pair.a.synset, pair.b.synset)) {
                return obstacle;
            }
        }
    }
    return std::nullopt;
}

std::array<std::vector<SynsetId>, 2> findForkPaths(const Lexicon& lexicon, SynsetId a, SynsetId b) {
    const std::vector<SynsetId> ancestorsB = findAncestors(lexicon, {&b, 1});
    if (const SynsetPath pathA = findPathToAncestor(lexicon, a, ancestorsB); !pathA.empty()) {
        return {pathA, findPathToAncestor(lexicon, b, {&pathA.back(), 1})};
    }
    const SynsetId rootA = findAncestors(lexicon, {&a, 1}).back();
    return {findPathToAncestor(lexicon, a, {&rootA, 1}),
            findPathToAncestor(lexicon, b, {&ancestorsB.back(), 1})};
}

bool isPartRelation(RelationKind kind) {
    return kind == RelationKind::PartOf || kind == RelationKind::MemberOf ||
           kind == RelationKind::SubstanceOf;
}

} // namespace loewner
