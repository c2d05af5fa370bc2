#include "core/base/error.h"
#include "core/base/input_file.h"
#include "core/catalogue/catalogue.h"
#include "core/report/evaluation_report.h"
#include "core/report/inference_evaluation_report.h"
#include "ui/views/evaluate/evaluation_plot.h"
#include "ui/views/view_factories.h"

#include <QAbstractButton>
#include <QFileDialog>

#include <algorithm>
#include <utility>

namespace loewner {
namespace {

std::vector<ParameterChoice> getPowerChoices() {
    std::vector<ParameterChoice> choices;
    for (int power = 1; power <= maxTensorPower; ++power) {
        choices.push_back({.name = std::to_string(power), .label = std::format("Power {}", power)});
    }
    return choices;
}

std::vector<ParameterChoice> getNegationChoices() {
    std::vector<ParameterChoice> choices{{"", "No negation"}};
    choices.append_range(getDescriptor(&DatasetOptions::negation).choices);
    return choices;
}

/// Evaluates a test set. A second job builds the plot and the pairs of the selected result.
class TestSetPage : public View {
public:
    explicit TestSetPage(WindowContext& context)
        : View(context, ViewId::Evaluate,
               {.settings = {&TestSetOptions::protocol, &DatasetOptions::path, &DatasetOptions::negation,
                             &DatasetOptions::usesAllPartsOfSpeech, &EvaluationOptions::measures,
                             &EvaluationOptions::ruleList, &EvaluationOptions::scalings,
                             &EvaluationOptions::powers, &EvaluationOptions::includesDefaults}}) {
        coverageLabel_->setObjectName("coverage");
        plotPanel_->setLayout(createColumn({{plotView_, 1}, createComboBox(&EvaluationPlotSettings::kind)}));
        plotPanel_->layout()->setContentsMargins({});
        setContentLayouts(
            createRow({fileButton_,
                       practiceSetButton_,
                       createComboBox(&TestSetOptions::protocol),
                       negationComboBox_,
                       allPartsOfSpeechCheckBox_,
                       systemControls_[0],
                       systemControls_[1],
                       systemControls_[2],
                       systemControls_[3],
                       {},
                       createExportButton(resultTable_)}),
            createColumn({resultTable_, coverageLabel_, {createRow({{plotPanel_, 4}, {pairTable_, 5}}), 1}}));
        addBinding([this](const ParameterValues& settings) { applySettings(settings); });
        connect(resultTable_, &ResultTableView::rowActivated, this, [this](std::size_t rowIndex) {
            selectedResultIndex_ = rowIndex;
            updateDetails();
        });
        connect(pairTable_, &ResultTableView::rowActivated, this,
                [this](std::size_t rowIndex) { openPairRow(rowIndex); });
        connect(plotView_, &FigureView::elementClicked, this,
                [this](const ElementId& id) { compareItem(id.index); });
    }

private:
    using ResultsPtr = std::shared_ptr<const std::vector<EvaluationResult>>;

    void applySettings(const ParameterValues& settings) {
        const std::string path = settings.get(&DatasetOptions::path);
        fileButton_->setText(path.empty() ? "Open a test set…" : escapeMnemonics(getFileName(path)));
        practiceSetButton_->setVisible(!path.empty());
        const auto protocol = parseSettingOrDefault(settings, &TestSetOptions::protocol);
        negationComboBox_->setVisible(protocol->supportsNegation());
        allPartsOfSpeechCheckBox_->setVisible(!protocol->roles.empty());
        const bool usesMeasures = protocol->preprocessing != Preprocessing::Sentences;
        plotPanel_->setVisible(usesMeasures);
        for (QWidget* control : systemControls_) {
            control->setVisible(usesMeasures);
        }
        if (std::exchange(plotKind_, parseSettingOrDefault(settings, &EvaluationPlotSettings::kind)) !=
            plotKind_) {
            updateDetails();
        }
    }

    JobFunction createJob(const ViewInput& input) override {
        detailsJob_.stopJob();
        selectedResultIndex_ = 0;
        return [this, input = input](const JobContext& job) mutable {
            // The setting keeps its value while its control is hidden.
            if (!input.settings.get(&TestSetOptions::protocol)->supportsNegation()) {
                input.settings.set(&DatasetOptions::negation, std::nullopt);
            }
            const auto options = input.settings.parse<TestSetOptions>();
            const FigureSpec spec = input.createFigureSpec("roc", {options.protocol->name});
            // Called after every system, including the last.
            const auto postResults = [&](const std::vector<EvaluationResult>& results) {
                job.postToGuiThread(
                    [this, spec, table = buildEvaluationTable(results),
                     results = std::make_shared<const std::vector<EvaluationResult>>(results)] mutable {
                        showResults(std::move(results), std::move(table), spec);
                    });
            };
            const std::string path = input.settings.get(&DatasetOptions::path);
            if (const std::optional<std::string> hash = path.empty() ? std::nullopt : findFileHash(path)) {
                job.postToGuiThread(
                    [this, path, hash = *hash] { getContext().getDocument().setLoadedFileHash(path, hash); });
            }
            if (options.protocol->preprocessing == Preprocessing::Sentences) {
                runInferenceTask(*input.model, options, job);
            } else {
                runEvaluation(buildEvaluationPlan(*input.model, options), input.model, job, postResults);
            }
        };
    }

