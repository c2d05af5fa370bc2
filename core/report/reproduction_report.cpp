#include "core/report/reproduction_report.h"

#include "core/base/input_file.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/report/model_report.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

namespace loewner {
namespace {

std::string formatReproducedCell(const std::optional<ReproducedCell>& cell) {
    if (!cell || !cell->value) {
        return "–";
    }
    return std::format("{:.3f}{}{}", *cell->value, cell->isAbovePublishedBaseline ? "*" : "",
                       cell->isAbovePairedBaseline ? "+" : "");
}

std::string formatArgumentSource(const ReproductionResult::ArgumentSource& source) {
    if (source.path.empty()) {
        return "Missing: counts of verbs' arguments. The paper's, from ukWaC, are not in the catalogue; load "
               "your own with --arguments.";
    }
    return std::format("Verbs: {}, minimum count {}.", getFileName(source.path), source.minCount);
}

/// The provenance of each model that was used, with the titles of its rows.
std::vector<std::string> formatModelUsages(const ReproductionResult& result) {
    std::vector<std::string> notes;
    for (const auto& [provenance, rowIndices] : result.modelUsages) {
        std::vector<std::string> titles;
        titles.reserve(rowIndices.size());
        for (const std::size_t rowIndex : rowIndices) {
            titles.push_back(std::format("“{}”", result.table->rows[rowIndex].title));
        }
        notes.push_back(std::format("For {}. {}", formatList(titles), formatProvenance(provenance)));
    }
    return notes;
}

} // namespace

std::vector<std::string> formatReproductionNotes(const ReproductionResult& result) {
    std::vector<std::string> notes;
    if (std::ranges::contains(result.table->rows, PublishedTable::Baseline::PublishedValue,
                              &PublishedTable::Row::baseline)) {
        notes.emplace_back(
            "* above KS2016 best, on KS2016 itself; + above Addition. Both by t-tests on 100 bootstrap "
            "values with Bonferroni's correction, p < 0.01, which overstates significance.");
    }
    std::set<std::string> fileNotes;
    for (const std::string& fileName : result.missingFileNames) {
        fileNotes.insert(
            std::format("Missing: {}. {}", fileName, formatDownloadHint(fileName, result.dataDirectory)));
    }
    for (const auto& [fileName, publishedFileName] : result.substitutions) {
        fileNotes.insert(
            std::format("{} is used instead of {}, so its values are not comparable with the published ones.",
                        fileName, publishedFileName));
    }
    if (result.argumentSource) {
        fileNotes.insert(formatArgumentSource(*result.argumentSource));
    }
    notes.append_range(fileNotes);
    return notes;
}

ResultTable buildReproductionTable(const ReproductionResult& result) {
    ResultTable table{.header = {"Model"}, .notes = {result.table->title}};
    table.notes.append_range(formatModelUsages(result));
    table.notes.append_range(formatReproductionNotes(result));
    for (const PublishedTable::Column& column : result.table->columns) {
        table.header.insert(table.header.end(), {column.title + " ours", column.title + " published"});
    }
    for (const auto& [publishedRow, cells] : std::views::zip(result.table->rows, result.rows)) {
        std::vector<CellValue>& row = table.rows.emplace_back(1, publishedRow.title);
        for (const auto& [cell, publishedValue] : std::views::zip(cells, publishedRow.publishedValues)) {
            row.emplace_back(formatReproducedCell(cell));
            row.emplace_back(publishedValue);
        }
    }
    return table;
}

ResultTable buildCompactReproductionTable(const ReproductionResult& result) {
    ResultTable table = buildReproductionTable(result);
    for (std::size_t column = 2; column < table.header.size(); column += 2) {
        table.header[column] = "published";
        for (std::vector<CellValue>& row : table.rows) {
            row[column] = formatCell(row[column]);
        }
    }
    return table;
}

QJsonObject buildReproductionJson(const ReproductionResult& result) {
    const ResultTable table = buildReproductionTable(result);
    QJsonArray rows;
    for (const std::vector<CellValue>& row : table.rows) {
        QJsonArray cells;
        for (const CellValue& cell : row) {
            cells.append(std::visit([](const auto& value) { return json::toJson(value); }, cell));
        }
        rows.append(cells);
    }
    return {{"header", json::toJson(table.header)}, {"rows", rows}, {"notes", json::toJson(table.notes)}};
}

} // namespace loewner
