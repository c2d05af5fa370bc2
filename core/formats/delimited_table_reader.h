#pragma once

// The reader of all tabular input: pairs, phrases, taxonomies and counts. The caller specifies the columns,
// which are located by their headings, or else by their order and content.

#include "core/base/read_report.h"
#include "core/formats/delimited_text.h"
#include "core/formats/tagged_word.h"

#include <optional>
#include <span>

namespace loewner {

struct ColumnSpec {
    /// A Label is a boolean in any common spelling, or −1 for a reversed pair.
    enum ColumnType { Text, Number, Label, LabelOrNumber };

    /// The accepted headings, in lower case and without spaces or punctuation. Error messages use the first.
    /// Each also matches its plural, and itself followed by a generic noun: "Parent Term".
    std::vector<std::string_view> headings;
    ColumnType type = Text;
    /// An optional Text column is located only by its heading.
    bool isRequired = true;
    /// Whether its heading alone marks the first row as the header, provided that no cell of that row recurs.
    bool identifiesHeader = false;
};

/// A `columnIndex` refers to the caller's ColumnSpecs, and a `cellIndex` to the cells of a row in the file.
class DelimitedTableReader {
public:
    /// Keeps the rows that have every required cell. Throws an Error if there are none, or if the
    /// text is in another format, such as XML or prose.
    DelimitedTableReader(std::string_view text, std::string sourceName, std::vector<ColumnSpec> columns,
                         TaskContext context = {});
    static DelimitedTableReader readFile(const std::string& path, std::vector<ColumnSpec> columns,
                                         const TaskContext& context = {});

    std::size_t getRowCount() const { return rows_.size(); }
    std::size_t getLineNumber(std::size_t rowIndex) const { return rows_[rowIndex].lineNumber; }
    bool hasColumn(std::size_t columnIndex) const { return cellIndexByColumn_[columnIndex].has_value(); }
    std::optional<std::size_t> getCellIndex(std::size_t columnIndex) const {
        return cellIndexByColumn_[columnIndex];
    }
    /// Empty if the column or the cell is missing.
    const std::string& getText(std::size_t rowIndex, std::size_t columnIndex) const;
    /// The text, split if the cells of its column have part-of-speech suffixes: oak-n, run-v, red-j.
    TaggedWord getTaggedWord(std::size_t rowIndex, std::size_t columnIndex) const;
    std::optional<double> getNumber(std::size_t rowIndex, std::size_t columnIndex) const;

    /// The file's header row. Empty if it has none.
    const Cells& getHeader() const { return header_; }
    /// All the cells of a row, in file order.
    const Cells& getCells(std::size_t rowIndex) const { return rows_[rowIndex].cells; }
    /// The column's heading in the file, normalized like ColumnSpec::headings.
    std::string getHeading(std::size_t columnIndex) const;

    /// The rows that the reader skipped. The caller records each remaining row as used or skipped.
    ReadReport report;

private:
    /// Moves a header with known headings out of `rows_`. Returns false if there is none.
    bool extractKnownHeader();
    bool extractPartlyKnownHeader();
    void extractUnknownHeader();
    void locateColumnsByHeading();
    void locateColumnsByContent();
    /// Whether the majority of the sampled non-empty cells have that type.
    bool matchesColumnType(std::size_t cellIndex, ColumnSpec::ColumnType type) const;
    bool hasPosSuffixes(std::size_t cellIndex) const;
    void rejectThousandsSeparators(std::size_t columnIndex) const;
    void dropIncompleteRows();

    std::string sourceName_;
    TaskContext context_;
    std::vector<ColumnSpec> columns_;
    std::vector<std::optional<std::size_t>> cellIndexByColumn_;
    std::vector<bool> hasPosSuffixesByColumn_;
    Cells header_;
    std::vector<TextRow> rows_;
};

} // namespace loewner
