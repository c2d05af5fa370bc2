#include "ui/views/inline_model/inline_model_table.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "ui/render/qt_text.h"
#include "ui/services/theme_service.h"

#include <QHeaderView>

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

/// Accepts a decimal comma. Empty text is 0.
double parseVectorComponent(const std::string& text) {
    std::string decimalText = text.empty() ? "0" : text;
    std::ranges::replace(decimalText, ',', '.');
    const std::optional<double> value = parseNumber<double>(decimalText);
    if (!value) {
        throw Error("The vector component “{}” is not a number.", text);
    }
    return *value;
}

std::vector<std::string> parseInstanceList(const std::string& text) {
    return splitText(text, ",;") | std::views::transform(trimWhitespace) |
           std::ranges::to<std::vector<std::string>>();
}

} // namespace

InlineModelTable::InlineModelTable(const ThemeService& themeService) : themeService_(themeService) {
    setAccessibleName("Inline model");
    setObjectName("Inline model");
    setTabKeyNavigation(false);
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->hide();
    connect(&themeService, &ThemeService::themeChanged, this, &InlineModelTable::resetCells);
}

void InlineModelTable::setInlineModel(const InlineModel& inlineModel) {
    if (inlineModel_ != inlineModel) {
        inlineModel_ = inlineModel;
        resetCells();
    }
}

void InlineModelTable::applyCell(int row, int column, InlineModel& inlineModel) const {
    const std::string text(trimWhitespace(item(row, column)->text().toStdString()));
    if (row == 0) {
        inlineModel.dimensionNames[column - 1] = text;
    } else if (column == 0) {
        inlineModel.renameWord(row - 1, text);
    } else if (column > std::ssize(inlineModel.dimensionNames)) {
        inlineModel.entries[row - 1].instances = parseInstanceList(text);
    } else {
        inlineModel.entries[row - 1].values[column - 1] = parseVectorComponent(text);
    }
}

void InlineModelTable::resetCells() {
    if (!inlineModel_) {
        return;
    }
    const InlineModel& inlineModel = *inlineModel_;
    const QSignalBlocker blocker(this);
    const int instanceColumn = static_cast<int>(inlineModel.dimensionNames.size()) + 1;
    setRowCount(static_cast<int>(inlineModel.entries.size()) + 1);
    setColumnCount(instanceColumn + 1);

    setCellText(0, 0, "word");
    for (int column = 1; column < instanceColumn; ++column) {
        setCellText(0, column, inlineModel.dimensionNames[column - 1]);
    }
    setCellText(0, instanceColumn, "instances");
    for (int row = 1; row < rowCount(); ++row) {
        const InlineModel::Entry& entry = inlineModel.entries[row - 1];
        setCellText(row, 0, entry.word);
        for (int column = 1; column < instanceColumn; ++column) {
            setCellText(row, column, formatNumber(entry.values[column - 1], 7));
        }
        setCellText(row, instanceColumn, joinStrings(entry.instances, ", "));
    }

    constexpr int maxVisibleRowCount = 9;
    const int sectionHeight = qRound(23 * themeService_.getTheme().scale);
    verticalHeader()->setMinimumSectionSize(sectionHeight);
    verticalHeader()->setDefaultSectionSize(sectionHeight);
    setFixedHeight(sectionHeight * std::min(rowCount(), maxVisibleRowCount) + 4);
}

void InlineModelTable::setCellText(int row, int column, const std::string& text) {
    if (!item(row, column)) {
        setItem(row, column, new QTableWidgetItem);
    }
    const bool isFixedHeading = row == 0 && (column == 0 || column == columnCount() - 1);
    QTableWidgetItem* cell = item(row, column);
    cell->setText(toQString(text));
    cell->setFont(themeService_.getTheme().getFont(1, row == 0 || column == 0));
    cell->setFlags(cell->flags().setFlag(Qt::ItemIsEditable, !isFixedHeading));
}

} // namespace loewner
