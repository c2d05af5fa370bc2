#pragma once

#include "core/analysis/phrase_comparison.h"
#include "core/lexicon/answer.h"

namespace loewner {

/// How far the size of B alone explains A ⊑ B.
struct SizeEffect {
    /// The fraction of random words, or of random phrases with A's structure, that are also below B.
    double fraction = 0;
};

/// Returns nullopt unless the crisp order holds although `answer` is not Yes, and neither equal operators nor
/// nested instances explain that.
std::optional<SizeEffect> estimateSizeEffect(const PhraseComparison& comparison, Answer answer,
                                             const TaskContext& context = {});

} // namespace loewner
