#include "ui/lessons/step_text.h"

#include "core/report/placeholders.h"

namespace loewner {

LessonStep expandStepPlaceholders(const Model& model, LessonStep step) {
    for (std::string* text : {&step.text, &step.formula, &step.exercise}) {
        *text = expandPlaceholders(model, *text);
    }
    return step;
}

std::string formatExercise(const LessonStep& step) {
    return step.exercise.empty() ? "" : "Try: " + step.exercise;
}

} // namespace loewner
