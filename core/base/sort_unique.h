#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace loewner {

/// Sorts `values`, which must all be below `upperBound`, and removes duplicates. Dense input takes linear
/// time.
inline void sortUnique(std::vector<std::uint32_t>& values, std::size_t upperBound) {
    if (values.size() < upperBound / 32) {
        std::ranges::sort(values);
        values.erase(std::unique(values.begin(), values.end()), values.end());
        return;
    }
    std::vector<char> isPresent(upperBound);
    for (const std::uint32_t value : values) {
        isPresent[value] = 1;
    }
    values.clear();
    for (std::uint32_t value = 0; value < upperBound; ++value) {
        if (isPresent[value] != 0) {
            values.push_back(value);
        }
    }
}

} // namespace loewner
