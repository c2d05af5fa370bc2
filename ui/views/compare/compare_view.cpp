#include "core/base/error.h"
#include "core/report/answer_report.h"
#include "core/report/comparison_report.h"
#include "ui/services/shared_comparison.h"
#include "ui/views/compare/power_page.h"
#include "ui/views/view_factories.h"
#include "ui/widgets/entailment_card.h"
#include "ui/widgets/measure_rows.h"

#include <QTabWidget>

namespace loewner {
namespace {

class CompareView : public View {
public:
    explicit CompareView(WindowContext& context)
        : View(context, ViewId::Compare, {.settings = getComparisonSettings()}) {
        measureTable_->shrinkToContent();
        ruleComboBox_->hide();
        QWidget* pageTabs = createPageTabs({
            {"spectrum", "Spectrum", createDifferencePage(context)},
            {powerPageKey, "Powers", createPowerPage(context)},
            {"blame", "Attribution", createAttributionPage(context)},
            {"ellipses", "Ellipses", createEllipsesPage(context)},
            {"heat_maps", "Heat maps", createHeatMapsPage(context)},
        });
        setContentLayouts(createRow({createLabel("Is"),
                                     {createWordField(&PhraseSettings::premise), 1},
                                     createLabel("a kind of"),
                                     {createWordField(&PhraseSettings::conclusion), 1},
                                     createPhraseSwapButton("⇄", "Swap A and B"),
                                     createCheckBox(&SenseSettings::usesAllSenses),
                                     createPowerControl(context),
                                     ruleComboBox_}),
                          createColumn({entailmentCard_, {createRow({{pageTabs, 1}, measureTable_}), 1}}));
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            const Model& model = *input.model;
            const bool isWordPair = input.comparison->getAnswer(job).wordRelation.has_value();
            const auto updateRuleControl = [this, isWordPair] { ruleComboBox_->setVisible(!isWordPair); };
            try {
                input.comparison->getResult(job);
            } catch (const Error&) {
                // The message may ask for another rule.
                job.postToGuiThread(updateRuleControl);
                throw;
            }
            const ComparisonResult& result = input.comparison->getResult(job);
            job.postToGuiThread([this, updateRuleControl, report = buildAnswerReport(model, result),
                                 remarks = formatRemarks(model, result),
                                 rows = buildMeasureRows(result)] mutable {
                entailmentCard_->setEntailment(report, remarks);
                measureTable_->setTableData(std::move(rows));
                updateRuleControl();
            });
            if (!result.answer.hasOperators) {
                return;
            }
            if (const std::optional<SizeEffect> sizeEffect = estimateSizeEffect(
                    input.comparison->getPhraseComparison(job), result.answer.answer, job)) {
                job.postToGuiThread([this, remark = formatSizeEffect(*sizeEffect, result)] {
                    entailmentCard_->addRemark(remark);
                });
            }
        };
    }

    QWidget* ruleComboBox_ =
        createComboBox(&CompositionOptions::rule, getChoicesWithDefaultFirst(&CompositionOptions::rule));
    EntailmentCard* entailmentCard_ = new EntailmentCard;
    ResultTableView* measureTable_ = createTableView("Measures");
};

} // namespace

View* createCompareView(WindowContext& context) {
    return new CompareView(context);
}

} // namespace loewner
