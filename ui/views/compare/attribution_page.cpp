#include "core/analysis/attribution.h"
#include "core/base/text.h"
#include "core/report/comparison_report.h"
#include "ui/services/shared_comparison.h"
#include "ui/views/view_factories.h"

#include <format>

namespace loewner {
namespace {

/// A checkable table of instances, with the position of the word that each row belongs to.
struct AttributionRows {
    struct WordPosition {
        Direction side = Forward;
        NodeId nodeId = 0;
    };

    ResultTableData data;
    std::vector<WordPosition> wordPositions;

    /// `cells` follow the lemma. Missing ones are undefined values.
    void addRow(const ViolationAttribution& attribution, const std::string& lemma, bool isIncluded,
                std::vector<CellValue> cells = {}) {
        cells.insert(cells.begin(), formatLemma(lemma));
        cells.resize(data.table.header.size(), std::nullopt);
        data.table.rows.push_back(std::move(cells));
        data.words.push_back(lemma);
        data.checkStates.push_back(isIncluded);
        data.tooltips.push_back(
            std::format("An instance of “{}”. Uncheck it to exclude it.\n% of E: its fraction of Σ p vᵀEv.\n"
                        "% outside: the fraction of its squared length in the negative eigenspace of B − A.",
                        attribution.specific.formatLabel()));
        wordPositions.push_back({attribution.side, attribution.nodeId});
    }
};

struct AttributionContent {
    /// As typed, indexed by Direction.
    std::array<Phrase, 2> phrases;
    std::vector<std::string> summaryLines;
    AttributionRows violatingRows{{{.header = {"violating instance", "% of E", "% outside"}}}};
    AttributionRows sharedRows{{{.header = {"shared"}}}};
};

AttributionContent buildAttributionContent(const SharedComparison& shared, const TaskContext& context) {
    const PhraseComparison& comparison = shared.getPhraseComparison(context);
    comparison.requireDenseOperators("The attribution");
    AttributionContent content{.phrases = shared.getAnswer().phrases};
    for (const ViolationAttribution& attribution : attributeViolations(comparison, context)) {
        content.summaryLines.push_back(formatAttribution(attribution));
        for (const std::string& lemma : attribution.specific.excludedInstances) {
            content.violatingRows.addRow(attribution, lemma, false);
        }
        for (const auto& [lemma, errorFraction, outsideFraction] : attribution.contributions) {
            content.violatingRows.addRow(attribution, lemma, true,
                                         {100 * errorFraction, 100 * outsideFraction});
        }
        for (const std::string& lemma : attribution.sharedLemmas) {
            content.sharedRows.addRow(attribution, lemma, true);
        }
    }
    if (content.summaryLines.empty()) {
        content.summaryLines = {"No word of one phrase has a different counterpart in the other."};
    }
    return content;
}

class AttributionPage : public View {
public:
    explicit AttributionPage(WindowContext& context)
        : View(context, ViewId::Compare, {.settings = getComparisonSettings()}) {
        summaryLabel_->setObjectName("attribution");
        setContentLayouts(
            createRow({}),
            createColumn({summaryLabel_, {createRow({{violatingTable_, 2}, {sharedTable_, 1}}), 1}}));
        connect(violatingTable_, &ResultTableView::rowToggled, this,
                [this](std::size_t rowIndex, bool isChecked) {
                    setInstanceIncluded(content_.violatingRows, rowIndex, isChecked);
                });
        connect(sharedTable_, &ResultTableView::rowToggled, this,
                [this](std::size_t rowIndex, bool isChecked) {
                    setInstanceIncluded(content_.sharedRows, rowIndex, isChecked);
                });
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            job.postToGuiThread([this, content = buildAttributionContent(*input.comparison, job)] mutable {
                content_ = std::move(content);
                summaryLabel_->setText(toQString(joinStrings(content_.summaryLines, "\n")));
                violatingTable_->setTableData(content_.violatingRows.data);
                sharedTable_->setTableData(content_.sharedRows.data);
            });
        };
    }

    void setInstanceIncluded(const AttributionRows& rows, std::size_t rowIndex, bool isIncluded) {
        const auto [side, nodeId] = rows.wordPositions[rowIndex];
        const std::string& lemma = rows.data.words[rowIndex];
        const Phrase& typed = content_.phrases[side];
        const Phrase phrase = replaceTerm(
            typed, nodeId, typed.tree[nodeId].term.value().setInstanceIncluded(lemma, isIncluded));
        editSettings((isIncluded ? "Include " : "Exclude ") + toQString(lemma),
                     {{side == Forward ? &PhraseSettings::premise : &PhraseSettings::conclusion,
                       phrase.formatText()}});
    }

    QLabel* summaryLabel_ = createParagraph();
    ResultTableView* violatingTable_ = createTableView("Violating instances");
    ResultTableView* sharedTable_ = createTableView("Shared instances");
    AttributionContent content_;
};

} // namespace

View* createAttributionPage(WindowContext& context) {
    return new AttributionPage(context);
}

} // namespace loewner
