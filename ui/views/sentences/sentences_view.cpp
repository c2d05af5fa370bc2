#include "core/base/error.h"
#include "core/report/answer_report.h"
#include "core/report/comparison_report.h"
#include "core/report/model_report.h"
#include "core/report/word_error_report.h"
#include "core/syntax/parser.h"
#include "ui/services/shared_comparison.h"
#include "ui/views/view_factories.h"
#include "ui/widgets/chip_row.h"
#include "ui/widgets/entailment_card.h"

#include <QAbstractButton>
#include <QGraphicsOpacityEffect>
#include <QScrollArea>
#include <QTabWidget>

#include <format>

namespace loewner {
namespace {

/// The readings of one field, or the reason why it has none.
struct FieldReadings {
    std::vector<Phrase> readings;
    std::string errorMessage;
};

FieldReadings parseField(const Model& model, const std::string& text) {
    try {
        return {parseAll(model, text), ""};
    } catch (const WordError& error) {
        return {{}, appendReadReports(error, formatReadReports(model)).what()};
    } catch (const Error& error) {
        return {{}, error.what()};
    }
}

class SentencesView : public View {
public:
    explicit SentencesView(WindowContext& context)
        : View(context, ViewId::Sentences, {.settings = getComparisonSettings()}) {
        scalingLabel_->setObjectName("scaling");
        parseErrorLabel_->setObjectName("parse_error");
        parseErrorLabel_->hide();
        QWidget* pageTabs = createPageTabs({
            {"proof", "Proof", createProofPage(context)},
            {"diagrams", "Diagrams", createDiagramPage(context)},
            {"operators", "Operators", createOperatorsPage(context)},
            {"all_rules", "All rules", createRulesPage(context)},
        });
        results_ = createContainer(createColumn({entailmentCard_, {pageTabs, 1}}));
        setContentLayouts(
            createColumn(
                {createPhraseRow("A", {&PhraseSettings::premise, "Premise"}, chipRows_[Forward]),
                 createPhraseRow("B", {&PhraseSettings::conclusion, "Conclusion"}, chipRows_[Backward]),
                 createCompositionRow()}),
            createColumn({parseErrorLabel_, {results_, 1}}));
    }

private:
    QLayout* createPhraseRow(const QString& heading, const Setting& setting, ChipRow* chipRow) {
        connect(chipRow, &ChipRow::phraseEdited, this,
                [=, this](const QString& actionName, const std::string& text) {
                    editSettings(actionName, {{*setting.descriptor, text}});
                });
        // A hidden view runs no job, so its chips would otherwise retain the replaced model.
        ModelLoader& modelLoader = getContext().getModelLoader();
        connect(&modelLoader, &ModelLoader::modelChanged, this, [this, chipRow, &modelLoader] {
            if (!isVisible() && chipRow->getModel() && chipRow->getModel() != modelLoader.getModel()) {
                chipRow->setReadings(nullptr, {});
            }
        });

        auto* scrollArea = new QScrollArea;
        scrollArea->setWidget(chipRow);
        scrollArea->setWidgetResizable(true);
        scrollArea->setFocusPolicy(Qt::NoFocus);
        scrollArea->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        const ThemeService& themeService = getContext().getThemeService();
        const auto updateHeight = [scrollArea, &themeService] {
            scrollArea->setFixedHeight(qRound(52 * themeService.getTheme().scale));
        };
        connect(&themeService, &ThemeService::themeChanged, scrollArea, updateHeight);
        updateHeight();
        return createRow(
            {createLabel(heading, LabelStyle::Heading), {createWordField(setting), 2}, {scrollArea, 5}});
    }

    QLayout* createCompositionRow() {
        return createRow({
            createPhraseSwapButton("⇅", "Swap the phrases"),
            createLabel("Rule"),
            createComboBox(&CompositionOptions::rule, getChoicesWithDefaultFirst(&CompositionOptions::rule)),
            createLabel("Scaling"),
            createComboBox(&CompositionOptions::scaling),
            createCheckBox(&SenseSettings::usesAllSenses),
            {scalingLabel_, 1},
            createToolButton("Explain in Compare", "Open this pair in the Compare view",
                             [this] { openInCompareView(); }),
        });
    }

