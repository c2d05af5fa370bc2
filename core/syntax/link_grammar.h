#pragma once

// The interface to the Link Grammar library. Its English dictionary is loaded by the first call.

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace loewner {

/// The CPU time after which Link Grammar abandons one sequence of words.
constexpr int parseTimeoutSeconds = 1;

/// A link between two input words, or from the start of the sentence.
struct GrammarLink {
    /// The index of the left word; −1 for the start of the sentence.
    int left = 0;
    int right = 0;
    /// The upper-case part of the label: "MV".
    std::string type;
    /// The remainder of the label: "p".
    std::string subtype;
};

struct GrammarLinkage {
    /// For each input word, the subscript of its dictionary entry: "n", "v-d".
    std::vector<std::string> subscripts;
    std::vector<GrammarLink> links;
    /// The sum of the dictionary's costs.
    double cost = 0;
};

/// The linkages of `words` that leave the fewest words unlinked, and at most `maxUnlinkedCount`, in ascending
/// order of cost. Throws an Error after `parseTimeoutSeconds`. Recent results are cached.
std::shared_ptr<const std::vector<GrammarLinkage>> findLinkages(std::span<const std::string> words,
                                                                int maxUnlinkedCount);

} // namespace loewner
