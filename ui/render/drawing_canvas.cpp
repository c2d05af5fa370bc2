#include "ui/render/drawing_canvas.h"

#include "ui/render/qt_text.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

namespace loewner {
namespace {

constexpr int viewportAnimationMs = 260;
constexpr double selectionRingWidth = 7;

// Bounds on the scale of the viewport.
constexpr double minZoomScale = 0.02;
constexpr double maxZoomScale = 6;
constexpr double maxFittedScale = 1.35;
constexpr double minLegibleScale = 0.8;
constexpr double minScaleWithLabels = 0.28;

QRectF computePaddedBounds(const Drawing& drawing) {
    constexpr double padding = 8;
    return drawing.computeBounds().adjusted(-padding, -padding, padding, padding);
}

/// The midpoint of the bounds if the interval is empty.
double clampOrCenter(double value, double minimum, double maximum) {
    return minimum > maximum ? (minimum + maximum) / 2 : std::clamp(value, minimum, maximum);
}

} // namespace

DrawingCanvas::DrawingCanvas(QWidget* parent) : Canvas(parent) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    // QWidget::scroll avoids a full repaint only for an opaque widget.
    setAttribute(Qt::WA_OpaquePaintEvent);
    animation_.setStartValue(0.0);
    animation_.setEndValue(1.0);
    animation_.setDuration(viewportAnimationMs);
    animation_.setEasingCurve(QEasingCurve::InOutCubic);
    connect(&animation_, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
    connect(&animation_, &QVariantAnimation::finished, this, [this] { previousElements_.clear(); });
}

void DrawingCanvas::setDrawing(Drawing drawing, const Theme& theme) {
    Drawing previousDrawing = std::exchange(drawing_, std::move(drawing));
    const bool hasFocusElement = !drawing_.focusId.isNull();
    const bool hasSameFocus =
        hasFocusElement && previousDrawing.focusId == drawing_.focusId && theme == theme_;
    theme_ = theme;
    const std::vector<QRectF> previousBounds =
        std::exchange(elementBounds_, drawing_.elements | std::views::transform(&Element::computeBounds) |
                                          std::ranges::to<std::vector>());
    if (hasSameFocus &&
        std::ranges::equal(previousBounds, elementBounds_, {}, &QRectF::center, &QRectF::center)) {
        update();
        return;
    }

    // The viewport and the previous elements move with the anchor, which therefore keeps its screen position.
    if (!hasSameFocus || !previousDrawing.findElement(anchorId_) || !drawing_.findElement(anchorId_)) {
        anchorId_ = drawing_.focusId;
    }
    const Element* previousAnchor = previousDrawing.findElement(anchorId_);
    const Element* anchor = drawing_.findElement(anchorId_);
    const QPointF anchorOffset =
        previousAnchor && anchor ? anchor->computeBounds().center() - previousAnchor->computeBounds().center()
                                 : QPointF();
    const Viewport currentViewport = computeCurrentViewport();
    targetViewport_ = {currentViewport.center + anchorOffset, currentViewport.scale};
    animation_.stop();
    previousElements_.clear();
    if (previousAnchor || !hasFocusElement) {
        for (Element& element : previousDrawing.elements) {
            element.translate(anchorOffset);
            Element& previousElement = previousElements_[element.id];
            previousElement = std::move(element);
        }
    }

    hasUserViewport_ = hasUserViewport_ && hasSameFocus;
    if (!drawing_.findElement(selectedId_) || (hasFocusElement && !hasSameFocus)) {
        selectedId_ = drawing_.focusId;
    }
    if (previousElements_.empty()) {
        targetViewport_ = computeDefaultViewport();
        update();
    } else {
        animateViewportTo(hasUserViewport_ ? targetViewport_ : computeDefaultViewport());
    }
}

DrawingCanvas::Viewport DrawingCanvas::computeFittedViewport() const {
    const QRectF bounds = computePaddedBounds(drawing_);
    const double scale =
        std::min({width() / bounds.width(), height() / bounds.height(), maxFittedScale * theme_.scale});
    return {bounds.center(), std::max(scale, 1e-3)};
}

DrawingCanvas::Viewport DrawingCanvas::computeDefaultViewport() const {
    const Viewport fittedViewport = computeFittedViewport();
    const Element* focusElement = drawing_.findElement(drawing_.focusId);
    if (!focusElement || fittedViewport.scale >= minLegibleScale * theme_.scale) {
        return fittedViewport;
    }
    // Centered on the focus element, as far as the viewport stays inside the bounds.
    const QRectF bounds = computePaddedBounds(drawing_);
    const QSizeF halfSize = QSizeF(size()) / theme_.scale / 2;
    const QPointF focusCenter = focusElement->computeBounds().center();
    return {
        {clampOrCenter(focusCenter.x(), bounds.left() + halfSize.width(), bounds.right() - halfSize.width()),
         clampOrCenter(focusCenter.y(), bounds.top() + halfSize.height(),
                       bounds.bottom() - halfSize.height())},
        theme_.scale};
}

double DrawingCanvas::getAnimationProgress() const {
    return isAnimating() ? animation_.currentValue().toDouble() : 1;
}

DrawingCanvas::Viewport DrawingCanvas::computeCurrentViewport() const {
    const double progress = getAnimationProgress();
    return {startViewport_.center + (targetViewport_.center - startViewport_.center) * progress,
            std::lerp(startViewport_.scale, targetViewport_.scale, progress)};
}

void DrawingCanvas::animateViewportTo(Viewport viewport) {
    startViewport_ = computeCurrentViewport();
    targetViewport_ = viewport;
    animation_.stop();
    animation_.start();
}

void DrawingCanvas::resetView() {
    hasUserViewport_ = !drawing_.focusId.isNull();
    animateViewportTo(computeFittedViewport());
}

QTransform DrawingCanvas::computeTransform(const Viewport& viewport) const {
    return QTransform()
        .translate(width() / 2.0, height() / 2.0)
        .scale(viewport.scale, viewport.scale)
        .translate(-viewport.center.x(), -viewport.center.y());
}

QPoint DrawingCanvas::mapFromDrawing(QPointF point) const {
    return computeTransform(targetViewport_).map(point).toPoint();
}

void DrawingCanvas::selectElement(const ElementId& id) {
    selectedId_ = id;
    anchorId_ = id;
    const Element* element = drawing_.findElement(id);
    setAccessibleDescription(element ? toQString(element->tooltip) : QString());
    if (element) {
        const QRectF bounds = element->computeBounds();
        if (!rect().contains(computeTransform(targetViewport_).mapRect(bounds).toRect())) {
            hasUserViewport_ = true;
            animateViewportTo({bounds.center(), targetViewport_.scale});
        }
    }
    update();
}

void DrawingCanvas::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    painter.fillRect(rect(), theme_.getColor({ColorSpec::Background}));
    painter.setRenderHint(QPainter::Antialiasing);
    const Viewport viewport = computeCurrentViewport();
    painter.setTransform(computeTransform(viewport));
    const auto isExposed = [&](const QRectF& bounds) {
        const QRectF deviceBounds =
            painter.transform().mapRect(bounds + (QMarginsF() + selectionRingWidth / 2));
        return event->region().intersects(deviceBounds.toAlignedRect().adjusted(-2, -2, 2, 2));
    };
    const double progress = previousElements_.empty() ? 1 : getAnimationProgress();
    for (const auto& [element, bounds] : std::views::zip(drawing_.elements, elementBounds_)) {
        const auto match = progress < 1 ? previousElements_.find(element.id) : previousElements_.end();
        const Element* previousElement = match == previousElements_.end() ? nullptr : &match->second;
        if (!isExposed(bounds) && !(previousElement && isExposed(previousElement->computeBounds()))) {
            continue;
        }
        const std::optional<Element> interpolatedElement =
            previousElement ? interpolateElement(*previousElement, element, progress) : std::nullopt;
        const Element& currentElement = interpolatedElement ? *interpolatedElement : element;
        // An element that cannot be interpolated fades in.
        painter.setOpacity(interpolatedElement ? 1 : progress * progress);
        if (element.isSelectable && element.id == selectedId_) {
            painter.strokePath(currentElement.shapes.front().path,
                               QPen(theme_.getColor({ColorSpec::Accent, 0, hasFocus() ? 0.6 : 0.35}),
                                    selectionRingWidth, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
        }
        paintElement(painter, currentElement, theme_, viewport.scale > minScaleWithLabels);
    }
}

void DrawingCanvas::resizeEvent(QResizeEvent*) {
    if (!hasUserViewport_) {
        targetViewport_ = computeDefaultViewport();
    }
}

const Element* DrawingCanvas::findHitElement(QPointF position) const {
    const QPointF point = computeTransform(computeCurrentViewport()).inverted().map(position);
    for (const auto& [element, bounds] :
         std::views::zip(drawing_.elements, elementBounds_) | std::views::reverse) {
        if ((bounds + (QMarginsF() + Element::hitTolerance)).contains(point) && !element.tooltip.empty() &&
            element.containsPoint(point)) {
            return &element;
        }
    }
    return nullptr;
}

bool DrawingCanvas::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return Canvas::event(event);
    }
    const auto* helpEvent = static_cast<QHelpEvent*>(event);
    const Element* element = findHitElement(helpEvent->pos());
    QToolTip::showText(helpEvent->globalPos(), element ? formatTooltip(element->tooltip) : QString(), this);
    return true;
}

