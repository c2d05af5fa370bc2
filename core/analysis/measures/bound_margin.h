#pragma once

namespace loewner {

/// The relative error allowed for in upper bounds, because InstanceIndex has single precision.
constexpr double upperBoundMargin = 1e-4;

} // namespace loewner
