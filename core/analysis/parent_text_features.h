#pragma once

#include "core/analysis/name_index.h"
#include "core/analysis/parent_ranker.h"

#include <map>

namespace loewner {

struct ParentTextFeatures {
    /// Empty if the name has no word.
    std::string headWord;
    /// The synsets that the name, the definition or the dictionary mentions, with the features of that
    /// mention.
    std::map<SynsetId, ParentCandidate::Features> featuresByParent;
};

ParentTextFeatures computeParentTextFeatures(const Model& model, const NameIndex& names,
                                             const ParentQuery& query);

} // namespace loewner
