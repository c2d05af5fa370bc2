#pragma once

#include <array>

namespace loewner {

/// Forward tests A ⊑ B, and Backward tests B ⊑ A. As a side of a comparison, a direction denotes its premise:
/// A for Forward, B for Backward.
enum Direction { Forward, Backward };

inline constexpr std::array bothDirections{Forward, Backward};

constexpr Direction reverseDirection(Direction direction) {
    return direction == Forward ? Backward : Forward;
}

} // namespace loewner