    void openInCompareView() {
        runAndReportErrors([this] {
            const ParameterValues settings = getSettings();
            const auto phrases = settings.parse<PhraseSettings>();
            const auto composition = settings.parse<CompositionOptions>();
            getNavigator().showComparison(phrases.premise, phrases.conclusion, &composition);
        });
    }

    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            const Model& model = *input.model;
            // The phrases are parsed separately, so that one keeps its chips while the other does not parse.
            const auto phrases = input.settings.parse<PhraseSettings>();
            const std::array fields{parseField(model, phrases.premise),
                                    parseField(model, phrases.conclusion)};
            job.postToGuiThread([this, modelPtr = input.model, fields] { showReadings(modelPtr, fields); });
            if (fields[Forward].readings.empty() || fields[Backward].readings.empty()) {
                return;
            }
            const AnswerReport report = buildAnswerReport(model, input.comparison->getAnswer(job));
            job.postToGuiThread([this, report] { entailmentCard_->setEntailment(report, {}); });
            const std::array shownPhrases{fields[Forward].readings.front(),
                                          fields[Backward].readings.front()};
            for (const Direction side : bothDirections) {
                job.postToGuiThread([this, side, previews = previewSteps(model, shownPhrases, side, job)] {
                    chipRows_[side]->showStepPreviews(previews);
                });
            }
            const PhraseComparison& comparison = input.comparison->getPhraseComparison(job);
            job.postToGuiThread(
                [this, scaling = comparison.getComposer().getScaling()] { showScaling(*scaling); });
            if (comparison.getComposition().rule->isCommutative()) {
                ComparisonResult result = input.comparison->getResult(job);
                // The Operators page shows the other remarks.
                std::erase_if(result.remarks, [](const ComparisonRemark& remark) {
                    return remark.kind != ComparisonRemark::Kind::WordOrderIgnored;
                });
                job.postToGuiThread([this, report, remarks = formatRemarks(model, result)] {
                    entailmentCard_->setEntailment(report, remarks);
                });
            }
        };
    }

    /// While a phrase does not parse, the last results stay, faded and disabled.
    void showReadings(const ModelPtr& model, const std::array<FieldReadings, 2>& fields) {
        QStringList messages;
        for (const Direction side : bothDirections) {
            chipRows_[side]->setReadings(model, fields[side].readings);
            if (fields[side].readings.empty()) {
                messages.append((side == Forward ? "A: " : "B: ") + toQString(fields[side].errorMessage));
            }
        }
        scalingLabel_->clear();
        parseErrorLabel_->setText(messages.join('\n'));
        parseErrorLabel_->setVisible(!messages.empty());
        results_->setEnabled(messages.empty());
        results_->setGraphicsEffect(messages.empty() ? nullptr : createFadeEffect());
    }

    static QGraphicsEffect* createFadeEffect() {
        auto* effect = new QGraphicsOpacityEffect;
        effect->setOpacity(0.35);
        return effect;
    }

    void showScaling(const Scaling& scaling) {
        scalingLabel_->setText(
            toQString(std::format("in effect: {}{}", scaling.name,
                                  scaling.preservesOrder ? "" : ", which does not preserve the order")));
        scalingLabel_->setToolTip(formatTooltip(scaling.description));
        setLabelStyle(scalingLabel_, scaling.preservesOrder ? LabelStyle::Muted : LabelStyle::Warning);
    }

    /// Indexed by Direction.
    std::array<ChipRow*, 2> chipRows_{new ChipRow("Premise chips"), new ChipRow("Conclusion chips")};
    QLabel* parseErrorLabel_ = createParagraph("", LabelStyle::Warning);
    QWidget* results_ = nullptr;
    QLabel* scalingLabel_ = createParagraph("", LabelStyle::Muted);
    EntailmentCard* entailmentCard_ = new EntailmentCard;
};

} // namespace

View* createSentencesView(WindowContext& context) {
    return new SentencesView(context);
}

} // namespace loewner
