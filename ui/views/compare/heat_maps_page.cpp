#include "ui/figures/matrix_figures.h"
#include "ui/services/shared_comparison.h"
#include "ui/views/view_factories.h"

namespace loewner {
namespace {

class HeatMapsPage : public View {
public:
    explicit HeatMapsPage(WindowContext& context)
        : View(context, ViewId::Compare, {.settings = getComparisonSettings(), .usesPinnedWords = true}) {
        setContentLayouts(createRow({}), createColumn({figureView_}));
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            Figure figure = buildHeatMapsFigure(input.comparison->getPhraseComparison(job),
                                                input.createComparisonFigureSpec("heatmaps"));
            job.postToGuiThread(
                [this, figure = std::move(figure)] mutable { figureView_->setFigure(std::move(figure)); });
        };
    }

    FigureView* figureView_ = createFigureView("Heat maps");
};

} // namespace

View* createHeatMapsPage(WindowContext& context) {
    return new HeatMapsPage(context);
}

} // namespace loewner
