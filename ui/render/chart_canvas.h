#pragma once

#include "ui/render/canvas.h"
#include "ui/render/chart.h"

#include <QTimer>

class QCustomPlot;
class QCPAxisRect;
class QCPLayerable;

namespace loewner {

/// Displays a Chart with QCustomPlot. The wheel, + and − zoom; dragging and the arrow keys pan; 0 resets.
class ChartCanvas : public Canvas {
    Q_OBJECT

public:
    explicit ChartCanvas(QWidget* parent = nullptr);

    /// If `preservesZoom`, ranges that the user has set are kept, unless the y axis changes its scale type.
    void setChart(Chart chart, const Theme& theme, bool preservesZoom = false);
    void resetView() override;
    /// The x range and the y range, if the user has zoomed or panned.
    std::optional<std::array<Range, 2>> getZoomRanges() const;
    /// Converts data coordinates to widget coordinates.
    QPoint mapFromData(QPointF dataPosition) const;

    /// Callable from any thread. A worker thread blocks until the GUI thread has laid out the chart.
    static void paintChart(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct HitTestResult {
        ElementId id;
        std::string tooltip;
        bool isDraggable = false;
    };

    static void paintOnGuiThread(QPaintDevice& device, const Chart& chart, const Theme& theme);
    void clearContent();
    void addSeries(const Series& series);
    void addHeatMap(const HeatMap& heatMap);
    void addAnnotation(const Chart::Annotation& annotation);
    void scheduleReplot();
    void updateLayout();
    QPointF mapToData(QPointF position) const;
    HitTestResult findHit(QPointF position) const;
    HitTestResult findHeatMapCell(QPointF position) const;
    HitTestResult findNearestPoint(QPointF position) const;
    /// Returns whether the event is consumed, so that QCustomPlot does not pan.
    bool handlePointerEvent(const QSinglePointEvent& event);

    QCustomPlot* plot_;
    QCPAxisRect* colorBarRect_ = nullptr;
    std::vector<QCPLayerable*> layers_;
    QTimer replotTimer_;
    Chart chart_;
    Theme theme_;
    bool hasUserRanges_ = false;
    QPoint pressPosition_;
    ElementId draggedId_;
};

} // namespace loewner
