#include "ui/figures/overview_figure.h"
#include "ui/views/view_factories.h"

namespace loewner {
namespace {

class OverviewPage : public View {
public:
    explicit OverviewPage(WindowContext& context)
        : View(context, ViewId::Hierarchy,
               {.settings = {&WordSettings::word, &OverviewFigureOptions::root}, .usesPinnedWords = true}) {
        setContentLayouts(createRow({{createWordField(&OverviewFigureOptions::root, true), 1},
                                     {createLabel("Click to go to a word. Double-click to make it the root.",
                                                  LabelStyle::Muted),
                                      2}}),
                          createColumn({figureView_}));
        const auto selectNode = [this](const ElementId& id) {
            editSettings("Go to " + toQString(id.name), {{&WordSettings::word, id.name}});
        };
        connect(figureView_, &FigureView::elementClicked, this, selectNode);
        connect(figureView_, &FigureView::elementToggled, this, selectNode);
        connect(figureView_, &FigureView::elementActivated, this, [this](const ElementId& id) {
            editSettings("Change the subtree", {{&OverviewFigureOptions::root, id.name}});
        });
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            Figure figure =
                buildOverviewFigure(*input.model, input.createFigureSpec("overview", {input.getWord()}), job);
            job.postToGuiThread(
                [this, figure = std::move(figure)] mutable { figureView_->setFigure(std::move(figure)); });
        };
    }

    FigureView* figureView_ = createFigureView("Overview");
};

} // namespace

View* createOverviewPage(WindowContext& context) {
    return new OverviewPage(context);
}

} // namespace loewner
