#include "core/report/scored_table_report.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/report/power_report.h"
#include "core/report/score_report.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace loewner {
namespace {

bool isScoredRowApproximate(const ScoredTable& result, std::size_t itemIndex) {
    return std::ranges::any_of(result.scoredPairs.scores, [&](const std::vector<PairScore>& scores) {
        return scores[itemIndex].isApproximate;
    });
}

std::size_t countApproximateRows(const ScoredTable& result) {
    return std::ranges::count_if(
        std::views::iota(0UZ, result.pairs.items.size()),
        [&](std::size_t itemIndex) { return isScoredRowApproximate(result, itemIndex); });
}

/// A spreadsheet may have rounded the input.
bool equalsInputCell(const CellValue& value, const CellValue& inputCell) {
    constexpr double relativeTolerance = 1e-6;
    const auto* number = std::get_if<std::optional<double>>(&value);
    const auto* text = std::get_if<std::string>(&inputCell);
    if (!number || !text) {
        return value == inputCell;
    }
    const std::optional<double> inputNumber = parseNumber<double>(*text);
    if (!*number || !inputNumber) {
        return !*number && text->empty();
    }
    return *inputNumber == **number ||
           std::abs(*inputNumber - **number) <= relativeTolerance * std::max(1.0, std::abs(*inputNumber));
}

/// `getCell` takes a row index.
void appendUniqueColumn(ResultTable& table, const std::string& heading,
                        const std::function<CellValue(std::size_t)>& getCell) {
    const auto index = std::ranges::find(table.header, heading) - table.header.begin();
    const bool isDuplicate = index < std::ssize(table.header);
    table.header.push_back(heading);
    for (const auto& [rowIndex, row] : std::views::enumerate(table.rows)) {
        row.push_back(getCell(rowIndex));
    }
    if (!isDuplicate) {
        return;
    }
    if (std::ranges::all_of(table.rows,
                            [&](const auto& row) { return equalsInputCell(row.back(), row[index]); })) {
        table.header.erase(table.header.begin() + index);
        for (std::vector<CellValue>& row : table.rows) {
            row.erase(row.begin() + index);
        }
        return;
    }
    // It may hold the user's own ratings, such as "similarity".
    std::string newHeading = heading + "_input";
    for (int number = 2; std::ranges::contains(table.header, newHeading); ++number) {
        newHeading = std::format("{}_input{}", heading, number);
    }
    table.header[index] = newHeading;
}

} // namespace

std::string formatUnknownPhrases(std::span<const std::string> unknownPhrases) {
    constexpr std::size_t maxListedCount = 12;
    if (unknownPhrases.empty()) {
        return "";
    }
    const std::size_t listedCount = std::min(maxListedCount, unknownPhrases.size());
    return std::format(" Unknown ({}): {}{}", formatInteger(unknownPhrases.size()),
                       joinStrings(unknownPhrases.first(listedCount), ", "),
                       listedCount < unknownPhrases.size() ? ", …" : ".");
}

std::string formatCoverage(const ScoredTable& result) {
    return result.pairs.report.formatSummary() + formatUnknownPhrases(result.scoredPairs.unknownPhrases) +
           formatApproximateCount(countApproximateRows(result));
}

ResultTable buildScoreTable(const ScoredTable& result) {
    std::size_t inputColumnCount = result.inputHeader.size();
    for (const Cells& cells : result.inputRows) {
        inputColumnCount = std::max(inputColumnCount, cells.size());
    }
    ResultTable table{.header = result.inputHeader};
    table.header.resize(inputColumnCount);
    for (const Cells& cells : result.inputRows) {
        table.rows.emplace_back(cells.begin(), cells.end()).resize(inputColumnCount);
    }
    for (const auto& [measure, scores] : std::views::zip(result.measures, result.scoredPairs.scores)) {
        appendUniqueColumn(table, measure->name, [&](std::size_t row) { return scores[row].forward; });
    }
    if (!result.answers.empty()) {
        appendUniqueColumn(table, "answer", [&](std::size_t row) {
            return std::string(getAnswerName(result.answers[row].answer));
        });
    }
    if (countApproximateRows(result) > 0) {
        appendUniqueColumn(table, "approximate", [&](std::size_t row) {
            return isScoredRowApproximate(result, row) ? "yes" : "no";
        });
    }
    return table;
}

QJsonObject buildScoreJson(const ScoredTable& result) {
    QJsonArray rows;
    for (const auto& [itemIndex, item] : std::views::enumerate(result.pairs.items)) {
        QJsonObject row{{"a", json::toJson(item.a)}, {"b", json::toJson(item.b)}};
        for (const auto& [measure, scores] : std::views::zip(result.measures, result.scoredPairs.scores)) {
            row[QString::fromStdString(measure->name)] = scoreToJson(*measure, scores[itemIndex].forward);
        }
        if (!result.answers.empty()) {
            const auto& [answer, relation] = result.answers[itemIndex];
            row["answer"] = json::toJson(getAnswerName(answer));
            if (relation) {
                row["relation"] = json::toJson(getRelationName(*relation));
            }
        }
        if (result.composition.power > 1) {
            row["approximate"] = isScoredRowApproximate(result, itemIndex);
        }
        rows.append(row);
    }
    return {{"rows", rows},
            {"power", result.composition.power},
            {"unknown", json::toJson(result.scoredPairs.unknownPhrases)}};
}

} // namespace loewner
