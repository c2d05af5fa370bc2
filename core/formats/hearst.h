#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/lexicon_builder.h"

namespace loewner {

/// How often each pair of normalized words occurs in a Hearst pattern.
class HearstCounts {
public:
    /// The key is the hyponym and the hypernym.
    using PairCounts = std::map<std::pair<std::string, std::string>, double>;

    void add(const std::string& hyponym, const std::string& hypernym, double count);
    const PairCounts& getPairCounts() const { return countByPair_; }
    /// ln(p(x, y) / (p(x as hyponym) p(y as hypernym))) of a pair that has been added.
    double computePmi(const std::string& hyponym, const std::string& hypernym) const;

private:
    std::unordered_map<std::string, double> countByHyponym_;
    std::unordered_map<std::string, double> countByHypernym_;
    PairCounts countByPair_;
    double totalCount_ = 0;
};

/// An empty lexicon with the properties of Hearst pairs.
LexiconBuilder createHearstLexiconBuilder();

/// Loads a table of hyponym, hypernym and Hearst-pattern count, through the disk cache. The lexicon has the
/// pairs of positive PMI, and a maximum depth of 2: one transitive step.
Lexicon loadHearst(const std::string& path, const TaskContext& context = {});

} // namespace loewner
