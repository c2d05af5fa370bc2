#pragma once

#include "core/model/model.h"

namespace loewner {

/// One cell of an icicle plot. Its children are on the next level, and divide its width in proportion to
/// size.
struct IcicleCell {
    /// The text of its term, such as "dog.n.01".
    std::string id;
    std::string title;
    /// The number of lemmas at or below it.
    std::size_t size = 0;
    int level = 0;
    /// As fractions of the root's width.
    double start = 0;
    double width = 1;
    /// Whether it is on the path from the root to the word.
    bool isOnPath = false;
};

/// The subtree of `root`, by default the topmost ancestor of `word`, in breadth-first order. Cells too narrow
/// to be visible are omitted unless they are on the path to `word`.
std::vector<IcicleCell> buildIcicle(const Model& model, const Term& word, const std::optional<Term>& root,
                                    const TaskContext& context = {});

} // namespace loewner
