#pragma once

#include "core/model/inline_model.h"

#include <QTableWidget>

#include <optional>

namespace loewner {

class ThemeService;

/// An InlineModel as an editable table. Row 0 holds the dimension names. Each other row holds a word, the
/// components of its vector and its instances.
class InlineModelTable : public QTableWidget {
public:
    explicit InlineModelTable(const ThemeService& themeService);

    /// Does not emit cellChanged.
    void setInlineModel(const InlineModel& inlineModel);
    /// Copies the text of a cell into `inlineModel`. Throws an Error if a component is not a number.
    void applyCell(int row, int column, InlineModel& inlineModel) const;

    // Both are out of range unless the current cell belongs to a word or a dimension.
    int getCurrentWordIndex() const { return currentRow() - 1; }
    int getCurrentDimensionIndex() const { return currentColumn() - 1; }

    /// Rewrites every cell from the last model that was set, which discards any edit.
    void resetCells();

private:
    void setCellText(int row, int column, const std::string& text);

    const ThemeService& themeService_;
    std::optional<InlineModel> inlineModel_;
};

} // namespace loewner
