#pragma once

#include "ui/render/figure.h"

namespace loewner {

/// The positions of the title, legend, panels and caption of a figure within an area.
class FigureLayout {
public:
    /// `figure` must outlive the layout. `titleRightMargin` is the width reserved beside the title.
    FigureLayout(const Figure& figure, const QRectF& area, const Theme& theme, double titleRightMargin = 0);

    const std::vector<QRectF>& getPanelRects() const { return panelRects_; }
    /// Paints everything except the content of the panels.
    void paintDecorations(QPainter& painter) const;

private:
    /// Returns the y coordinate of the legend's bottom edge.
    double layOutLegend(const QRectF& area, double lineHeight);
    void layOutPanels(const QRectF& area, double titleHeight);

    const Figure& figure_;
    Theme theme_;
    QRectF titleRect_;
    QRectF captionRect_;
    std::vector<QRectF> legendRects_;
    std::vector<QRectF> panelRects_;
};

} // namespace loewner
