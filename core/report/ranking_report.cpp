#include "core/report/ranking_report.h"

#include "core/base/json.h"

#include <algorithm>

namespace loewner {

ResultTable buildRankTable(std::span<const RankedWord> words, const Measure& measure) {
    ResultTable table{.header = {"word", measure.name, "listed", "instances"}};
    for (const RankedWord& word : words) {
        table.rows.push_back(
            {word.word, word.score, word.isListed ? "yes" : "no", static_cast<double>(word.instanceCount)});
    }
    if (std::ranges::any_of(words, [](const RankedWord& word) { return !word.synonyms.empty(); })) {
        table.header.emplace_back("synonyms");
        for (auto&& [word, cells] : std::views::zip(words, table.rows)) {
            cells.emplace_back(joinStrings(word.synonyms, ", "));
        }
    }
    return table;
}

QJsonObject rankingToJson(std::span<const RankedWord> words, const Measure& measure) {
    QJsonArray entries;
    for (const RankedWord& word : words) {
        entries.append(QJsonObject{{"word", json::toJson(word.word)},
                                   {"score", word.score},
                                   {"listed", word.isListed},
                                   {"instances", json::countToJson(word.instanceCount)},
                                   {"synonyms", json::toJson(word.synonyms)}});
    }
    return {{"words", entries}, {"measure", json::toJson(measure.name)}};
}

} // namespace loewner
