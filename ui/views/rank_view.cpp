#include "core/report/ranking_report.h"
#include "ui/views/missing_links_page.h"
#include "ui/views/view_factories.h"

#include <QTabWidget>

#include <format>
#include <ranges>

namespace loewner {
namespace {

ResultTableData buildRankingRows(const Model& model, std::span<const RankedWord> rankedWords,
                                 const Measure& measure) {
    ResultTableData rows{buildRankTable(rankedWords, measure)};
    rows.table.header.emplace_back("gloss");
    for (auto&& [rankedWord, cells] : std::views::zip(rankedWords, rows.table.rows)) {
        rows.words.push_back(createUnambiguousTerm(model.getLexicon(), rankedWord.word).formatText());
        cells.emplace_back(
            std::string(rankedWord.sense ? model.getLexicon().getDefinition(*rankedWord.sense) : ""));
    }
    return rows;
}

std::string formatRankingHeading(const Term& word, const RankOptions& options) {
    return std::format("{} {} “{}”", options.excludesListed ? "Unlisted words" : "Words",
                       options.searchesAbove ? "above" : "below", word.formatLabel());
}

class RankingPage : public View {
public:
    explicit RankingPage(WindowContext& context)
        : View(context, ViewId::Rank,
               {.settings = {&WordSettings::word, &RankOptions::searchesAbove, &RankOptions::excludesListed,
                             &RankOptions::measure, &RankOptions::maxResultCount,
                             &CompositionOptions::scaling}}) {
        setContentLayouts(
            createRow(
                {createComboBox(&RankOptions::searchesAbove,
                                {{"", "What is below"}, {"true", "What is above"}}),
                 {createWordField(&WordSettings::word), 1},
                 createLabel("by"),
                 createComboBox(&RankOptions::measure, getChoicesWithDefaultFirst(&RankOptions::measure)),
                 createComboBox(&RankOptions::maxResultCount,
                                {{"", "Top 20"}, {"50", "Top 50"}, {"200", "Top 200"}, {"1000", "Top 1000"}}),
                 createCheckBox(&RankOptions::excludesListed)}),
            createColumn(
                {createRow({{headingLabel_, 1}, createExportButton(table_)}),
                 {table_, 1},
                 createLabel("Click a word to compare it. Ties are ordered listed words first, then by "
                             "frequency.",
                             LabelStyle::Muted)}));
        connect(table_, &ResultTableView::rowActivated, this, &RankingPage::compareRankedWord);
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            const Model& model = *input.model;
            const Term word = parseTerm(model, input.getWord());
            const auto options = input.settings.parse<RankOptions>();
            const auto postRanking = [&](std::span<const RankedWord> rankedWords, const char* headingSuffix) {
                job.postToGuiThread([this, word, options, headingSuffix,
                                     rows = buildRankingRows(model, rankedWords, *options.measure)] mutable {
                    queryText_ = word.formatText();
                    searchesAbove_ = options.searchesAbove;
                    headingLabel_->setText(toQString(formatRankingHeading(word, options) + headingSuffix));
                    table_->setTableData(std::move(rows));
                });
            };
            const std::vector<RankedWord> rankedWords =
                rankWords(model, word, options, job,
                          [&](const auto& partialResult) { postRanking(partialResult, ", so far"); });
            postRanking(rankedWords, rankedWords.empty() ? ": none" : "");
        };
    }

    void compareRankedWord(std::size_t rowIndex) {
        const std::string rankedText = table_->getTableData().words[rowIndex];
        getNavigator().showComparison(searchesAbove_ ? queryText_ : rankedText,
                                      searchesAbove_ ? rankedText : queryText_);
    }

    QLabel* headingLabel_ = new HeadingLabel;
    ResultTableView* table_ = createTableView("Ranking");
    // The query of the displayed rows, which may be older than the settings.
    std::string queryText_;
    bool searchesAbove_ = false;
};

class RankView : public View {
public:
    explicit RankView(WindowContext& context) : View(context, ViewId::Rank) {
        setContentLayouts(createRow({}), createColumn({createPageTabs({
                                             {"search", "Search", new RankingPage(context)},
                                             {"links", "Missing links", createMissingLinksPage(context)},
                                         })}));
    }
};

} // namespace

View* createRankView(WindowContext& context) {
    return new RankView(context);
}

} // namespace loewner
