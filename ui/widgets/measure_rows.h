#pragma once

#include "ui/widgets/result_table_data.h"

namespace loewner {

struct ComparisonResult;

/// A row for each measure, with its score in both directions and its help text as the tooltip.
ResultTableData buildMeasureRows(const ComparisonResult& comparison);

} // namespace loewner
