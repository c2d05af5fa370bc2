#pragma once

#include "tests/support/test_support.h"

namespace loewner {

/// A taxonomy of WordNet categories under one root, from each of which some members are removed. The
/// categories have made-up names, so only their remaining members identify them.
struct HeldOutMembers {
    enum class Size {
        /// 8 members remain of 12 to 100.
        Small,
        /// Four fifths remain of 100 to 3,000.
        Large,
    };

    struct Case {
        enum class Kind { Member, RandomNoun, MemberOfOtherCategory };

        Term word;
        Term category;
        Kind kind = Kind::Member;
        std::size_t categoryIndex = 0;
    };

    /// Even seeds, for fitting, and odd seeds, for testing, draw from disjoint halves of the synsets. Every
    /// second removed member stays in the taxonomy, directly under the root.
    HeldOutMembers(Size size, std::size_t categoryCount, std::uint32_t seed,
                   const TemporaryDirectory& directory);

    ModelConfig config;
    std::vector<Case> cases;
};

} // namespace loewner
