#include "core/base/text.h"
#include "ui/figures/plane_figures.h"
#include "ui/services/shared_comparison.h"
#include "ui/views/compare/shrink_slider.h"
#include "ui/views/view_factories.h"

#include <utility>

namespace loewner {
namespace {

/// Both operators in a plane. The shrink factor is not a dependency: it redraws the stored projection.
class EllipsesPage : public View {
public:
    explicit EllipsesPage(WindowContext& context)
        : View(context, ViewId::Compare,
               {.settings = getComparisonSettings({&PlaneOptions::axes}), .usesPinnedWords = true}) {
        setContentLayouts(
            createRow(
                {createTextField({&PlaneOptions::axes, "Plane: two words, or eigenvectors such as 1,3"})}),
            createColumn({{figureView_, 1}, createRow({createLabel(shrinkSetting_.label), {slider_, 1}})}));
        connect(slider_, &QSlider::valueChanged, this, [this] {
            const double k = slider_->getK();
            editSettings(shrinkSetting_.label,
                         {{*shrinkSetting_.descriptor, k < 1 ? formatNumber(k, 6) : ""}},
                         UndoMerging::Enabled);
        });
        addBinding([this](const ParameterValues& settings) {
            const QSignalBlocker blocker(slider_);
            slider_->setK(parseSettingOrDefault(settings, &EllipsesFigureOptions::shrinkFactor));
            if (std::exchange(shrinkText_, settings.getText(*shrinkSetting_.descriptor)) != shrinkText_) {
                updateFigure();
            }
        });
    }

private:
    struct Result {
        PlaneProjection projection;
        std::string premiseLabel;
        std::string conclusionLabel;
        FigureSpec spec;
    };

    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            const PhraseComparison& comparison = input.comparison->getPhraseComparison(job);
            Result result{.projection = projectOntoPlane(comparison, input.settings.parse<PlaneOptions>()),
                          .premiseLabel = comparison.getPremise().formatLabel(),
                          .conclusionLabel = comparison.getConclusion().formatLabel(),
                          .spec = input.createComparisonFigureSpec("ellipses")};
            job.postToGuiThread([this, result = std::move(result)] mutable {
                slider_->setMarkers(result.projection.kInPlane, result.projection.k);
                result_ = std::move(result);
                updateFigure();
            });
        };
    }

    void updateFigure() {
        if (!result_) {
            return;
        }
        const Result& result = *result_;
        FigureSpec spec = result.spec;
        spec.parameters.setText(shrinkSetting_.descriptor->name, shrinkText_);
        runAndReportErrors([&] {
            figureView_->setFigure(
                buildEllipsesFigure(result.projection, result.premiseLabel, result.conclusionLabel, spec));
        });
    }

    Setting shrinkSetting_ = &EllipsesFigureOptions::shrinkFactor;
    FigureView* figureView_ = createFigureView("Ellipses");
    ShrinkSlider* slider_ = new ShrinkSlider;
    std::optional<Result> result_;
    std::string shrinkText_;
};

} // namespace

View* createEllipsesPage(WindowContext& context) {
    return new EllipsesPage(context);
}

} // namespace loewner
