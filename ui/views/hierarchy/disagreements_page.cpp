#include "core/report/hierarchy_report.h"
#include "ui/views/view_factories.h"

namespace loewner {
namespace {

ResultTableData buildDisagreementRows(std::span<const Disagreement> disagreements) {
    ResultTableData rows{buildDisagreementTable(disagreements)};
    for (const Disagreement& disagreement : disagreements) {
        rows.words.push_back(disagreement.hyponym);
    }
    return rows;
}

class DisagreementsPage : public View {
public:
    explicit DisagreementsPage(WindowContext& context)
        : View(context, ViewId::Hierarchy, {.settings = {&WordSettings::word}}) {
        QLabel* description = createParagraph(
            "Where the operators and the source differ around this word. For a listed link, fit is computed "
            "without the lower word's instances. Click a row to compare the two words.",
            LabelStyle::Muted);
        setContentLayouts(createRow({{description, 1}, createExportButton(table_)}), createColumn({table_}));
        connect(table_, &ResultTableView::rowActivated, this, [this](std::size_t rowIndex) {
            getNavigator().showComparison(disagreements_[rowIndex].hyponym,
                                          disagreements_[rowIndex].hypernym);
        });
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            const Model& model = *input.model;
            const auto postDisagreements = [&](const std::vector<Disagreement>& disagreements) {
                job.postToGuiThread([this, disagreements] {
                    disagreements_ = disagreements;
                    table_->setTableData(buildDisagreementRows(disagreements));
                });
            };
            postDisagreements(
                findDisagreements(model, parseTerm(model, input.getWord()), job, postDisagreements));
        };
    }

    ResultTableView* table_ = createTableView("Disagreements");
    /// One for each row of `table_`.
    std::vector<Disagreement> disagreements_;
};

} // namespace

View* createDisagreementsPage(WindowContext& context) {
    return new DisagreementsPage(context);
}

} // namespace loewner
