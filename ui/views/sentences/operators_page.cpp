#include "core/base/text.h"
#include "core/report/comparison_report.h"
#include "ui/figures/spectrum_figures.h"
#include "ui/services/shared_comparison.h"
#include "ui/views/sentences/sentence_job.h"
#include "ui/views/view_factories.h"
#include "ui/widgets/measure_rows.h"

namespace loewner {
namespace {

/// The spectra of the two composed operators and of their difference, with every measure.
class OperatorsPage : public View {
public:
    explicit OperatorsPage(WindowContext& context)
        : View(context, ViewId::Sentences,
               {.settings = getComparisonSettings({&SpectrumFigureOptions::isLogarithmic}),
                .usesPinnedWords = true}) {
        measureTable_->shrinkToContent();
        QLayout* figureColumn =
            createColumn({{createRow({{spectraView_, 1}, {differenceView_, 1}}), 1},
                          createRow({{remarksLabel_, 1},
                                     createCheckBox({&SpectrumFigureOptions::isLogarithmic, "Log axes"})})});
        setContentLayouts(createRow({}), createRow({{figureColumn, 1}, measureTable_}));
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return skipUnlessParsed(input, [this, input](const JobContext& job) {
            const PhraseComparison& comparison = input.comparison->getPhraseComparison(job);
            const ComparisonResult& result = input.comparison->getResult(job);
            const std::array spectra{
                computeSpectrum(comparison.getPremiseOperator(), result.premise.formatLabel()),
                computeSpectrum(comparison.getConclusionOperator(), result.conclusion.formatLabel())};
            std::vector<std::string> remarks = formatRemarks(*input.model, result);
            job.postToGuiThread(
                [this, remarks, rows = buildMeasureRows(result),
                 spectraFigure = buildSpectrumFigure(spectra, input.createComparisonFigureSpec("spectrum")),
                 differenceFigure =
                     buildDifferenceFigure(comparison, input.createComparisonFigureSpec("compare"))] mutable {
                    spectraView_->setFigure(std::move(spectraFigure));
                    differenceView_->setFigure(std::move(differenceFigure));
                    measureTable_->setTableData(std::move(rows));
                    showRemarks(remarks);
                });
            if (const std::optional<SizeEffect> sizeEffect =
                    estimateSizeEffect(comparison, result.answer.answer, job)) {
                remarks.push_back(formatSizeEffect(*sizeEffect, result));
                job.postToGuiThread([this, remarks] { showRemarks(remarks); });
            }
        });
    }

    void showRemarks(std::span<const std::string> remarks) {
        remarksLabel_->setText(toQString(joinStrings(remarks, " ")));
    }

    FigureView* spectraView_ = createFigureView("Spectra");
    FigureView* differenceView_ = createFigureView("Difference");
    ResultTableView* measureTable_ = createTableView("Measures");
    QLabel* remarksLabel_ = createParagraph("", LabelStyle::Warning);
};

} // namespace

View* createOperatorsPage(WindowContext& context) {
    return new OperatorsPage(context);
}

} // namespace loewner
