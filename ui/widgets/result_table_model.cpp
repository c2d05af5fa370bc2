#include "ui/widgets/result_table_model.h"

#include "core/analysis/measures.h"
#include "ui/render/qt_text.h"

#include <QMimeData>

#include <algorithm>
#include <numeric>

namespace loewner {
namespace {

QVariant getCellAlignment(bool isText) {
    return static_cast<int>(Qt::AlignVCenter | (isText ? Qt::AlignLeft : Qt::AlignRight));
}

} // namespace

void ResultTableModel::setTableData(ResultTableData tableData) {
    beginResetModel();
    tableData_ = std::move(tableData);
    sourceRowByDisplayRow_.resize(tableData_.table.rows.size());
    std::ranges::iota(sourceRowByDisplayRow_, 0UZ);
    endResetModel();
}

int ResultTableModel::getDisplayRow(std::size_t sourceRow) const {
    return static_cast<int>(std::ranges::find(sourceRowByDisplayRow_, sourceRow) -
                            sourceRowByDisplayRow_.begin());
}

int ResultTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(sourceRowByDisplayRow_.size());
}

int ResultTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(tableData_.table.header.size());
}

QVariant ResultTableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const std::size_t sourceRow = getSourceRow(index);
    const CellValue& value = tableData_.table.rows[sourceRow][index.column()];
    switch (role) {
    case Qt::DisplayRole:
        return toQString(formatCell(value));
    case Qt::TextAlignmentRole:
        return getCellAlignment(std::holds_alternative<std::string>(value));
    case Qt::ToolTipRole:
        return formatTooltip(formatCellTooltip(sourceRow, index.column()));
    case Qt::CheckStateRole:
        return hasCheckBox(index) ? QVariant(tableData_.checkStates[sourceRow] ? Qt::Checked : Qt::Unchecked)
                                  : QVariant();
    default:
        return {};
    }
}

bool ResultTableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role == Qt::CheckStateRole && hasCheckBox(index)) {
        emit toggleRequested(getSourceRow(index), value.toInt() == Qt::Checked);
    }
    return false;
}

QVariant ResultTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount({})) {
        return {};
    }
    const ResultTable& table = tableData_.table;
    switch (role) {
    case Qt::DisplayRole:
        return toQString(table.header[section]);
    case Qt::TextAlignmentRole:
        return getCellAlignment(table.rows.empty() ||
                                std::holds_alternative<std::string>(table.rows.front()[section]));
    case Qt::ToolTipRole:
        return formatTooltip(formatColumnTooltip(section));
    default:
        return {};
    }
}

Qt::ItemFlags ResultTableModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index)
        .setFlag(Qt::ItemIsUserCheckable, hasCheckBox(index))
        .setFlag(Qt::ItemIsDragEnabled, index.isValid() && !tableData_.words.empty());
}

QMimeData* ResultTableModel::mimeData(const QModelIndexList& indexes) const {
    auto* mimeData = new QMimeData;
    mimeData->setText(toQString(tableData_.words[getSourceRow(indexes.front())]));
    return mimeData;
}

void ResultTableModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    std::ranges::iota(sourceRowByDisplayRow_, 0UZ);
    if (column >= 0 && column < columnCount({})) {
        const auto& rows = tableData_.table.rows;
        std::ranges::stable_sort(sourceRowByDisplayRow_, [&](std::size_t left, std::size_t right) {
            return order == Qt::AscendingOrder ? rows[left][column] < rows[right][column]
                                               : rows[right][column] < rows[left][column];
        });
    }
    endResetModel();
}

bool ResultTableModel::hasCheckBox(const QModelIndex& index) const {
    return index.column() == 0 && !tableData_.checkStates.empty();
}

std::string ResultTableModel::formatCellTooltip(std::size_t sourceRow, int column) const {
    if (!tableData_.tooltips.empty()) {
        return tableData_.tooltips[sourceRow];
    }
    const auto* text = std::get_if<std::string>(&tableData_.table.rows[sourceRow][column]);
    return text ? *text : formatColumnTooltip(column);
}

/// The help text of the measure whose name starts the heading, or else the heading.
std::string ResultTableModel::formatColumnTooltip(int column) const {
    const std::string& heading = tableData_.table.header[column];
    const MeasurePtr measure = Measure::getRegistry().find(heading.substr(0, heading.find(' ')));
    return measure ? measure->formatHelp() : heading;
}

} // namespace loewner
