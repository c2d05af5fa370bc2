#include "ui/figures/wire_shapes.h"

#include <algorithm>

namespace loewner {

std::vector<Shape> buildTintedBox(const QRectF& box, const ColorSpec& color, double radius) {
    const QPainterPath outline = buildRoundedRectPath(box, radius);
    return {{.path = outline, .fill = {ColorSpec::Background}},
            {.path = outline, .stroke = color, .fill = color.scaleOpacity(0.14), .strokeWidth = 1.5}};
}

std::vector<Shape> buildWireShapes(const QPainterPath& path, const ColorSpec& color, bool isDoubled) {
    if (isDoubled) {
        return {{.path = path, .stroke = color, .strokeWidth = 6},
                {.path = path, .stroke = {ColorSpec::Background}, .strokeWidth = 3}};
    }
    return {{.path = path, .stroke = color, .strokeWidth = 1.8}};
}

Shape buildSpiderShape(QPointF center, const ColorSpec& color) {
    QPainterPath path;
    path.addEllipse(center, 4.5, 4.5);
    return {.path = path, .fill = color};
}

void addBadge(Element& element, QPointF center, const std::string& text, const ColorSpec& color) {
    constexpr double height = 20;
    const double width = std::max(height, measureTextWidth(text) + 10);
    const QRectF box(center.x() - width / 2, center.y() - height / 2, width, height);
    element.shapes.append_range(buildTintedBox(box, color, height / 2));
    element.labels.push_back({.box = box, .text = text});
}

} // namespace loewner