    void runInferenceTask(const Model& model, const TestSetOptions& options, const JobContext& job) {
        if (options.dataset.path.empty()) {
            throw UsageError("The task {} needs a file.", options.protocol->name);
        }
        const InferenceEvaluation evaluation = evaluateInference(
            model, readInferenceDataset(options.dataset, job), options.evaluation.seed, job);
        const std::vector<std::size_t> itemIndices = sortItemsByError(evaluation);
        std::vector<InferenceDataset::Item> items;
        items.reserve(itemIndices.size());
        for (const std::size_t index : itemIndices) {
            items.push_back(evaluation.dataset.items[index]);
        }
        job.postToGuiThread([this, items = std::move(items), table = buildInferenceTable({&evaluation, 1}),
                             pairTable = buildInferenceItemTable(evaluation, itemIndices),
                             coverage = formatInferenceCoverage(evaluation)] mutable {
            showResults(nullptr, std::move(table), {});
            inferenceItems_ = std::move(items);
            pairTable_->setTableData({std::move(pairTable)});
            coverageLabel_->setText(toQString(coverage));
        });
    }

    void showResults(ResultsPtr results, ResultTable table, const FigureSpec& spec) {
        constexpr int maxVisibleRowCount = 6;
        if (std::exchange(spec_, spec) != spec) {
            pairTable_->clearTable();
        }
        results_ = std::move(results);
        resultTable_->setTableData({std::move(table)});
        const int visibleRowCount = std::min(resultTable_->model()->rowCount(), maxVisibleRowCount);
        resultTable_->setFixedHeight(resultTable_->rowHeight(0) * (visibleRowCount + 1) + 14);
        updateDetails();
    }

    bool hasSelectedResult() const { return results_ && selectedResultIndex_ < results_->size(); }

    void updateDetails() {
        if (!hasSelectedResult()) {
            return;
        }
        resultTable_->selectSourceRow(selectedResultIndex_);
        detailsJob_.startJob(
            [this, results = results_, index = selectedResultIndex_, kind = plotKind_,
             spec = spec_](const JobContext& job) {
                const EvaluationResult& result = (*results)[index];
                const std::vector<PairError> errors = computePairErrors(result);
                job.postToGuiThread([this, errors = errors, table = buildPairErrorTable(result, errors),
                                     coverage = formatCoverage(result),
                                     figure = buildEvaluationPlot(kind, *results, index, spec)] mutable {
                    pairErrors_ = std::move(errors);
                    pairTable_->setTableData({std::move(table)});
                    plotView_->setFigure(std::move(figure));
                    coverageLabel_->setText(toQString(coverage));
                });
            },
            [this](const JobFailure& failure) { coverageLabel_->setText(failure.message); });
    }

    void openPairRow(std::size_t rowIndex) {
        if (results_) {
            compareItem(pairErrors_[rowIndex].itemIndex);
        } else {
            getNavigator().showComparison(inferenceItems_[rowIndex].premise,
                                          inferenceItems_[rowIndex].conclusion);
        }
    }

    void compareItem(std::size_t itemIndex) {
        const ModelPtr model = getContext().getModelLoader().getModel();
        if (!hasSelectedResult() || !model) {
            return;
        }
        const EvaluationResult& result = (*results_)[selectedResultIndex_];
        runAndReportErrors([&] {
            const auto [premise, conclusion] = parseItem(*model, result, itemIndex);
            getNavigator().showComparison(premise.formatText(), conclusion.formatText(), &result.composition);
        });
    }

    void promptForTestSet() {
        const std::string currentPath = getSettings().get(&DatasetOptions::path);
        const std::string path =
            QFileDialog::getOpenFileName(this, "Open a test set",
                                         toQString(currentPath.empty() ? getDataDirectory() : currentPath))
                .toStdString();
        if (!path.empty()) {
            editSettings("Open a test set",
                         {{&DatasetOptions::path, path}, {&TestSetOptions::protocol, inferProtocol(path)}});
        }
    }

    void selectPracticeSet() {
        editSettings("Use the practice set", {{&DatasetOptions::path, ""},
                                              {&TestSetOptions::protocol, nullptr},
                                              {&DatasetOptions::negation, std::nullopt}});
    }

    QAbstractButton* fileButton_ = createButton("", [this] { promptForTestSet(); });
    QWidget* practiceSetButton_ =
        createToolButton("✕", "Back to the practice set", [this] { selectPracticeSet(); });
    QWidget* negationComboBox_ = createComboBox(&DatasetOptions::negation, getNegationChoices());
    QWidget* allPartsOfSpeechCheckBox_ = createCheckBox(&DatasetOptions::usesAllPartsOfSpeech);
    std::array<QWidget*, 4> systemControls_{
        createMultiSelectButton(&EvaluationOptions::measures,
                                getDescriptor(&EvaluationOptions::measures).choices),
        createMultiSelectButton(&EvaluationOptions::ruleList,
                                getChoicesWithDefaultFirst(&CompositionOptions::rule)),
        createMultiSelectButton(&EvaluationOptions::powers, getPowerChoices()),
        createCheckBox(&EvaluationOptions::includesDefaults)};
    QWidget* plotPanel_ = new QWidget;
    ResultTableView* resultTable_ = createTableView("Results");
    QLabel* coverageLabel_ = createParagraph("", LabelStyle::Muted);
    FigureView* plotView_ = createFigureView("Plot");
    ResultTableView* pairTable_ = createTableView("Pairs");

    /// Null for the task nli.
    ResultsPtr results_;
    /// The input of `results_`.
    FigureSpec spec_;
    std::size_t selectedResultIndex_ = 0;
    /// One of these has an element for each row of `pairTable_`.
    std::vector<PairError> pairErrors_;
    std::vector<InferenceDataset::Item> inferenceItems_;
    EvaluationPlotKind plotKind_ = EvaluationPlotSettings().kind;
    LatestJobHandle detailsJob_{getContext().getJobRunner()};
};

} // namespace

View* createTestSetPage(WindowContext& context) {
    return new TestSetPage(context);
}

} // namespace loewner
