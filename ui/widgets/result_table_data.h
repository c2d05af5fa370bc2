#pragma once

#include "core/formats/result_table.h"

namespace loewner {

/// A table with annotations. Each list is either empty or has one element for each row.
struct ResultTableData {
    ResultTable table;
    /// The term that a row's context menu, double click and drag refer to.
    std::vector<std::string> words;
    std::vector<std::string> tooltips;
    /// The state of a check box in the first column.
    std::vector<bool> checkStates;
};

} // namespace loewner
