#include "ui/render/chart_canvas.h"

#include "core/base/text.h"
#include "ui/render/chart_axes.h"
#include "ui/render/chart_clipping.h"
#include "ui/render/chart_layers.h"
#include "ui/render/display_list.h"
#include "ui/render/qt_text.h"
#include "ui/render/text_fonts.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <future>
#include <utility>

namespace loewner {
namespace {

/// The tick label of a heat map's row or column, or else its number from 1.
std::string getHeatMapAxisLabel(const Axis& axis, std::size_t index) {
    return index < axis.ticks.size() ? axis.ticks[index].label : std::to_string(index + 1);
}

QCPScatterStyle createMarkerStyle(const Series& series, const Theme& theme) {
    constexpr std::array<QCPScatterStyle::ScatterShape, Series::patternCount> shapes{
        QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare, QCPScatterStyle::ssDiamond,
        QCPScatterStyle::ssTriangle};
    const bool isDense = series.points.size() > 100;
    const double size = series.isDraggable ? 12 : isDense ? 4.5 : 7;
    return {shapes[series.pattern % shapes.size()], QPen(Qt::transparent), theme.getColor(series.color),
            size * theme.scale};
}

/// The distance in pixels by which points compete for a hit. The offsets are from the pointer to the point.
double computeHitDistance(const Series& series, QPointF dataOffset, QPointF pixelOffset) {
    constexpr double insideBarDistance = 1;
    constexpr double besideBarPenalty = 6;
    constexpr double draggableBonus = 20;
    if (series.shape == Series::Bars) {
        // A short bar is hit anywhere in its column.
        return std::abs(dataOffset.x()) <= series.barWidth * 0.55
                   ? insideBarDistance
                   : std::abs(pixelOffset.x()) + besideBarPenalty;
    }
    if (series.shape == Series::HorizontalBars && std::abs(dataOffset.y()) <= series.barWidth / 2) {
        return insideBarDistance;
    }
    return std::hypot(pixelOffset.x(), pixelOffset.y()) - (series.isDraggable ? draggableBonus : 0);
}

} // namespace

ChartCanvas::ChartCanvas(QWidget* parent) : Canvas(parent), plot_(new QCustomPlot(this)) {
    setFocusPolicy(Qt::StrongFocus);
    plot_->setFocusPolicy(Qt::NoFocus);
    // QCustomPlot cannot paint into an empty buffer.
    plot_->setMinimumSize(1, 1);
    plot_->setLocale(QLocale::c());
    plot_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    plot_->setPlottingHints({});
    plot_->plotLayout()->setAutoMargins(QCP::msNone);
    plot_->installEventFilter(this);
    // Unlike QCustomPlot's queued replot, this one is cancelled if a resize replots first.
    replotTimer_.callOnTimeout([this] { plot_->replot(); });
    connect(plot_, &QCustomPlot::afterReplot, &replotTimer_, &QTimer::stop);
}

void ChartCanvas::setChart(Chart chart, const Theme& theme, bool preservesZoom) {
    const bool hasSameScaleType = chart.y.isLogarithmic == chart_.y.isLogarithmic;
    hasUserRanges_ = hasUserRanges_ && ((preservesZoom && hasSameScaleType) || !draggedId_.isNull());
    chart_ = std::move(chart);
    theme_ = theme;
    clearContent();
    plot_->setBackground(theme.getColor({ColorSpec::Background}));
    plot_->axisRect()->setMinimumMargins(QMargins(4, 8, chart_.heatMap ? 4 : 14, 4) * theme.scale);
    applyAxisStyle(*plot_->xAxis, chart_.x, theme, !chart_.heatMap);
    applyAxisStyle(*plot_->yAxis, chart_.y, theme, !chart_.heatMap);
    for (const Series& series : chart_.series) {
        addSeries(series);
    }
    if (chart_.heatMap) {
        addHeatMap(*chart_.heatMap);
    }
    for (const Chart::Annotation& annotation : chart_.annotations) {
        addAnnotation(annotation);
    }
    scheduleReplot();
}

void ChartCanvas::clearContent() {
    plot_->clearPlottables();
    plot_->clearItems();
    qDeleteAll(std::exchange(layers_, {}));
    if (colorBarRect_) {
        plot_->plotLayout()->remove(std::exchange(colorBarRect_, nullptr));
        plot_->plotLayout()->simplify();
    }
}

void ChartCanvas::addSeries(const Series& series) {
    if (series.isBarSeries()) {
        layers_.push_back(new BarLayer(plot_->axisRect(), theme_, series));
        return;
    }
    auto* curve = new QCPCurve(plot_->xAxis, plot_->yAxis);
    for (const QPointF point : series.points) {
        curve->addData(point.x(), point.y());
    }
    curve->setPen(QPen(theme_.getColor(series.color), 2 * theme_.scale, getPenStyle(series.pattern),
                       Qt::FlatCap, Qt::RoundJoin));
    curve->setLineStyle(series.shape == Series::Points ? QCPCurve::lsNone : QCPCurve::lsLine);
    if (series.shape == Series::Area) {
        curve->setBrush(theme_.getColor(series.color.scaleOpacity(0.16)));
    }
    if (series.shape == Series::Points || series.hasMarkers) {
        curve->setScatterStyle(createMarkerStyle(series, theme_));
    }
}

void ChartCanvas::addHeatMap(const HeatMap& heatMap) {
    layers_.push_back(new HeatMapLayer(plot_->axisRect(), theme_, heatMap));
    if (heatMap.isHinton) {
        return;
    }
    const int colorBarWidth = qRound(10 * theme_.scale);
    colorBarRect_ = new QCPAxisRect(plot_, false);
    plot_->plotLayout()->addElement(0, 1, colorBarRect_);
    colorBarRect_->setMinimumSize(colorBarWidth, 10);
    colorBarRect_->setMaximumSize(colorBarWidth, QWIDGETSIZE_MAX);
    colorBarRect_->setAutoMargins(QCP::msRight);
    colorBarRect_->setMinimumMargins({});
    QCPAxis& colorAxis = *colorBarRect_->addAxis(QCPAxis::atRight);
    applyAxisStyle(colorAxis, {}, theme_, false);
    colorAxis.setRange(heatMap.isSigned ? -heatMap.limit : 0, heatMap.limit);
    colorAxis.ticker()->setTickCount(4);
    colorAxis.setLayer("axes");
    layers_.push_back(new ColorBarLayer(colorBarRect_, theme_, heatMap));
}

void ChartCanvas::addAnnotation(const Chart::Annotation& annotation) {
    auto* item = new QCPItemText(plot_);
    item->position->setCoords(annotation.position);
    item->setText(toQString(annotation.text));
    item->setFont(adaptFontToText(theme_.getFont(axisLabelTextSize), annotation.text));
    item->setColor(theme_.getColor(annotation.color));
    item->setPadding(QMargins(9, 0, 9, 0) * theme_.scale);
    item->setPositionAlignment(Qt::AlignVCenter |
                               (annotation.position.x() > 0 ? Qt::AlignLeft : Qt::AlignRight));
}

void ChartCanvas::resetView() {
    hasUserRanges_ = false;
    scheduleReplot();
}

void ChartCanvas::scheduleReplot() {
    updateLayout();
    replotTimer_.start(0);
}

void ChartCanvas::updateLayout() {
    QCPAxis& xAxis = *plot_->xAxis;
    QCPAxis& yAxis = *plot_->yAxis;
    if (!hasUserRanges_ && draggedId_.isNull()) {
        setAxisRange(xAxis, computeAxisRange(chart_, Qt::Horizontal));
        setAxisRange(yAxis, computeAxisRange(chart_, Qt::Vertical));
    }
    QCPLayoutGrid& grid = *plot_->plotLayout();
    const QCPAxisRect& axisRect = *plot_->axisRect();
    grid.setMargins({});
    plot_->setViewport(QRect(QPoint(), size().expandedTo({1, 1})));
    // A fixed-point iteration: the margins depend on the labels, and the labels on the axis lengths.
    constexpr int iterationCount = 3;
    for (int iteration = 0; iteration < iterationCount; ++iteration) {
        for (const auto phase :
             {QCPLayoutElement::upPreparation, QCPLayoutElement::upMargins, QCPLayoutElement::upLayout}) {
            grid.update(phase);
        }
        fitAxisToLength(xAxis, chart_.x, axisRect.width(), theme_);
        fitAxisToLength(yAxis, chart_.y, axisRect.height(), theme_);
        if (chart_.heatMap) {
            // These margins make the axis rectangle square.
            const int halfExcessWidth =
                (axisRect.width() - axisRect.height()) / 2 + grid.margins().left() - grid.margins().top();
            const int horizontalMargin = std::max(halfExcessWidth, 0);
            const int verticalMargin = std::max(-halfExcessWidth, 0);
            grid.setMargins({horizontalMargin, verticalMargin, horizontalMargin, verticalMargin});
        }
        if (colorBarRect_) {
            colorBarRect_->setMargins(
                {4, axisRect.margins().top(), colorBarRect_->margins().right(), axisRect.margins().bottom()});
        }
        if (chart_.hasEqualScales && axisRect.width() > 0 && axisRect.height() > 0) {
            // The axis with fewer data units per pixel is widened.
            if (xAxis.range().size() / axisRect.width() > yAxis.range().size() / axisRect.height()) {
                yAxis.setScaleRatio(&xAxis);
            } else {
                xAxis.setScaleRatio(&yAxis);
            }
        }
    }
    // QCustomPlot 2.1.0 ignores a move to a screen with another device pixel ratio.
    plot_->setBufferDevicePixelRatio(devicePixelRatioF());
}

std::optional<std::array<Range, 2>> ChartCanvas::getZoomRanges() const {
    if (!hasUserRanges_) {
        return std::nullopt;
    }
    return std::array{getAxisRange(*plot_->xAxis), getAxisRange(*plot_->yAxis)};
}

QPoint ChartCanvas::mapFromData(QPointF dataPosition) const {
    return QPointF(plot_->xAxis->coordToPixel(dataPosition.x()), plot_->yAxis->coordToPixel(dataPosition.y()))
        .toPoint();
}

QPointF ChartCanvas::mapToData(QPointF position) const {
    return {plot_->xAxis->pixelToCoord(position.x()), plot_->yAxis->pixelToCoord(position.y())};
}

void ChartCanvas::paintChart(QPainter& painter, const QRectF& area, const Chart& chart, const Theme& theme) {
    // QCustomPlot is a widget, so the GUI thread records the chart and the calling thread replays it.
    DisplayList displayList(area.size().toSize());
    const auto task =
        std::make_shared<std::packaged_task<void()>>([&] { paintOnGuiThread(displayList, chart, theme); });
    std::future<void> completion = task->get_future();
    QMetaObject::invokeMethod(qApp, [task] { (*task)(); });
    completion.get();
    displayList.replay(painter, area.topLeft());
}

void ChartCanvas::paintOnGuiThread(QPaintDevice& device, const Chart& chart, const Theme& theme) {
    ChartCanvas canvas;
    canvas.resize(device.width(), device.height());
    // The first layout determines the visible ranges, to which the second is clipped.
    canvas.setChart(chart, theme);
    const auto [xMin, xMax] = getAxisRange(*canvas.plot_->xAxis);
    const auto [yMin, yMax] = getAxisRange(*canvas.plot_->yAxis);
    canvas.setChart(clipChart(chart, QRectF(QPointF(xMin, yMin), QPointF(xMax, yMax))), theme);
    QCPPainter painter(&device);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    canvas.plot_->toPainter(&painter, canvas.width(), canvas.height());
}

ChartCanvas::HitTestResult ChartCanvas::findHit(QPointF position) const {
    if (!plot_->axisRect()->rect().contains(position.toPoint())) {
        return {};
    }
    return chart_.heatMap ? findHeatMapCell(position) : findNearestPoint(position);
}

ChartCanvas::HitTestResult ChartCanvas::findHeatMapCell(QPointF position) const {
    const DenseSquareMatrix& matrix = chart_.heatMap->matrix;
    const QPointF dataPosition = mapToData(position);
    // A negative index wraps around, and so fails the bounds check.
    const auto row = static_cast<std::size_t>(std::lround(dataPosition.y()) - 1);
    const auto column = static_cast<std::size_t>(std::lround(dataPosition.x()) - 1);
    if (std::max(row, column) >= matrix.size) {
        return {};
    }
    return {.id = {.kind = ElementKind::MatrixCell, .index = row, .columnIndex = column},
            .tooltip = std::format("{}, {}: {}", getHeatMapAxisLabel(chart_.y, row),
                                   getHeatMapAxisLabel(chart_.x, column), formatNumber(matrix(row, column)))};
}

ChartCanvas::HitTestResult ChartCanvas::findNearestPoint(QPointF position) const {
    constexpr double hitRadius = 14;
    const QPointF dataPosition = mapToData(position);
    HitTestResult hit;
    double minDistance = hitRadius * theme_.scale;
    for (const Series& series : chart_.series) {
        for (std::size_t index = 0; index < series.points.size(); ++index) {
            const QPointF point = series.points[index];
            const double distance =
                computeHitDistance(series, point - dataPosition, mapFromData(point) - position);
            if (distance < minDistance) {
                minDistance = distance;
                hit = {.id = index < series.ids.size() ? series.ids[index] : ElementId(),
                       .tooltip = index < series.tooltips.size()
                                      ? series.tooltips[index]
                                      : formatNumber(point.x()) + ", " + formatNumber(point.y()),
                       .isDraggable = series.isDraggable};
            }
        }
    }
    return hit;
}

void ChartCanvas::resizeEvent(QResizeEvent*) {
    // Resizing the plot replots it.
    updateLayout();
    plot_->resize(size());
}

void ChartCanvas::keyPressEvent(QKeyEvent* event) {
    constexpr double panPixels = 30;
    const auto scaleRanges = [&](double factor) {
        plot_->xAxis->scaleRange(factor);
        plot_->yAxis->scaleRange(factor);
    };
    const auto panAxis = [](QCPAxis& axis, double pixelOffset) {
        const auto [lower, upper] = getAxisRange(axis);
        axis.setRange(axis.pixelToCoord(axis.coordToPixel(lower) + pixelOffset),
                      axis.pixelToCoord(axis.coordToPixel(upper) + pixelOffset));
    };
    switch (event->key()) {
    case Qt::Key_0:
        resetView();
        return;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        scaleRanges(0.8);
        break;
    case Qt::Key_Minus:
        scaleRanges(1.25);
        break;
    case Qt::Key_Left:
        panAxis(*plot_->xAxis, -panPixels);
        break;
    case Qt::Key_Right:
        panAxis(*plot_->xAxis, panPixels);
        break;
    case Qt::Key_Up:
        panAxis(*plot_->yAxis, -panPixels);
        break;
    case Qt::Key_Down:
        panAxis(*plot_->yAxis, panPixels);
        break;
    default:
        Canvas::keyPressEvent(event);
        return;
    }
    hasUserRanges_ = true;
    plot_->replot();
}

bool ChartCanvas::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* helpEvent = static_cast<QHelpEvent*>(event);
        QToolTip::showText(helpEvent->globalPos(), formatTooltip(findHit(helpEvent->pos()).tooltip), this,
                           QRect(helpEvent->pos(), QSize(1, 1)));
        return true;
    }
    if (event->type() == QEvent::Paint && plot_->bufferDevicePixelRatio() != devicePixelRatioF()) {
        scheduleReplot();
    }
    const auto* pointerEvent = dynamic_cast<QSinglePointEvent*>(event);
    return pointerEvent && handlePointerEvent(*pointerEvent);
}

