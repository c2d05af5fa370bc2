#pragma once

// The text of a lesson step, as the lesson panel and the handout display it.

#include "core/model/model.h"
#include "core/project/project.h"

namespace loewner {

/// Evaluates the placeholders in the step's text, formula and exercise.
LessonStep expandStepPlaceholders(const Model& model, LessonStep step);

/// Empty if the step has no exercise.
std::string formatExercise(const LessonStep& step);

} // namespace loewner
