#pragma once

// A graph or a diagram, as plain data. The y axis points down.

#include "ui/render/element_id.h"
#include "ui/render/theme.h"

#include <QPainterPath>

#include <optional>
#include <string>
#include <vector>

namespace loewner {

struct Shape {
    QPainterPath path;
    ColorSpec stroke;
    ColorSpec fill;
    double strokeWidth = 1;
    bool isDashed = false;
};

struct Label {
    QRectF box;
    std::string text;
    ColorSpec color{ColorSpec::Text};
    /// A multiple of Theme::textSize.
    double relativeSize = 1;
    bool isBold = false;
    Qt::Alignment alignment = Qt::AlignCenter;
    /// If set, the contrast color of this background replaces `color`.
    ColorSpec background;
};

/// The unit of hit testing, selection and animation.
struct Element {
    /// The maximum distance of a hit from an unfilled shape, in drawing units.
    static constexpr double hitTolerance = 4;

    ElementId id;
    /// An element without a tooltip ignores the pointer.
    std::string tooltip;
    std::vector<Shape> shapes;
    std::vector<Label> labels;
    /// Whether a click or the arrow keys can select it.
    bool isSelectable = false;

    QRectF computeBounds() const;
    bool containsPoint(QPointF point) const;
    void translate(QPointF offset);
};

struct Drawing {
    /// In painting order, back to front.
    std::vector<Element> elements;
    /// The element on which the viewport is centered if the whole drawing does not fit.
    ElementId focusId;

    QRectF computeBounds() const;
    /// Null if `id` is null or absent.
    const Element* findElement(const ElementId& id) const;
};

void paintElement(QPainter& painter, const Element& element, const Theme& theme, bool includesLabels = true);

/// Interpolates positions from `start` (progress 0) to `end` (progress 1). A selectable element is translated
/// rigidly. For any other, the result is empty unless both have the same path and label counts.
std::optional<Element> interpolateElement(const Element& start, Element end, double progress);

QPainterPath buildRoundedRectPath(const QRectF& box, double radius);

} // namespace loewner