bool ChartCanvas::handlePointerEvent(const QSinglePointEvent& event) {
    constexpr int maxClickDistance = 3;
    const QPoint position = event.position().toPoint();
    const bool isLeftButtonDown = event.buttons().testFlag(Qt::LeftButton);
    const bool hasMoved = (position - pressPosition_).manhattanLength() > maxClickDistance;
    switch (event.type()) {
    case QEvent::MouseButtonPress:
        if (isLeftButtonDown) {
            pressPosition_ = position;
            const HitTestResult hit = findHit(position);
            draggedId_ = hit.isDraggable ? hit.id : ElementId();
            return hit.isDraggable;
        }
        break;
    case QEvent::MouseMove:
        if (!draggedId_.isNull()) {
            emit elementDragged(draggedId_, mapToData(position));
            return true;
        }
        if (isLeftButtonDown && hasMoved) {
            hasUserRanges_ = true;
        } else {
            plot_->setCursor(findHit(position).isDraggable ? Qt::SizeAllCursor : Qt::ArrowCursor);
        }
        break;
    case QEvent::MouseButtonRelease:
        if (event.button() == Qt::LeftButton) {
            draggedId_ = {};
            if (const HitTestResult hit = findHit(position); !hasMoved && !hit.id.isNull()) {
                emit elementClicked(hit.id);
            }
        }
        break;
    case QEvent::MouseButtonDblClick:
        resetView();
        break;
    case QEvent::Wheel:
        hasUserRanges_ = true;
        break;
    default:
        break;
    }
    return false;
}

} // namespace loewner
