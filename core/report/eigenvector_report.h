#pragma once

#include "core/analysis/eigenvector_labels.h"
#include "core/analysis/plane.h"

namespace loewner {

/// "collie, pug (0.80 working − 0.40 furry)"
std::string formatEigenvectorLabel(const LabeledEigenvector& eigenvector);

/// "along collie", "eigenvector 1: mostly working"
std::string formatPlaneAxis(const PlaneAxis& axis);

} // namespace loewner
