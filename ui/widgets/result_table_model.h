#pragma once

#include "ui/widgets/result_table_data.h"

#include <QAbstractTableModel>

namespace loewner {

/// A sortable, read-only item model. A source row is an index into ResultTableData; a display row is an index
/// in the sort order.
class ResultTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Resets the sort order.
    void setTableData(ResultTableData tableData);
    const ResultTableData& getTableData() const { return tableData_; }
    std::size_t getSourceRow(const QModelIndex& index) const { return sourceRowByDisplayRow_[index.row()]; }
    int getDisplayRow(std::size_t sourceRow) const;

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    void sort(int column, Qt::SortOrder order) override;

signals:
    void toggleRequested(std::size_t sourceRow, bool isChecked);

private:
    bool hasCheckBox(const QModelIndex& index) const;
    std::string formatCellTooltip(std::size_t sourceRow, int column) const;
    std::string formatColumnTooltip(int column) const;

    ResultTableData tableData_;
    std::vector<std::size_t> sourceRowByDisplayRow_;
};

} // namespace loewner
