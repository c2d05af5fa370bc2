#include "ui/widgets/result_table_view.h"

#include "core/formats/table_format.h"
#include "ui/render/qt_text.h"
#include "ui/services/export_service.h"
#include "ui/services/theme_service.h"
#include "ui/widgets/result_table_model.h"
#include "ui/widgets/widget_factory.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

/// In pixels. Only the first rows are measured, so the cost does not depend on the row count.
int computeTableColumnWidth(const ResultTableData& tableData, std::size_t columnIndex,
                            const QFontMetrics& metrics) {
    constexpr int measuredRowCount = 40;
    const ResultTable& table = tableData.table;
    int textWidth = metrics.horizontalAdvance(toQString(table.header[columnIndex]));
    for (const std::vector<CellValue>& row : table.rows | std::views::take(measuredRowCount)) {
        textWidth = std::max(textWidth, metrics.horizontalAdvance(toQString(formatCell(row[columnIndex]))));
    }
    const bool isLastColumn = columnIndex + 1 == table.header.size();
    const bool hasCheckBox = columnIndex == 0 && !tableData.checkStates.empty();
    const int maxTextWidth = (isLastColumn ? 8 : 22) * metrics.height();
    const int padding = (hasCheckBox ? 12 : 5) * metrics.height() / 4;
    return std::min(textWidth, maxTextWidth) + padding;
}

} // namespace

ResultTableView::ResultTableView(const ThemeService& themeService, ExportService& exportService,
                                 const QString& name)
    : themeService_(themeService), exportService_(exportService), tableModel_(new ResultTableModel(this)) {
    setObjectName(name);
    setAccessibleName(name);
    setModel(tableModel_);
    setShowGrid(false);
    setWordWrap(false);
    setDragEnabled(true);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setSortIndicatorClearable(true);
    setSortingEnabled(true);

    connect(this, &QTableView::clicked, this,
            [this](const QModelIndex& index) { emit rowActivated(tableModel_->getSourceRow(index)); });
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        if (const std::optional<std::string> word = findWord(index)) {
            emit wordActivated(*word);
        }
    });
    connect(tableModel_, &ResultTableModel::toggleRequested, this, &ResultTableView::rowToggled);
    connect(&themeService, &ThemeService::themeChanged, this, &ResultTableView::updateCellSizes);
}

const ResultTableData& ResultTableView::getTableData() const {
    return tableModel_->getTableData();
}

void ResultTableView::setTableData(ResultTableData tableData) {
    const int currentRow = currentIndex().row();
    const bool hasSameColumns = tableData.table.header == getTableData().table.header;
    tableModel_->setTableData(std::move(tableData));
    sortByColumn(hasSameColumns ? horizontalHeader()->sortIndicatorSection() : -1,
                 horizontalHeader()->sortIndicatorOrder());
    if (hasFocus()) {
        setCurrentIndex(tableModel_->index(currentRow, 0));
    }
    updateCellSizes();
}

void ResultTableView::selectSourceRow(std::size_t rowIndex) {
    selectRow(tableModel_->getDisplayRow(rowIndex));
}

void ResultTableView::exportTable() {
    // A copy, because a job may replace the table while the dialog is open.
    const ResultTable table = getTableData().table;
    const std::string path =
        promptForSavePath(this, "Export table", "table", formatFileFilters(TableFormat::getRegistry()));
    if (!path.empty()) {
        exportService_.exportTable(table, path);
    }
}

std::optional<std::string> ResultTableView::findWord(const QModelIndex& index) const {
    const std::vector<std::string>& words = getTableData().words;
    if (!index.isValid() || words.empty()) {
        return std::nullopt;
    }
    return words[tableModel_->getSourceRow(index)];
}

void ResultTableView::updateCellSizes() {
    const ResultTable& table = getTableData().table;
    const QFontMetrics metrics(themeService_.getTheme().getFont());
    const int lineHeight = metrics.height();
    verticalHeader()->setMinimumSectionSize(lineHeight);
    verticalHeader()->setDefaultSectionSize(lineHeight * 3 / 2 - 1);
    int totalWidth = 0;
    for (std::size_t columnIndex = 0; columnIndex < table.header.size(); ++columnIndex) {
        const int columnWidth = computeTableColumnWidth(getTableData(), columnIndex, metrics);
        setColumnWidth(static_cast<int>(columnIndex), columnWidth);
        totalWidth += columnWidth;
    }
    horizontalHeader()->setStretchLastSection(!table.rows.empty() &&
                                              std::holds_alternative<std::string>(table.rows.front().back()));
    if (shrinksToContent_) {
        setFixedWidth(totalWidth + lineHeight);
    }
}

void ResultTableView::contextMenuEvent(QContextMenuEvent* event) {
    QMenu* menu = createPopupMenu(this);
    if (const std::optional<std::string> word = findWord(currentIndex())) {
        emit wordMenuAboutToShow(*menu, *word);
    }
    menu->addAction("Copy table", this, [this] {
        QApplication::clipboard()->setText(toQString(formatTableAsCsv(getTableData().table)));
    });
    menu->addAction("Export table…", this, &ResultTableView::exportTable);
    menu->popup(event->globalPos());
}

void ResultTableView::keyPressEvent(QKeyEvent* event) {
    const QModelIndex index = currentIndex();
    const std::vector<bool>& checkStates = getTableData().checkStates;
    if (index.isValid() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit rowActivated(tableModel_->getSourceRow(index));
    } else if (index.isValid() && event->key() == Qt::Key_Space && !checkStates.empty()) {
        const std::size_t rowIndex = tableModel_->getSourceRow(index);
        emit rowToggled(rowIndex, !checkStates[rowIndex]);
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace loewner
