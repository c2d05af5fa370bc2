#include "ui/render/drawing.h"

#include "ui/render/qt_text.h"
#include "ui/render/text_fonts.h"

#include <QPainter>

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

bool isShapeHit(const Shape& shape, QPointF point) {
    if (shape.fill.role != ColorSpec::None) {
        return shape.path.contains(point);
    }
    const QPainterPathStroker stroker(QPen(Qt::black, 2 * Element::hitTolerance));
    return stroker.createStroke(shape.path).contains(point);
}

void paintShape(QPainter& painter, const Shape& shape, const Theme& theme) {
    const bool hasStroke = shape.stroke.role != ColorSpec::None;
    // A transparent shape is only a hit area.
    if (!hasStroke && shape.fill.opacity == 0) {
        return;
    }
    painter.setPen(hasStroke ? QPen(theme.getColor(shape.stroke), shape.strokeWidth,
                                    shape.isDashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap)
                             : QPen(Qt::NoPen));
    painter.setBrush(shape.fill.role == ColorSpec::None ? QBrush() : QBrush(theme.getColor(shape.fill)));
    painter.drawPath(shape.path);
}

void paintLabel(QPainter& painter, const Label& label, const Theme& theme) {
    // The painter's transform applies the theme's scale, so the font is unscaled.
    painter.setFont(adaptFontToText(Theme().getFont(label.relativeSize, label.isBold), label.text));
    painter.setPen(label.background.role == ColorSpec::None ? theme.getColor(label.color)
                                                            : theme.getContrastColor(label.background));
    painter.drawText(label.box, static_cast<int>(label.alignment) | Qt::TextDontClip | Qt::TextSingleLine,
                     toQString(label.text));
}

} // namespace

QRectF Element::computeBounds() const {
    QRectF bounds;
    for (const Shape& shape : shapes) {
        const double margin = shape.strokeWidth;
        bounds |= shape.path.controlPointRect().adjusted(-margin, -margin, margin, margin);
    }
    for (const Label& label : labels) {
        bounds |= label.box;
    }
    return bounds;
}

bool Element::containsPoint(QPointF point) const {
    return (computeBounds() + (QMarginsF() + hitTolerance)).contains(point) &&
           std::ranges::any_of(shapes, [&](const Shape& shape) { return isShapeHit(shape, point); });
}

void Element::translate(QPointF offset) {
    for (Shape& shape : shapes) {
        shape.path.translate(offset);
    }
    for (Label& label : labels) {
        label.box.translate(offset);
    }
}

QRectF Drawing::computeBounds() const {
    QRectF bounds;
    for (const Element& element : elements) {
        bounds |= element.computeBounds();
    }
    return bounds;
}

const Element* Drawing::findElement(const ElementId& id) const {
    const auto match = std::ranges::find(elements, id, &Element::id);
    return id.isNull() || match == elements.end() ? nullptr : &*match;
}

void paintElement(QPainter& painter, const Element& element, const Theme& theme, bool includesLabels) {
    for (const Shape& shape : element.shapes) {
        paintShape(painter, shape, theme);
    }
    if (includesLabels) {
        for (const Label& label : element.labels) {
            paintLabel(painter, label, theme);
        }
    }
}

std::optional<Element> interpolateElement(const Element& start, Element end, double progress) {
    if (end.isSelectable) {
        end.translate((start.computeBounds().center() - end.computeBounds().center()) * (1 - progress));
        return end;
    }
    const auto countPoints = [](const Shape& shape) { return shape.path.elementCount(); };
    if (!std::ranges::equal(start.shapes, end.shapes, {}, countPoints, countPoints) ||
        start.labels.size() != end.labels.size()) {
        return std::nullopt;
    }
    const auto interpolatePoint = [&](QPointF a, QPointF b) { return a + (b - a) * progress; };
    for (const auto& [startShape, shape] : std::views::zip(start.shapes, end.shapes)) {
        for (int index = 0; index < shape.path.elementCount(); ++index) {
            const QPointF point =
                interpolatePoint(startShape.path.elementAt(index), shape.path.elementAt(index));
            shape.path.setElementPositionAt(index, point.x(), point.y());
        }
    }
    for (const auto& [startLabel, label] : std::views::zip(start.labels, end.labels)) {
        label.box.moveCenter(interpolatePoint(startLabel.box.center(), label.box.center()));
    }
    return end;
}

QPainterPath buildRoundedRectPath(const QRectF& box, double radius) {
    QPainterPath path;
    path.addRoundedRect(box, radius, radius);
    return path;
}

} // namespace loewner
