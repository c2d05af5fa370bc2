#pragma once

#include "ui/render/canvas.h"
#include "ui/render/element_id.h"
#include "ui/render/figure.h"

#include <optional>

class QMenu;

namespace loewner {

class ExportService;
class FigureLayout;
class ThemeService;

/// Displays a figure, with the buttons Fit, Copy and Export.
class FigureView : public QWidget {
    Q_OBJECT

public:
    FigureView(const ThemeService& themeService, ExportService& exportService, const QString& name);

    /// Keeps the zoom if the new figure has the same axes.
    void setFigure(Figure figure);
    bool hasFigure() const { return figure_.has_value(); }
    /// The figure with its current zoom. Requires hasFigure().
    Figure getFigure() const;
    /// The canvas of the first panel, or null.
    Canvas* getCanvas() const { return canvases_.empty() ? nullptr : canvases_.front(); }

    QSize sizeHint() const override { return {320, 240}; }
    QSize minimumSizeHint() const override { return {160, 110}; }

signals:
    void elementClicked(const loewner::ElementId& id);
    void elementActivated(const loewner::ElementId& id);
    void elementToggled(const loewner::ElementId& id);
    void elementDragged(const loewner::ElementId& id, QPointF position);
    // Emitted in this order before a context menu opens, so that actions can be added. The first is emitted
    // only for an element that represents a word.
    void wordMenuAboutToShow(QMenu& menu, const std::string& word);
    void elementMenuAboutToShow(QMenu& menu, const loewner::ElementId& id);

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void addToolAction(const QString& text, const QString& tooltip, const std::function<void()>& onTriggered);
    Canvas* createCanvas(const Panel& panel);
    FigureLayout computeLayout(const Figure& figure) const;
    void updateChildGeometry();
    void updateCanvases(bool keepsViewport);
    void showContextMenu(const ElementId& id, QPoint globalPosition);

    const ThemeService& themeService_;
    std::optional<Figure> figure_;
    std::vector<Canvas*> canvases_;
    /// Whether the theme changed while the widget was hidden.
    bool isThemeStale_ = false;
    QWidget* toolBar_;
};

} // namespace loewner
