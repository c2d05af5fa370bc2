#include "core/report/comparison_report.h"
#include "ui/figures/rules_figure.h"
#include "ui/services/shared_comparison.h"
#include "ui/views/sentences/sentence_job.h"
#include "ui/views/view_factories.h"

namespace loewner {
namespace {

/// Omits the measures that are equal under all rules.
std::vector<ParameterChoice> getRuleDependentMeasureChoices() {
    std::vector<ParameterChoice> choices = getChoicesWithDefaultFirst(&RulesFigureOptions::measure);
    std::erase_if(choices,
                  [](const ParameterChoice& choice) { return getMeasure(choice.name)->ignoresComposition; });
    return choices;
}

/// The scores under every rule. Clicking a rule selects it for the view, which does not affect this page.
class RulesPage : public View {
public:
    explicit RulesPage(WindowContext& context)
        : View(context, ViewId::Sentences,
               {.settings = {&PhraseSettings::premise, &PhraseSettings::conclusion,
                             &CompositionOptions::scaling, &RulesFigureOptions::measure}}) {
        QLayout* measureRow =
            createRow({createLabel("Measure"),
                       createComboBox(&RulesFigureOptions::measure, getRuleDependentMeasureChoices()),
                       {}});
        setContentLayouts(createRow({}),
                          createRow({{createColumn({{chartView_, 1}, measureRow}), 4}, {table_, 5}}));
        connect(chartView_, &FigureView::elementClicked, this,
                [this](const ElementId& id) { selectRule(id.name); });
        connect(table_, &ResultTableView::rowActivated, this,
                [this](std::size_t rowIndex) { selectRule(getRules()[rowIndex]->name); });
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return skipUnlessParsed(input, [this, input](const JobContext& job) {
            const PhraseComparison& comparison = input.comparison->getPhraseComparison(job);
            const FigureSpec spec = input.createComparisonFigureSpec("rules");
            // Called after every rule, including the last.
            const auto postResults = [&](const std::vector<RuleResult>& results) {
                Figure figure =
                    buildRulesFigure(results, comparison.getPremise(), comparison.getConclusion(), spec);
                job.postToGuiThread(
                    [this, figure = std::move(figure), table = buildRuleTable(results)] mutable {
                        chartView_->setFigure(std::move(figure));
                        table_->setTableData({std::move(table)});
                    });
            };
            compareUnderAllRules(comparison, job, postResults);
        });
    }

    void selectRule(const std::string& name) {
        editSettings("Change Rule", {{getDescriptor(&CompositionOptions::rule), name}});
    }

    FigureView* chartView_ = createFigureView("Rules chart");
    ResultTableView* table_ = createTableView("Rules");
};

} // namespace

View* createRulesPage(WindowContext& context) {
    return new RulesPage(context);
}

} // namespace loewner