void DrawingCanvas::zoomViewport(QPointF fixedPosition, double factor) {
    const QPointF fixedPoint = computeTransform(targetViewport_).inverted().map(fixedPosition);
    const double scale = std::clamp(targetViewport_.scale * factor, minZoomScale, maxZoomScale);
    targetViewport_ = {fixedPoint + (targetViewport_.center - fixedPoint) * targetViewport_.scale / scale,
                       scale};
    hasUserViewport_ = true;
    update();
}

void DrawingCanvas::wheelEvent(QWheelEvent* event) {
    zoomViewport(event->position(), std::pow(1.0015, event->angleDelta().y()));
}

void DrawingCanvas::mousePressEvent(QMouseEvent* event) {
    lastPointerPosition_ = event->position();
    isPanning_ = false;
}

void DrawingCanvas::mouseMoveEvent(QMouseEvent* event) {
    constexpr int maxClickDistance = 4;
    const QPoint offset = (event->position() - lastPointerPosition_).toPoint();
    isPanning_ = event->buttons().testFlag(Qt::LeftButton) &&
                 (isPanning_ || offset.manhattanLength() > maxClickDistance);
    if (!isPanning_) {
        setCursor(findHitElement(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    setCursor(Qt::ClosedHandCursor);
    targetViewport_.center -= QPointF(offset) / targetViewport_.scale;
    lastPointerPosition_ += offset;
    hasUserViewport_ = true;
    if (isAnimating()) {
        update();
    } else {
        scroll(offset.x(), offset.y(), rect());
    }
}

void DrawingCanvas::mouseReleaseEvent(QMouseEvent* event) {
    // The partial repaints of a scroll can omit text that extends beyond the bounds of its element.
    update();
    const Element* element = findHitElement(event->position());
    if (std::exchange(isPanning_, false) || event->button() != Qt::LeftButton || !element) {
        return;
    }
    // A copy, because a slot can replace the drawing.
    const ElementId id = element->id;
    hasUserViewport_ = !drawing_.focusId.isNull();
    if (element->isSelectable) {
        selectElement(id);
    }
    emit elementClicked(id);
}

void DrawingCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    // Suppresses the click of the next release event.
    isPanning_ = true;
    if (const Element* element = findHitElement(event->position())) {
        emit elementActivated(ElementId(element->id));
    }
}

void DrawingCanvas::contextMenuEvent(QContextMenuEvent* event) {
    const Element* element = event->reason() == QContextMenuEvent::Keyboard
                                 ? drawing_.findElement(selectedId_)
                                 : findHitElement(event->pos());
    emit menuRequested(element ? element->id : ElementId(), event->globalPos());
}

/// Selects the element of minimum cost: forward distance + weight × lateral distance. `direction` is a unit
/// vector along an axis.
void DrawingCanvas::moveSelection(QPointF direction) {
    constexpr double minForwardDistance = 5;
    // The high weight keeps a horizontal move within its layer.
    const double lateralWeight = direction.y() == 0 ? 6 : 0.5;
    const Element* selectedElement = drawing_.findElement(selectedId_);
    const QPointF origin = selectedElement ? selectedElement->computeBounds().center() : QPointF();
    const Element* bestElement = nullptr;
    double minCost = std::numeric_limits<double>::infinity();
    for (const auto& [element, bounds] : std::views::zip(drawing_.elements, elementBounds_)) {
        // Without a selection all costs are equal, so the first selectable element is chosen.
        const QPointF offset =
            selectedElement ? bounds.center() - origin : direction * 2 * minForwardDistance;
        const double forwardDistance = QPointF::dotProduct(offset, direction);
        const double cost =
            forwardDistance + (offset - direction * forwardDistance).manhattanLength() * lateralWeight;
        if (element.isSelectable && forwardDistance > minForwardDistance && cost < minCost) {
            minCost = cost;
            bestElement = &element;
        }
    }
    if (bestElement) {
        selectElement(bestElement->id);
    }
}

void DrawingCanvas::keyPressEvent(QKeyEvent* event) {
    // In the order of Qt::Key_Left, Key_Up, Key_Right and Key_Down.
    constexpr std::array<QPointF, 4> arrowDirections{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
    const int key = event->key();
    // A copy, because a slot can change the selection.
    const ElementId id = selectedId_;
    if (key >= Qt::Key_Left && key <= Qt::Key_Down) {
        moveSelection(arrowDirections[key - Qt::Key_Left]);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomViewport(rect().center(), key == Qt::Key_Minus ? 0.8 : 1.25);
    } else if (key == Qt::Key_0) {
        resetView();
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && !id.isNull()) {
        emit elementActivated(id);
    } else if (key == Qt::Key_Space && !id.isNull()) {
        hasUserViewport_ = !drawing_.focusId.isNull();
        emit elementToggled(id);
    } else {
        Canvas::keyPressEvent(event);
    }
}

} // namespace loewner
