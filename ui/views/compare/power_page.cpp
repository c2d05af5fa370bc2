#include "ui/views/compare/power_page.h"

#include "ui/figures/power_figures.h"
#include "ui/services/shared_comparison.h"
#include "ui/views/power_slider.h"

#include <algorithm>
#include <utility>

namespace loewner {
namespace {

std::vector<Setting> getSettingsOfAllPowers() {
    std::vector<Setting> settings = getComparisonSettings();
    std::erase_if(settings, [](const Setting& setting) {
        return setting.descriptor == &getDescriptor(&CompositionOptions::power);
    });
    return settings;
}

/// The power is not a dependency: the job computes every power, and a change only redraws the stored curve.
class PowerPage : public View {
public:
    explicit PowerPage(WindowContext& context)
        : View(context, ViewId::Compare, {.settings = getSettingsOfAllPowers(), .usesPinnedWords = true}) {
        setContentLayouts(createRow({}), createRow({{curveView_, 3}, {containmentView_, 2}}));
        addBinding([this](const ParameterValues& settings) {
            if (std::exchange(power_, parseSettingOrDefault(settings, &CompositionOptions::power)) !=
                power_) {
                updateFigures();
            }
        });
        connect(curveView_, &FigureView::elementClicked, this,
                [this](const ElementId& id) { selectPower(static_cast<double>(id.index)); });
        connect(curveView_, &FigureView::elementDragged, this,
                [this](const ElementId&, QPointF position) { selectPower(position.x()); });
    }

private:
    struct Result {
        PowerCurve curve;
        FigureSpec spec;
    };

    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            const PhraseComparison& comparison = input.comparison->getPhraseComparison(job);
            const FigureSpec spec = input.createComparisonFigureSpec("power");
            computePowerCurve(comparison, job, [&](const PowerCurve& curve) {
                job.postToGuiThread([this, result = Result{curve, spec}] {
                    result_ = result;
                    updateFigures();
                });
            });
        };
    }

    void selectPower(double position) {
        const int power = qRound(std::clamp<double>(position, 1, maxTensorPower));
        editSettings("Change Power", {{&CompositionOptions::power, power}}, UndoMerging::Enabled);
    }

    void updateFigures() {
        if (!result_) {
            return;
        }
        FigureSpec spec = result_->spec;
        spec.parameters.set(&CompositionOptions::power, power_);
        curveView_->setFigure(buildPowerFigure(result_->curve, spec));
        spec.kind = "containment";
        containmentView_->setFigure(buildContainmentFigure(result_->curve, spec));
    }

    FigureView* curveView_ = createFigureView("Powers");
    FigureView* containmentView_ = createFigureView("Containment");
    std::optional<Result> result_;
    int power_ = 1;
};

} // namespace

View* createPowerPage(WindowContext& context) {
    return new PowerPage(context);
}

QWidget* createPowerControl(WindowContext& context) {
    return createContainer(
        createRow({createLabel("Power"),
                   new PowerSlider(context, ViewId::Compare, {{&PageSettings::pageKey, powerPageKey}})}));
}

} // namespace loewner
