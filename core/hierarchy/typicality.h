#pragma once

#include "core/model/model.h"

namespace loewner {

/// fit(child, parent) after removing the child's instances from the parent. Returns nullopt if fewer than
/// three instances remain, or if fit is undefined.
std::optional<double> computeTypicality(const Model& model, const Term& child, const Term& parent);

} // namespace loewner
