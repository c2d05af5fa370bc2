#pragma once

// The order that the operators induce on a small set of words.

#include "core/analysis/measures.h"
#include "core/hierarchy/layout.h"

namespace loewner {

struct OrderOptions {
    MeasurePtr measure = getMeasure("k_E");
    CompositionOptions composition;

    static const ParameterSchema<OrderOptions>& getSchema();
    bool operator==(const OrderOptions&) const = default;
};

struct OrderMatrix {
    /// Each word is followed by the smaller words that are most similar to it.
    std::vector<Term> words;
    MeasurePtr measure;
    /// The score of row ⊑ column, or NaN where it is undefined.
    DenseSquareMatrix scores;
    /// 1 where row ⊑ column in the crisp order, otherwise 0.
    DenseSquareMatrix crisp;
    /// 1 where the score is an estimate, otherwise 0.
    DenseSquareMatrix approximate;
    int power = 1;
};

constexpr std::size_t maxOrderedWordCount = 40;

OrderMatrix computeOrderMatrix(const Model& model, std::vector<Term> words, const OrderOptions& options = {},
                               const TaskContext& context = {});

struct HasseDiagram {
    struct Link {
        Graph::Edge edge;
        double score = 1;
        bool isApproximate = false;
        bool isCrisp = true;
        bool isInCycle = false;
    };

    /// The equivalence classes of the crisp order, as indices into OrderMatrix::words.
    std::vector<std::vector<std::size_t>> nodes;
    std::vector<Link> links;
};

/// Reduces the crisp order if `threshold` is 1, otherwise the relation score ≥ `threshold`. That relation
/// need be neither transitive nor acyclic, so a link is removed only if the remaining links imply it.
HasseDiagram buildHasseDiagram(const OrderMatrix& matrix, double threshold);

} // namespace loewner
