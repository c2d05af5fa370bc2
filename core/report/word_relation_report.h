#pragma once

#include "core/analysis/word_relation.h"

namespace loewner {

/// A WordRelation in sentences. It refers to no model.
struct WordRelationReport {
    /// "Yes: “dog” is a kind of “animal”."
    std::string headline;
    /// What the lexicon lists.
    std::string hierarchyText;
    /// What the evidence model adds. Empty where the lexicon decides.
    std::string evidenceText;
    /// The definition of the used sense of each word that has several.
    std::vector<std::string> senseTexts;
};

/// `relation` is the result of classifyWordRelation for the same arguments.
WordRelationReport buildWordRelationReport(const Model& model, const Term& a, const Term& b,
                                           const WordRelation& relation);

/// The hierarchy's sentence, followed by that of the evidence if there is one.
std::string formatWordReason(const Model& model, const Term& a, const Term& b, const WordRelation& relation);

} // namespace loewner
