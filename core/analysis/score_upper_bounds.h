#pragma once

#include "core/model/model.h"

#include <limits>

namespace loewner {

/// The fixed word of a ranking, which is compared with every lemma of the lexicon. `model` outlives the
/// bounds.
struct UpperBoundQuery {
    const Model& model;
    Term word;
    /// If true, `word` is A and each lemma is B; otherwise each lemma is A and `word` is B.
    bool searchesAbove = false;
    /// Whether the measure receives the words' operators unscaled.
    bool isUnscaled = true;
};

/// Upper bounds on a measure's rounded score between the query word and each lemma. They may be infinite.
class ScoreUpperBounds {
public:
    virtual ~ScoreUpperBounds() = default;

    /// Called for every lemma, so it must be cheap. `isListed`: the lexicon lists A under B.
    virtual double getLooseBound(LemmaId lemma, bool isListed) const = 0;

    /// Called, from several threads at once, only for lemmas that the loose bound does not prune. It must be
    /// much cheaper than the score.
    virtual double computeTightBound(LemmaId /*lemma*/) const {
        return std::numeric_limits<double>::infinity();
    }
};

} // namespace loewner
