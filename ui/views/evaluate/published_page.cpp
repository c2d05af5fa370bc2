#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/report/reproduction_report.h"
#include "ui/views/view_factories.h"

#include <QAbstractButton>
#include <QFileDialog>

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

QString formatPublishedPageNotes(const ReproductionResult& result) {
    std::vector<std::string> notes = formatReproductionNotes(result);
    const bool hasRecomputedValue = std::ranges::any_of(result.rows, [](const auto& row) {
        return std::ranges::any_of(row, [](const auto& cell) { return cell.has_value(); });
    });
    if (hasRecomputedValue) {
        notes.insert(notes.begin(), "Click a recomputed value to list its pairs, the largest error first.");
    }
    return toQString(joinStrings(notes, "\n"));
}

/// A published table, with recomputed values beside the published ones.
class PublishedPage : public View {
public:
    explicit PublishedPage(WindowContext& context)
        : View(context, ViewId::Evaluate,
               {.settings = {&ReproductionOptions::table, &ReproductionOptions::dataDirectory}}) {
        notesLabel_->setObjectName("notes");
        setContentLayouts(createRow({{createComboBox(&ReproductionOptions::table), 1},
                                     createButton("Data directory…", [this] { promptForDataDirectory(); }),
                                     createExportButton(table_)}),
                          createColumn({{table_, 1}, notesLabel_}));
        connect(table_, &ResultTableView::rowActivated, this, &PublishedPage::openCurrentCell);
        connect(&context.getModelLoader(), &ModelLoader::dataDirectoryChanged, this,
                [this] { invalidateResult(); });
    }

private:
    JobFunction createJob(const ViewInput& input) override {
        return [this, input](const JobContext& job) {
            // Called after every row, including the last.
            const auto postResult = [&](const ReproductionResult& result) {
                job.postToGuiThread([this, cells = result.rows, table = buildCompactReproductionTable(result),
                                     notes = formatPublishedPageNotes(result)] mutable {
                    cells_ = std::move(cells);
                    table_->setTableData({std::move(table)});
                    notesLabel_->setText(notes);
                });
            };
            reproduceTable(input.model, input.settings.parse<ReproductionOptions>(), job, postResult);
        };
    }

    void promptForDataDirectory() {
        const std::string currentDirectory = getSettings().get(&ReproductionOptions::dataDirectory);
        const QString directory = QFileDialog::getExistingDirectory(
            this, "Select the directory of the test sets",
            toQString(currentDirectory.empty() ? getDataDirectory() : currentDirectory));
        if (!directory.isEmpty()) {
            editSettings("Change the data directory",
                         {{&ReproductionOptions::dataDirectory, directory.toStdString()}});
        }
    }

    /// Opens the recomputed value for the current column's test set, or else the next one in the row.
    void openCurrentCell(std::size_t rowIndex) {
        // Column 0 is the title, and each test set has two columns.
        const std::size_t firstTestSetIndex = std::max(table_->currentIndex().column() - 1, 0) / 2;
        for (const std::optional<ReproducedCell>& cell :
             cells_.at(rowIndex) | std::views::drop(firstTestSetIndex)) {
            if (cell) {
                openTestSet(*cell);
                return;
            }
        }
    }

    /// Resets the other settings of the view, including its page, which selects the test set page.
    void openTestSet(const ReproducedCell& cell) {
        getContext().getDocument().editWorkspace("Open a result", [&](WorkspaceState& workspace) {
            const std::string viewKey = getViewKey(getId());
            workspace.modelConfig = cell.modelConfig;
            workspace.viewSettings[viewKey] =
                workspace.getViewSettings(viewKey).select(getDescriptors<ReproductionOptions>());
            workspace.setViewSetting(viewKey, getDescriptor(&CompositionOptions::scaling).name, "");
            workspace.setViewSettings(viewKey, ParameterValues::serialize(cell.testSet));
        });
    }

    ResultTableView* table_ = createTableView("Published table");
    QLabel* notesLabel_ = createParagraph("", LabelStyle::Muted);
    /// Indexed by row, then by test set.
    std::vector<std::vector<std::optional<ReproducedCell>>> cells_;
};

} // namespace

View* createPublishedPage(WindowContext& context) {
    return new PublishedPage(context);
}

} // namespace loewner
