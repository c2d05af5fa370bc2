#include "ui/views/missing_links_page.h"

#include "core/report/link_export.h"
#include "core/report/suggestion_report.h"
#include "ui/widgets/result_table_model.h"

#include <QAbstractButton>
#include <QShortcut>

#include <algorithm>

namespace loewner {
namespace {

struct PlacementSettings {
    std::string term;

    static const ParameterSchema<PlacementSettings>& getSchema() {
        static const ParameterSchema<PlacementSettings> schema{
            {&PlacementSettings::term, {.name = "term", .valueName = "TERM", .label = "New term"}},
        };
        return schema;
    }
};

enum class LinkDecision { Undecided, Accepted, Rejected };

struct LinkRow {
    WordLink link;
    std::string hyponymLabel;
    std::string hypernymLabel;
    std::optional<double> score;
    std::string evidence;
};

/// The suggestions are those of the model without its accepted links, so a decision changes no other row.
struct SuggestionResult {
    /// The inputs of the suggestions, as text.
    std::string identity;
    std::vector<LinkRow> rows;
    std::string coverage;
};

ModelPtr loadModelWithoutLinks(const ModelPtr& model, const TaskContext& context) {
    ModelConfig config = model->getConfig();
    config.acceptedLinks.clear();
    return config == model->getConfig() ? model : loadModel(config, context);
}

LinkRow createLinkRow(const Lexicon& lexicon, const SuggestedLink& link) {
    std::vector<std::string> paragraphs = listLinkEvidence(lexicon, link);
    paragraphs.push_back(formatLinkComparison(link));
    paragraphs.push_back(formatLinkContext(lexicon, link));
    return {link.link, formatLinkLabel(lexicon, link.hyponymSynset, link.link.hyponym),
            std::string(lexicon.getTitle(link.candidate.parent)), link.score,
            joinStrings(paragraphs, "\n\n")};
}

class MissingLinksPage : public View {
public:
    explicit MissingLinksPage(WindowContext& context)
        : View(context, ViewId::Rank,
               {.settings = {&SuggestOptions::maxResultCount, &SuggestOptions::rootTerm,
                             &PlacementSettings::term}}),
          validationJob_(context.getJobRunner()) {
        headingLabel_->setObjectName("Selected link");
        evidenceLabel_->setObjectName("Link evidence");
        evidenceLabel_->setAlignment(Qt::AlignTop);
        evidenceLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        setContentLayouts(
            createRow(
                {{createWordField(&PlacementSettings::term, true), 1},
                 {createWordField(&SuggestOptions::rootTerm, true), 1},
                 createComboBox(&SuggestOptions::maxResultCount,
                                {{"", "Top 20"}, {"50", "Top 50"}, {"200", "Top 200"}, {"1000", "Top 1000"}}),
                 createToolButton("Validate", "Remove a fifth of the leaves, and place them again",
                                  [this] { startValidation(); }),
                 exportButton_}),
            createColumn(
                {{createRow(
                      {{table_, 3},
                       {createColumn(
                            {headingLabel_,
                             createRow({acceptButton_, rejectButton_, resetButton_, compareButton_, {}}),
                             {evidenceLabel_, 1}},
                            8),
                        2}}),
                  1},
                 coverageLabel_}));
        for (const auto& [key, button] : {std::pair{Qt::Key_A, acceptButton_}, {Qt::Key_R, rejectButton_}}) {
            new QShortcut(key, table_, button, &QAbstractButton::click, Qt::WidgetShortcut);
            button->setToolTip(button->text() + " (" + QKeySequence(key).toString() + ")");
        }
        connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
                [this](const QModelIndex& index) {
                    if (index.isValid()) {
                        selectedLink_ =
                            rows_[static_cast<ResultTableModel*>(table_->model())->getSourceRow(index)].link;
                        showSelectedRow();
                    }
                });
        addBinding([this](const ParameterValues&) { showRows(); });
        addModelConfigBinding([this](const ModelConfig&) { showRows(); });
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return [this, input, previous = result_](const JobContext& job) {
            if (input.model->getConfig().inlineModel) {
                throw Error(
                    "An inline model lists its own links. Load a taxonomy or WordNet from the Data menu.");
            }
            const ModelPtr model = loadModelWithoutLinks(input.model, job);
            SuggestionResult result{std::format(
                "{} {} {}", model->getLexicon().getStorage().getChecksum(),
                model->getEmbeddings().getChecksum(),
                ParameterValues::serialize(model->getConfig()).merge(input.settings).getEntries())};
            if (result.identity == previous.identity) {
                result = previous;
            } else {
                const std::string term = input.settings.get(&PlacementSettings::term);
                const LinkSuggestions suggestions =
                    suggestLinks(model, std::span(&term, term.empty() ? 0 : 1),
                                 input.settings.parse<SuggestOptions>(), job);
                for (const SuggestedLink& link : suggestions.links) {
                    result.rows.push_back(createLinkRow(model->getLexicon(), link));
                }
                result.coverage = formatSuggestionCoverage(suggestions);
            }
            job.postToGuiThread([this, result] {
                result_ = result;
                showRows();
            });
        };
    }

