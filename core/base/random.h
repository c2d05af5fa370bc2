#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

namespace loewner {

/// A seeded generator whose output, unlike that of <random>'s distributions, is the same with every standard
/// library.
class Random {
public:
    /// Streams of one seed are independent, so that parallel results do not depend on the thread count.
    explicit Random(std::uint32_t seed, std::uint32_t stream = 0)
        : engine_(static_cast<std::uint64_t>(seed) << 32 | stream) {}

    /// Uniform on (0, 1].
    double drawUniform() { return static_cast<double>((engine_() >> 11) + 1) * 0x1p-53; }

    std::size_t drawIndex(std::size_t count) { return engine_() % count; }

    /// Standard normal, by the Box–Muller transform.
    double drawNormal() {
        const double radius = std::sqrt(-2 * std::log(drawUniform()));
        return radius * std::cos(2 * std::numbers::pi * drawUniform());
    }

    template <typename Elements>
    auto drawElement(const Elements& elements) {
        return elements[drawIndex(elements.size())];
    }

    /// The Fisher–Yates shuffle.
    template <typename Elements>
    void shuffle(Elements& elements) {
        for (std::size_t remainingCount = elements.size(); remainingCount > 1; --remainingCount) {
            std::swap(elements[remainingCount - 1], elements[drawIndex(remainingCount)]);
        }
    }

private:
    std::mt19937_64 engine_;
};

} // namespace loewner
