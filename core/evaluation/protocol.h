#pragma once

#include "core/analysis/measures.h"
#include "core/base/registry.h"

namespace loewner {

enum class ScoringMethod {
    /// On the true pairs, the fraction whose forward score is strictly above the backward score.
    DirectionOfTruePairs,
    /// Accuracy with a tuned threshold.
    Detection,
    /// Detection on max(forward, backward). The larger score must also have the correct direction.
    DetectionAndDirection,
    /// Spearman's ρ against the ratings.
    Correlation,
    AreaUnderRoc,
};

constexpr bool requiresBackwardScores(ScoringMethod method) {
    return method == ScoringMethod::DirectionOfTruePairs || method == ScoringMethod::DetectionAndDirection;
}

/// How a cell of a test set is converted to a phrase.
enum class Preprocessing {
    /// Only noun rows, each word by its shortest noun base form, as in the Hypernymy Suite.
    NounBaseForms,
    /// Lower-cased only, with the roles of Protocol::roles.
    Literal,
    /// By parsePhrase, like any phrase that a user enters.
    Parsed,
    /// The pairs are proved, not scored by a measure: see inference_evaluation.h.
    Sentences,
};

/// How the test sets of one task are read and scored.
struct Protocol {
    std::string name;
    std::string title;
    ScoringMethod scoringMethod = ScoringMethod::AreaUnderRoc;
    Preprocessing preprocessing = Preprocessing::Parsed;
    /// The role of each word of a cell, with Root for the verb. Empty unless the task has phrases of a fixed
    /// structure.
    std::vector<SyntaxRole> roles;
    std::string defaultMeasureName = "entail";
    /// Matches the lower-case names of the task's public files. Empty if there are none.
    std::string fileNamePattern;
    /// Whether `roles` leaves the part of speech of a word's operator unrestricted.
    bool usesAllPartsOfSpeech = false;

    static const Registry<Protocol>& getRegistry();
    std::string formatHelp() const { return title; }

    /// Whether DatasetOptions::negation applies.
    bool supportsNegation() const;
    /// The phrase that `cell` denotes under `measure`. Throws an Error for an unknown word.
    Phrase parseCell(const Model& model, std::string_view cell, const Measure& measure) const;
};

using ProtocolPtr = std::shared_ptr<const Protocol>;

/// Throws a UsageError for an unknown task.
ProtocolPtr getProtocol(std::string_view name);

/// `pairs`, the task for a user's own file and for the practice set.
ProtocolPtr getDefaultProtocol();

/// The task whose public files are named like `path`, or else the default.
ProtocolPtr inferProtocol(const std::string& path);

} // namespace loewner
