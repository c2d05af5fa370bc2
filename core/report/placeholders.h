#pragma once

// Placeholders in a lesson's text, which are evaluated when the step is displayed:
//
//     {k_E: dog, pet}   any measure, or verdict, lowest or random
//     {rank: dog}       or instances, trace, entropy, eigenvalues or largest
//
// A rule and a scaling may follow: {crisp: dogs run, animals move; kmult-verb; max-eig}.

#include "core/model/model.h"

namespace loewner {

/// Braces that do not match the syntax are copied. A placeholder that fails expands to its error message.
std::string expandPlaceholders(const Model& model, const std::string& text);

} // namespace loewner
