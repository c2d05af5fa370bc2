#include "core/base/text.h"
#include "core/report/profile_report.h"
#include "core/syntax/parser.h"
#include "ui/figures/matrix_figures.h"
#include "ui/figures/spectrum_figures.h"
#include "ui/views/view_factories.h"
#include "ui/views/word/word_tables.h"

#include <QTabWidget>

namespace loewner {
namespace {

struct WordViewSettings {
    bool overlaysPinnedWords = false;

    static const ParameterSchema<WordViewSettings>& getSchema() {
        static const ParameterSchema<WordViewSettings> schema{
            {&WordViewSettings::overlaysPinnedWords,
             {.name = "overlay",
              .label = "Overlay pinned words",
              .help = "Draw the spectra of all pinned words"}},
        };
        return schema;
    }
};

/// The view's word and, if the overlay is enabled, every other pinned word that has an operator.
std::vector<std::string> getSpectrumArguments(const ViewInput& input, const Phrase& phrase) {
    std::vector<std::string> arguments{input.getWord()};
    if (!input.settings.get(&WordViewSettings::overlaysPinnedWords)) {
        return arguments;
    }
    for (const std::string& text : input.getPinnedTexts()) {
        const std::optional<Term> term = findTerm(*input.model, text);
        if (term && text != arguments.front() && term->formatText() != phrase.formatText() &&
            hasOperator(*input.model, text)) {
            arguments.push_back(text);
        }
    }
    return arguments;
}

/// The results that are displayed before the eigenvectors and the instances are ready.
struct WordOverview {
    Term term;
    std::string summary;
    std::string statistics;
    Figure spectrumFigure;
    Figure matrixFigure;
    ResultTableData senseRows;
};

WordOverview buildWordOverview(const ViewInput& input, const OperatorProfile& profile,
                               const TaskContext& context) {
    const Model& model = *input.model;
    const SyntaxTree& tree = profile.phrase.tree;
    const Term& term = tree[tree.findTermNodes().at(0)].term.value();
    return {
        .term = term,
        .summary = formatProfileSummary(model, profile),
        .statistics = formatProfileStatistics(profile),
        .spectrumFigure = buildPhraseSpectrumFigure(
            model, input.createFigureSpec("spectrum", getSpectrumArguments(input, profile.phrase)), context),
        .matrixFigure =
            buildMatrixFigure(toDenseSquareMatrix(*profile.value), profile.spectrum.label,
                              model.getDimensionNames(), input.createFigureSpec("matrix", {input.getWord()})),
        .senseRows = profile.phrase.isWord() ? buildSenseRows(model.getLexicon(), term) : ResultTableData(),
    };
}

class WordView : public View {
public:
    explicit WordView(WindowContext& context)
        : View(context, ViewId::Word,
               {.settings = {&WordSettings::word, &SpectrumFigureOptions::isLogarithmic,
                             &WordViewSettings::overlaysPinnedWords, &CompositionOptions::scaling},
                .usesPinnedWords = true}) {
        summaryLabel_->setObjectName("summary");
        statisticsLabel_->setToolTip(
            formatTooltip("Rank: the number of non-zero eigenvalues.\nTrace: their sum.\n"
                          "Entropy: −Σ p ln p, with p = eigenvalue / trace."));
        QWidget* pageTabs = createPageTabs({
            {"eigenvectors", "Eigenvectors", eigenvectorTable_},
            {"senses", "Senses", senseTable_},
            {"instances", "Instances", instanceTable_},
            {"left_out", "Missing vectors", missingVectorTable_},
        });
        setContentLayouts(createRow({{createWordField(&WordSettings::word), 1},
                                     createCheckBox(&SpectrumFigureOptions::isLogarithmic),
                                     createCheckBox(&WordViewSettings::overlaysPinnedWords),
                                     {}}),
                          createColumn({summaryLabel_,
                                        statisticsLabel_,
                                        {createRow({{spectrumView_, 5}, {matrixView_, 4}}), 3},
                                        {pageTabs, 2}}));
        connect(spectrumView_, &FigureView::elementClicked, this, [this](const ElementId& id) {
            editSettingsWithoutUndo({{&PageSettings::pageKey, ""}});
            eigenvectorTable_->selectSourceRow(id.index);
        });
        connect(senseTable_, &ResultTableView::rowToggled, this, &WordView::setSenseIncluded);
        connect(instanceTable_, &ResultTableView::rowToggled, this, &WordView::setInstanceIncluded);
    }

private:
    static constexpr std::size_t maxEigenvectorCount = 20;

    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            const Model& model = *input.model;
            const OperatorProfile profile = buildProfile(model, parsePhrase(model, input.getWord()),
                                                         input.settings.parse<CompositionOptions>());
            job.postToGuiThread([this, overview = buildWordOverview(input, profile, job)] mutable {
                showOverview(std::move(overview));
            });
            job.postToGuiThread([this, rows = buildEigenvectorRows(
                                           findLeadingEigenvectors(model, profile, maxEigenvectorCount),
                                           profile.spectrum.trace)] mutable {
                eigenvectorTable_->setTableData(std::move(rows));
            });
            if (profile.phrase.isWord()) {
                const WordOperatorHandle word = model.getWordOperator(profile.phrase.getTerm(), job);
                job.postToGuiThread([this, instanceRows = buildInstanceRows(model, *word),
                                     missingVectorRows = buildMissingVectorRows(model, *word)] mutable {
                    instanceTable_->setTableData(std::move(instanceRows));
                    missingVectorTable_->setTableData(std::move(missingVectorRows));
                });
            }
        };
    }

