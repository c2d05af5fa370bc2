#pragma once

#include "ui/widgets/result_table_data.h"

#include <QTableView>

class QMenu;

namespace loewner {

class ExportService;
class ResultTableModel;
class ThemeService;

/// A table with sorting, copying and export. Every `rowIndex` refers to ResultTableData, whatever the sort
/// order.
class ResultTableView : public QTableView {
    Q_OBJECT

public:
    ResultTableView(const ThemeService& themeService, ExportService& exportService, const QString& name);

    void setTableData(ResultTableData tableData);
    void clearTable() { setTableData({}); }
    const ResultTableData& getTableData() const;
    void selectSourceRow(std::size_t rowIndex);
    /// Fixes the widget's width to that of its columns.
    void shrinkToContent() { shrinksToContent_ = true; }
    /// Prompts for a path, and writes the table as CSV, Markdown or LaTeX.
    void exportTable();

    QSize sizeHint() const override { return {240, 120}; }

signals:
    /// On a click or Enter.
    void rowActivated(std::size_t rowIndex);
    /// A request: the check box changes only through setTableData.
    void rowToggled(std::size_t rowIndex, bool isChecked);
    /// On a double click in a row that has a word.
    void wordActivated(const std::string& word);
    /// Emitted before the context menu of a row that has a word opens, so that actions can be added.
    void wordMenuAboutToShow(QMenu& menu, const std::string& word);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<std::string> findWord(const QModelIndex& index) const;
    void updateCellSizes();

    const ThemeService& themeService_;
    ExportService& exportService_;
    ResultTableModel* tableModel_;
    bool shrinksToContent_ = false;
};

} // namespace loewner
