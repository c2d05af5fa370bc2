#include "core/report/members_report.h"
#include "ui/figures/diagram_figures.h"
#include "ui/figures/figure_style.h"
#include "ui/render/drawing_canvas.h"
#include "ui/services/shared_comparison.h"
#include "ui/views/sentences/sentence_job.h"
#include "ui/views/view_factories.h"

namespace loewner {
namespace {

/// The diagram of one phrase, in the color that the phrase has in `stepSpec`.
FigureSpec createSideDiagramSpec(const ViewInput& input, const FigureSpec& stepSpec, Direction side) {
    const std::vector<int> colorIndices = stepSpec.parameters.get(&FigureStyleOptions::colorIndices);
    FigureSpec spec = input.createFigureSpec("diagram", {stepSpec.arguments[side]});
    spec.parameters.set(&FigureStyleOptions::colorIndices,
                        {colorIndices.empty() ? static_cast<int>(side) : colorIndices[side]});
    return spec;
}

/// Both string diagrams, and the operator at the selected derivation node.
class DiagramPage : public View {
public:
    explicit DiagramPage(WindowContext& context)
        : View(context, ViewId::Sentences,
               {.settings =
                    getComparisonSettings({&DiagramFigureOptions::isDoubled, &StepFigureOptions::step}),
                .usesPinnedWords = true}) {
        formulaLabel_->setObjectName("formula");
        membersLabel_->setObjectName("members");
        QLayout* stepColumn = createColumn(
            {{stepView_, 1}, formulaLabel_, membersLabel_, createCheckBox(&DiagramFigureOptions::isDoubled)});
        setContentLayouts(createRow({}),
                          createRow({{createColumn({diagramViews_[Forward], diagramViews_[Backward]}), 2},
                                     {stepColumn, 1}}));
        for (const Direction side : bothDirections) {
            const auto selectStep = [this, side](const ElementId& id) {
                editSettingsWithoutUndo({{&StepFigureOptions::step, toDerivationSelector(id, side)}});
            };
            connect(diagramViews_[side], &FigureView::elementClicked, this, selectStep);
            connect(diagramViews_[side], &FigureView::elementActivated, this, selectStep);
        }
    }

private:
    static constexpr int memberCount = 6;

    JobFunction createJob(const ViewInput& input) override {
        return skipUnlessParsed(input, [this, input](const JobContext& job) {
            const PhraseComparison& comparison = input.comparison->getPhraseComparison(job);
            const DerivationSelector step = parseSettingOrDefault(input.settings, &StepFigureOptions::step);
            FigureSpec stepSpec = input.createComparisonFigureSpec("step");
            stepSpec.parameters.set(&StepFigureOptions::step, step);
            for (const Direction side : bothDirections) {
                Figure figure = buildDiagramFigure(comparison.getPremise(side),
                                                   createSideDiagramSpec(input, stepSpec, side));
                job.postToGuiThread([this, side, step, figure = std::move(figure)] mutable {
                    diagramViews_[side]->setFigure(std::move(figure));
                    static_cast<DrawingCanvas*>(diagramViews_[side]->getCanvas())
                        ->selectElement(side == step.side ? toElementId(step) : ElementId());
                });
            }
            const DerivationNode& node = findDerivationNode(comparison, step);
            job.postToGuiThread(
                [this, formula = node.formula, figure = buildStepFigure(comparison, stepSpec)] mutable {
                    stepView_->setFigure(std::move(figure));
                    formulaLabel_->setText(toQString(formula));
                    membersLabel_->setText("…");
                });
            const MemberOptions options{.maxMemberCount = memberCount,
                                        .composition = comparison.getComposition()};
            const MemberList members =
                findMembers(*input.model, comparison.getPremise(step.side), options, step, job);
            job.postToGuiThread(
                [this, text = formatMembersSummary(members)] { membersLabel_->setText(toQString(text)); });
        });
    }

    /// Indexed by Direction.
    std::array<FigureView*, 2> diagramViews_{createFigureView("Premise diagram"),
                                             createFigureView("Conclusion diagram")};
    FigureView* stepView_ = createFigureView("Step");
    QLabel* formulaLabel_ = createParagraph("", LabelStyle::Formula);
    QLabel* membersLabel_ = createParagraph("", LabelStyle::Muted);
};

} // namespace

View* createDiagramPage(WindowContext& context) {
    return new DiagramPage(context);
}

} // namespace loewner