    void showOverview(WordOverview overview) {
        term_ = std::move(overview.term);
        summaryLabel_->setText(toQString(overview.summary));
        statisticsLabel_->setText(toQString(overview.statistics));
        spectrumView_->setFigure(std::move(overview.spectrumFigure));
        matrixView_->setFigure(std::move(overview.matrixFigure));
        senseTable_->setTableData(std::move(overview.senseRows));
        for (ResultTableView* table : {eigenvectorTable_, instanceTable_, missingVectorTable_}) {
            table->clearTable();
        }
    }

    void setSenseIncluded(std::size_t toggledRowIndex, bool isIncluded) {
        const ResultTableData& rows = senseTable_->getTableData();
        std::vector<std::string> includedSenses;
        for (std::size_t rowIndex = 0; rowIndex < rows.words.size(); ++rowIndex) {
            if (rowIndex == toggledRowIndex ? isIncluded : rows.checkStates[rowIndex]) {
                includedSenses.push_back(rows.words[rowIndex]);
            }
        }
        const ModelPtr model = getContext().getModelLoader().getModel();
        if (includedSenses.empty() || !model) {
            getContext().getNotifier().postMessage("A word needs at least one sense.");
            return;
        }
        runAndReportErrors([&] {
            Term term =
                simplifyTerm(model->getLexicon(), parseTerm(*model, joinStrings(includedSenses, "+")));
            term.excludedInstances = term_.excludedInstances;
            editSettings((isIncluded ? "Include " : "Exclude ") + toQString(rows.words[toggledRowIndex]),
                         {{&WordSettings::word, term.formatText()}});
        });
    }

    void setInstanceIncluded(std::size_t rowIndex, bool isIncluded) {
        const std::string lemma = instanceTable_->getTableData().words[rowIndex];
        editSettings((isIncluded ? "Include " : "Exclude ") + toQString(lemma),
                     {{&WordSettings::word, term_.setInstanceIncluded(lemma, isIncluded).formatText()}});
    }

    QLabel* summaryLabel_ = new HeadingLabel;
    QLabel* statisticsLabel_ = createParagraph("", LabelStyle::Muted);
    FigureView* spectrumView_ = createFigureView("Spectrum");
    FigureView* matrixView_ = createFigureView("Matrix");
    ResultTableView* eigenvectorTable_ = createTableView("Eigenvectors");
    ResultTableView* senseTable_ = createTableView("Senses");
    ResultTableView* instanceTable_ = createTableView("Instances");
    ResultTableView* missingVectorTable_ = createTableView("Missing vectors");
    /// The displayed term.
    Term term_;
};

} // namespace

View* createWordView(WindowContext& context) {
    return new WordView(context);
}

} // namespace loewner
