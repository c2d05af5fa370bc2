#include "core/model/instance.h"

#include <algorithm>

namespace loewner {

std::vector<Instance> intersectInstances(std::span<const Instance> first, std::span<const Instance> second) {
    std::vector<Instance> intersection;
    std::ranges::set_intersection(first, second, std::back_inserter(intersection), {}, &Instance::row,
                                  &Instance::row);
    return intersection;
}

std::vector<Instance> uniteInstances(std::span<const Instance> first, std::span<const Instance> second) {
    std::vector<Instance> united;
    std::ranges::set_union(first, second, std::back_inserter(united), {}, &Instance::row, &Instance::row);
    return united;
}

std::vector<Instance> subtractInstances(std::span<const Instance> first, std::span<const Instance> second) {
    std::vector<Instance> difference;
    std::ranges::set_difference(first, second, std::back_inserter(difference), {}, &Instance::row,
                                &Instance::row);
    return difference;
}

} // namespace loewner