    const std::vector<WordLink>& getAcceptedLinks() const {
        return getContext().getDocument().getWorkspace().modelConfig.acceptedLinks;
    }

    std::vector<WordLink> getRejectedLinks() const {
        return parseSettingOrDefault(getSettings(), &SuggestOptions::rejectedLinks);
    }

    LinkDecision getDecision(const WordLink& link, std::span<const WordLink> rejectedLinks) const {
        if (std::ranges::contains(getAcceptedLinks(), link)) {
            return LinkDecision::Accepted;
        }
        return std::ranges::contains(rejectedLinks, link) ? LinkDecision::Rejected : LinkDecision::Undecided;
    }

    void showRows() {
        rows_ = result_.rows;
        for (const WordLink& link : getAcceptedLinks()) {
            if (!std::ranges::contains(rows_, link, &LinkRow::link)) {
                rows_.push_back({link, formatLemma(link.hyponym), formatLemma(link.hypernym)});
            }
        }
        const std::vector<WordLink> rejectedLinks = getRejectedLinks();
        ResultTableData data{{.header = {"hyponym", "hypernym", "score", "decision"}}};
        for (const LinkRow& row : rows_) {
            const LinkDecision decision = getDecision(row.link, rejectedLinks);
            data.table.rows.push_back(
                {row.hyponymLabel, row.hypernymLabel, row.score,
                 std::array{"", "✓ accepted", "✗ rejected"}[std::to_underlying(decision)]});
            data.words.push_back(row.link.hypernym);
        }
        const auto selectedRow = std::ranges::find(rows_, selectedLink_, &LinkRow::link);
        table_->setTableData(std::move(data));
        if (!rows_.empty()) {
            table_->selectSourceRow(selectedRow == rows_.end() ? 0 : selectedRow - rows_.begin());
        }
        coverageLabel_->setText(toQString(result_.coverage));
        exportButton_->setEnabled(!getAcceptedLinks().empty());
        showSelectedRow();
    }

    void showSelectedRow() {
        const auto row = std::ranges::find(rows_, selectedLink_, &LinkRow::link);
        const bool hasRow = row != rows_.end();
        const LinkDecision decision = getDecision(selectedLink_, getRejectedLinks());
        headingLabel_->setText(
            toQString(hasRow ? std::format("Is “{}” a kind of “{}”?", row->hyponymLabel, row->hypernymLabel)
                             : "No link to suggest"));
        evidenceLabel_->setText(toQString(hasRow ? row->evidence : ""));
        acceptButton_->setEnabled(hasRow && decision != LinkDecision::Accepted);
        rejectButton_->setEnabled(hasRow && decision != LinkDecision::Rejected);
        resetButton_->setEnabled(hasRow && decision != LinkDecision::Undecided);
        compareButton_->setEnabled(hasRow);
    }

