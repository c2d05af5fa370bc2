#pragma once

// The effect on an entailment of moving one word up or down the hierarchy.

#include "core/analysis/direction.h"
#include "core/base/task_context.h"
#include "core/syntax/phrase.h"

namespace loewner {

enum class HierarchyStep { Generalize, Specialize };

/// The first hypernym or hyponym of the main sense of `term`.
std::optional<Term> findStepTarget(const Model& model, const Term& term, HierarchyStep step);

struct StepPreview {
    NodeId nodeId = 0;
    HierarchyStep step = HierarchyStep::Generalize;
    Term target;
    /// Whether the premise entails the conclusion after the step.
    bool isEntailed = false;
};

/// Every step that a word of `phrases[side]` can take.
std::vector<StepPreview> previewSteps(const Model& model, const std::array<Phrase, 2>& phrases,
                                      Direction side, const TaskContext& context = {});

} // namespace loewner
