#pragma once

#include "core/analysis/comparison.h"

namespace loewner {

/// An answer in sentences. It refers to no model.
struct AnswerReport {
    /// What one source says.
    struct Section {
        /// "Hierarchy", "Evidence", "Senses", "Proof" or "Operators"
        std::string title;
        std::vector<std::string> sentences;
    };

    Answer answer = Answer::Unknown;
    /// "Yes: “dog” is a kind of “animal”."
    std::string headline;
    /// None is empty.
    std::vector<Section> sections{};
};

/// `model` is the one that produced `answer`. The report has no section on the operators.
AnswerReport buildAnswerReport(const Model& model, const ComparisonAnswer& answer);

/// The same, followed by the section on the operators.
AnswerReport buildAnswerReport(const Model& model, const ComparisonResult& result);

/// Whether A ⊑ B holds, and what the instances have to do with it.
std::string formatOrderSummary(const ComparisonResult& result);

} // namespace loewner
