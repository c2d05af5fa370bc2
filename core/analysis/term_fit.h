#pragma once

#include "core/model/term.h"

namespace loewner {

/// fit(A, B), or nullopt where it is undefined.
std::optional<double> computeTermFit(const Model& model, const Term& a, const Term& b);

} // namespace loewner
