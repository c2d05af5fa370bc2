#pragma once

#include <map>
#include <string>
#include <vector>

namespace loewner {

/// The counts of used and skipped rows of an input file, with the reasons.
class ReadReport {
public:
    void addUsedRows(std::size_t rowCount = 1) { usedRowCount_ += rowCount; }
    void addSkippedRow(const std::string& reason, std::size_t lineNumber);
    void addNote(std::string note) { notes_.push_back(std::move(note)); }

    std::size_t getUsedRowCount() const { return usedRowCount_; }
    std::size_t getSkippedRowCount() const;

    /// "12 rows read, 10 used; 2 skipped: the label is missing (lines 3, 7)."
    std::string formatSummary() const;

private:
    struct SkippedRows {
        std::size_t count = 0;
        std::vector<std::size_t> firstLineNumbers;
    };

    std::size_t usedRowCount_ = 0;
    std::map<std::string, SkippedRows> skippedRowsByReason_;
    std::vector<std::string> notes_;
};

} // namespace loewner
