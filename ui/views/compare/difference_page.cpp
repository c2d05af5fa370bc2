#include "core/analysis/explanation.h"
#include "core/base/text.h"
#include "core/report/eigenvector_report.h"
#include "ui/figures/spectrum_figures.h"
#include "ui/services/shared_comparison.h"
#include "ui/views/view_factories.h"

#include <format>

namespace loewner {
namespace {

struct DifferencePageSettings {
    /// In the descending spectrum of B − A. If empty, the lowest eigenvalue is selected.
    std::optional<std::size_t> eigenvalueIndex;

    static const ParameterSchema<DifferencePageSettings>& getSchema() {
        static const ParameterSchema<DifferencePageSettings> schema{
            {&DifferencePageSettings::eigenvalueIndex, {.name = "direction", .valueName = "INDEX"}},
        };
        return schema;
    }
};

/// The spectrum of B − A, and the eigenvector of the selected negative eigenvalue.
class DifferencePage : public View {
public:
    explicit DifferencePage(WindowContext& context)
        : View(context, ViewId::Compare,
               {.settings = getComparisonSettings(
                    {&SpectrumFigureOptions::isLogarithmic, &DifferencePageSettings::eigenvalueIndex}),
                .usesPinnedWords = true}) {
        eigenvectorLabel_->setObjectName("eigenvector");
        QWidget* logCheckBox = createCheckBox({&SpectrumFigureOptions::isLogarithmic, "Signed log axis"});
        logCheckBox->setToolTip(formatTooltip("Shows small eigenvalues of either sign beside large ones"));
        setContentLayouts(createRow({}),
                          createColumn({{figureView_, 1}, createRow({{eigenvectorLabel_, 1}, logCheckBox})}));
        connect(figureView_, &FigureView::elementClicked, this, [this](const ElementId& id) {
            editSettingsWithoutUndo({{&DifferencePageSettings::eigenvalueIndex, id.index}});
        });
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            // Waits for the measures, so that the window is laid out and painted once for both.
            input.comparison->getResult(job);
            const PhraseComparison& comparison = input.comparison->getPhraseComparison(job);
            job.postToGuiThread([this, figure = buildDifferenceFigure(
                                           comparison, input.createComparisonFigureSpec("compare"))] mutable {
                figureView_->setFigure(std::move(figure));
                eigenvectorLabel_->clear();
            });
            job.throwIfCancelled();
            if (const std::optional<LabeledEigenvector> eigenvector = findViolatingEigenvector(
                    comparison,
                    parseSettingOrDefault(input.settings, &DifferencePageSettings::eigenvalueIndex))) {
                const QString text = toQString(std::format(
                    "The eigenvalue {} points along: {}. Click another negative one to select it.",
                    formatNumber(eigenvector->eigenvalue), formatEigenvectorLabel(*eigenvector)));
                job.postToGuiThread([this, text] { eigenvectorLabel_->setText(text); });
            }
        };
    }

    FigureView* figureView_ = createFigureView("Difference");
    QLabel* eigenvectorLabel_ = createParagraph();
};

} // namespace

View* createDifferencePage(WindowContext& context) {
    return new DifferencePage(context);
}

} // namespace loewner
