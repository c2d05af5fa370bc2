#include "ui/widgets/measure_rows.h"

#include "core/report/comparison_report.h"

namespace loewner {

ResultTableData buildMeasureRows(const ComparisonResult& comparison) {
    ResultTableData tableData{.table = buildMeasureTable(comparison)};
    for (const MeasureScore& score : comparison.forward) {
        tableData.tooltips.push_back(score.measure->formatHelp());
    }
    return tableData;
}

} // namespace loewner
