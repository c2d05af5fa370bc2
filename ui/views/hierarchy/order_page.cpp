#include "core/analysis/profile.h"
#include "core/base/text.h"
#include "core/hierarchy/neighbors.h"
#include "ui/figures/figure_style.h"
#include "ui/figures/order_figures.h"
#include "ui/views/power_slider.h"
#include "ui/views/view_factories.h"

#include <QSlider>

#include <algorithm>
#include <utility>

namespace loewner {
namespace {

enum class OrderedWordSet { Children, PinnedWords };

std::vector<ParameterChoice> getEnumChoices(OrderedWordSet) {
    return {{"children", "The word and its children"}, {"shelf", "Pinned words"}};
}

struct OrderPageSettings {
    OrderedWordSet wordSet = OrderedWordSet::Children;

    static const ParameterSchema<OrderPageSettings>& getSchema() {
        static const ParameterSchema<OrderPageSettings> schema{
            {&OrderPageSettings::wordSet, {.name = "of", .valueName = "SET", .label = "Words"}},
        };
        return schema;
    }
};

/// Omits the words that have no operator.
std::vector<std::string> getOrderedWords(const ViewInput& input, OrderedWordSet wordSet) {
    const Model& model = *input.model;
    std::vector<std::string> words = wordSet == OrderedWordSet::PinnedWords
                                         ? input.getPinnedTexts()
                                         : getMainSenseWithChildren(model, parseTerm(model, input.getWord()));
    std::erase_if(words, [&](const std::string& word) { return !hasOperator(model, word); });
    return words;
}

/// The Hasse diagram and the score matrix of a set of words. The threshold is not a dependency: it redraws
/// the diagram from the stored scores.
class OrderPage : public View {
public:
    explicit OrderPage(WindowContext& context)
        : View(context, ViewId::Hierarchy,
               {.settings = {&WordSettings::word, &OrderPageSettings::wordSet, &OrderOptions::measure,
                             &CompositionOptions::scaling, &CompositionOptions::power},
                .usesPinnedWords = true}) {
        slider_->setAccessibleName(thresholdSetting_.label);
        slider_->setRange(0, sliderStepCount);
        thresholdLabel_->setMinimumWidth(60);
        setContentLayouts(createRow({createComboBox(&OrderPageSettings::wordSet),
                                     createComboBox(&OrderOptions::measure,
                                                    getChoicesWithDefaultFirst(&OrderOptions::measure)),
                                     createLabel(thresholdSetting_.label),
                                     {slider_, 1},
                                     thresholdLabel_,
                                     createLabel("Power"),
                                     new PowerSlider(context, ViewId::Hierarchy)}),
                          createRow({{hasseView_, 1}, {matrixView_, 1}}));
        connect(slider_, &QSlider::valueChanged, this, [this] {
            editSettings("Change the threshold", {{*thresholdSetting_.descriptor, formatSliderValue("")}},
                         UndoMerging::Enabled);
        });
        addBinding([this](const ParameterValues& settings) { applyThreshold(settings); });
        connect(hasseView_, &FigureView::elementClicked, this, [this](const ElementId& id) {
            if (id.kind == ElementKind::Link) {
                compareWords(id.name, id.parentName);
            }
        });
        connect(hasseView_, &FigureView::elementActivated, this, [this](const ElementId& id) {
            if (id.kind == ElementKind::Node) {
                getNavigator().selectWord(id.name);
            }
        });
        connect(matrixView_, &FigureView::elementClicked, this, [this](const ElementId& id) {
            if (result_) {
                const std::vector<Term>& words = result_->matrix.words;
                compareWords(words[id.index].formatText(), words[id.columnIndex].formatText());
            }
        });
    }

private:
    static constexpr int sliderStepCount = 100;

    struct Result {
        OrderMatrix matrix;
        FigureSpec hasseSpec;
    };

    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            const OrderedWordSet wordSet = parseSettingOrDefault(input.settings, &OrderPageSettings::wordSet);
            const FigureSpec matrixSpec = input.createFigureSpec("order", getOrderedWords(input, wordSet));
            Result result{computeSpecOrderMatrix(*input.model, matrixSpec, job),
                          input.createFigureSpec("hasse", matrixSpec.arguments)};
            if (wordSet != OrderedWordSet::PinnedWords) {
                result.hasseSpec.parameters.set(&FigureStyleOptions::colorIndices, {});
            }
            job.postToGuiThread(
                [this, result, figure = buildOrderMatrixFigure(result.matrix, matrixSpec)] mutable {
                    result_ = std::move(result);
                    matrixView_->setFigure(std::move(figure));
                    updateHasseDiagram();
                });
        };
    }

    /// Opens the comparison at the power of the scores that are shown.
    void compareWords(const std::string& premise, const std::string& conclusion) {
        const auto composition = result_.value().hasseSpec.parameters.parse<CompositionOptions>();
        getNavigator().showComparison(premise, conclusion, &composition);
    }

    /// Returns `crispText` at the maximum, which selects the crisp order.
    std::string formatSliderValue(const std::string& crispText) const {
        return slider_->value() == sliderStepCount
                   ? crispText
                   : formatNumber(static_cast<double>(slider_->value()) / sliderStepCount);
    }

    void applyThreshold(const ParameterValues& settings) {
        const QSignalBlocker blocker(slider_);
        const double threshold = parseSettingOrDefault(settings, &HasseFigureOptions::threshold);
        slider_->setValue(qRound(sliderStepCount * std::clamp(threshold, 0.0, 1.0)));
        thresholdLabel_->setText(toQString(formatSliderValue("crisp")));
        if (std::exchange(thresholdText_, settings.getText(*thresholdSetting_.descriptor)) !=
            thresholdText_) {
            updateHasseDiagram();
        }
    }

    void updateHasseDiagram() {
        if (!result_) {
            return;
        }
        const OrderMatrix& matrix = result_->matrix;
        FigureSpec spec = result_->hasseSpec;
        spec.parameters.setText(thresholdSetting_.descriptor->name, thresholdText_);
        runAndReportErrors([&] { hasseView_->setFigure(buildHasseFigure(matrix, spec)); });
    }

    Setting thresholdSetting_ = &HasseFigureOptions::threshold;
    QSlider* slider_ = new QSlider(Qt::Horizontal);
    QLabel* thresholdLabel_ = createLabel();
    FigureView* hasseView_ = createFigureView("Hasse diagram");
    FigureView* matrixView_ = createFigureView("All pairs");
    std::optional<Result> result_;
    std::string thresholdText_;
};

} // namespace

View* createOrderPage(WindowContext& context) {
    return new OrderPage(context);
}

} // namespace loewner