    /// One undoable edit, after which the next row is selected.
    void decideSelectedLink(const QString& verb, LinkDecision decision) {
        const WordLink link = selectedLink_;
        const auto setMembership = [&](std::vector<WordLink>& links, bool isMember) {
            std::erase(links, link);
            links.insert(links.end(), isMember ? 1 : 0, link);
        };
        std::vector<WordLink> rejectedLinks = getRejectedLinks();
        setMembership(rejectedLinks, decision == LinkDecision::Rejected);
        const SettingChange change(&SuggestOptions::rejectedLinks, rejectedLinks);
        getContext().getDocument().editWorkspace(verb + " the link", [&](WorkspaceState& workspace) {
            setMembership(workspace.modelConfig.acceptedLinks, decision == LinkDecision::Accepted);
            workspace.setViewSetting(getViewKey(getId()), change.name, change.text);
        });
        if (decision != LinkDecision::Undecided) {
            table_->selectRow(table_->currentIndex().row() + 1);
        }
        table_->setFocus();
    }

    void exportAcceptedLinks() {
        const std::string path =
            promptForSavePath(this, "Export accepted links", "links", "CSV (*.csv);;SKOS in Turtle (*.ttl)");
        const ModelPtr model = getContext().getModelLoader().getModel();
        if (path.empty()) {
            return;
        }
        runAndReportErrors([&] {
            if (!model) {
                throw Error("The links cannot be exported until the model has loaded.");
            }
            const std::vector<ExportedLink> links = listAcceptedLinks(model->getLexicon());
            if (isSkosPath(path)) {
                getContext().getExportService().exportFile(
                    path, [model, links] { return formatLinksAsSkos(model->getLexicon(), links); });
            } else {
                getContext().getExportService().exportTable(buildLinkTable(links), path);
            }
        });
    }

    void startValidation() {
        const ModelPtr model = getContext().getModelLoader().getModel();
        if (!model) {
            return;
        }
        Notifier& notifier = getContext().getNotifier();
        validationJob_.startJob(
            [model, &notifier,
             rootTerm = getSettings().get(&SuggestOptions::rootTerm)](const JobContext& job) {
                const std::string text =
                    formatValidation(validateSuggestions(holdOutLeaves(*model, rootTerm, 1, job), job));
                job.postToGuiThread(
                    [&notifier, text] { notifier.postNotification({.text = toQString(text)}); });
            },
            notifier.createFailureHandler());
    }

    ResultTableView* table_ = createTableView("Suggested links");
    QLabel* headingLabel_ = new HeadingLabel;
    QLabel* evidenceLabel_ = createParagraph();
    QLabel* coverageLabel_ = createParagraph("", LabelStyle::Muted);
    QAbstractButton* acceptButton_ =
        createButton("Accept", [this] { decideSelectedLink("Accept", LinkDecision::Accepted); });
    QAbstractButton* rejectButton_ =
        createButton("Reject", [this] { decideSelectedLink("Reject", LinkDecision::Rejected); });
    QAbstractButton* resetButton_ =
        createButton("Reset", [this] { decideSelectedLink("Reset", LinkDecision::Undecided); });
    QAbstractButton* compareButton_ = createToolButton("Compare…", "Compare the two words", [this] {
        getNavigator().showComparison(selectedLink_.hyponym, selectedLink_.hypernym);
    });
    QAbstractButton* exportButton_ = createToolButton(
        "Export accepted…", "Export the accepted links as CSV or SKOS", [this] { exportAcceptedLinks(); });
    SuggestionResult result_;
    /// The suggestions, followed by the other accepted links.
    std::vector<LinkRow> rows_;
    WordLink selectedLink_;
    LatestJobHandle validationJob_;
};

} // namespace

View* createMissingLinksPage(WindowContext& context) {
    return new MissingLinksPage(context);
}

} // namespace loewner
