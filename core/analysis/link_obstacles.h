#pragma once

// The relations of the lexicon that rule out a link from A up to B.

#include "core/analysis/sense_frequency.h"
#include "core/analysis/word_relation.h"

namespace loewner {

/// The members have the meaning of WordRelation's.
struct LinkObstacle {
    WordRelation::Reason reason = WordRelation::Reason::Antonym;
    std::vector<SynsetId> pathA;
    std::vector<SynsetId> pathB;
};

/// An antonym, a part, disjoint taxa or siblings, in that order, among the ordinary senses of `a` and `b`.
/// Neither may be listed under the other in those senses.
std::optional<LinkObstacle> findLinkObstacle(const Lexicon& lexicon, const Term& a, const Term& b);

/// The paths from `a` and from `b` up to their nearest common ancestor, or else up to their roots.
std::array<std::vector<SynsetId>, 2> findForkPaths(const Lexicon& lexicon, SynsetId a, SynsetId b);

/// Whether it is PartOf, MemberOf or SubstanceOf.
bool isPartRelation(RelationKind kind);

} // namespace loewner
