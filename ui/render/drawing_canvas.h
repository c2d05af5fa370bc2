#pragma once

#include "ui/render/canvas.h"
#include "ui/render/drawing.h"

#include <QVariantAnimation>

#include <unordered_map>

namespace loewner {

/// Displays a Drawing, with panning, zooming and arrow-key navigation. Elements with equal ids are animated
/// from one drawing to the next.
class DrawingCanvas : public Canvas {
    Q_OBJECT

public:
    explicit DrawingCanvas(QWidget* parent = nullptr);

    void setDrawing(Drawing drawing, const Theme& theme);
    const Drawing& getDrawing() const { return drawing_; }
    void resetView() override;

    const ElementId& getSelectedId() const { return selectedId_; }
    /// Scrolls the element into view. A null `id` clears the selection.
    void selectElement(const ElementId& id);
    /// Converts drawing coordinates to widget coordinates, as they are at the end of the animation.
    QPoint mapFromDrawing(QPointF point) const;
    bool isAnimating() const { return animation_.state() == QAbstractAnimation::Running; }

signals:
    /// Emitted on Space for the selected element.
    void elementToggled(const loewner::ElementId& id);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Viewport {
        QPointF center;
        double scale = 1;
    };

    double getAnimationProgress() const;
    QTransform computeTransform(const Viewport& viewport) const;
    Viewport computeCurrentViewport() const;
    Viewport computeFittedViewport() const;
    Viewport computeDefaultViewport() const;
    void animateViewportTo(Viewport viewport);
    void zoomViewport(QPointF fixedPosition, double factor);
    void moveSelection(QPointF direction);
    const Element* findHitElement(QPointF position) const;

    Drawing drawing_;
    /// The cached bounds of each element of `drawing_`.
    std::vector<QRectF> elementBounds_;
    /// The start state of the animation.
    std::unordered_map<ElementId, Element, ElementIdHash> previousElements_;
    Theme theme_;
    Viewport startViewport_;
    Viewport targetViewport_;
    QVariantAnimation animation_;
    /// Whether the user has set the viewport, which a resize then preserves.
    bool hasUserViewport_ = false;
    bool isPanning_ = false;
    QPointF lastPointerPosition_;
    ElementId selectedId_;
    /// The element that keeps its screen position when the drawing changes.
    ElementId anchorId_;
};

} // namespace loewner
