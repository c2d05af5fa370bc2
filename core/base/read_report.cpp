#include "core/base/read_report.h"

#include "core/base/text.h"

#include <format>

namespace loewner {

void ReadReport::addSkippedRow(const std::string& reason, std::size_t lineNumber) {
    constexpr std::size_t maxListedLineCount = 4;
    SkippedRows& skippedRows = skippedRowsByReason_[reason];
    if (++skippedRows.count <= maxListedLineCount) {
        skippedRows.firstLineNumbers.push_back(lineNumber);
    }
}

std::size_t ReadReport::getSkippedRowCount() const {
    std::size_t rowCount = 0;
    for (const auto& [reason, skippedRows] : skippedRowsByReason_) {
        rowCount += skippedRows.count;
    }
    return rowCount;
}

std::string ReadReport::formatSummary() const {
    std::string summary =
        std::format("{} read, {} used", formatCount(usedRowCount_ + getSkippedRowCount(), "row"),
                    formatInteger(usedRowCount_));
    for (const auto& [reason, skippedRows] : skippedRowsByReason_) {
        const auto& [count, lineNumbers] = skippedRows;
        // {:n} formats a range without its brackets.
        summary += std::format("; {} skipped: {} (line{} {:n}{})", formatInteger(count), reason,
                               count > 1 ? "s" : "", lineNumbers, count > lineNumbers.size() ? ", …" : "");
    }
    return summary + (notes_.empty() ? "." : ". " + joinStrings(notes_, " "));
}

} // namespace loewner
